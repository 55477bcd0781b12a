"""Playing one roll: the `Turn` that answers with actual faces."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wilddie_widget.errors import FaceNeeded

from .call import Call
from .cards import NONE_DRAWN, Drawn
from .dice import D6, Die, Mark, Role, ThrownDie, thrown_again
from .pools import Groups, Handful, chain, chain_in_pool
from .result import Result, completed
from .sources import Source, TypedSource
from .tray import Span, Tray
from .turn import Question, Sentence, Turn
from .variant import deck_of
from .working import Chain, Sum, working


class Played(NamedTuple):
    """All that came of a roll.

    `points` is net of what was `spent`. `faces` and `wild` are the two streams as they were used,
    so they replay the roll. `chosen` holds the choices that applied, and `questions` those still
    open, whether or not the roller can pay. `count_as` is empty unless a choice changed the faces.
    """

    total: int
    result: Result
    points: Mapping[str, int]
    spent: Mapping[str, int]
    dice: tuple[ThrownDie, ...]
    faces: tuple[int, ...]
    wild: tuple[int, ...]
    physical: bool
    card: str
    chosen: tuple[str, ...]
    questions: tuple[Question, ...]
    working: str
    count_as: tuple[int, ...]


def play(
    call: Call, source: Source, *, drawn: Drawn = NONE_DRAWN, chosen: Sequence[str] = ()
) -> Played:
    """Run a call's rule once, changing nothing.

    Each question takes the first of `chosen` that answers it, or else its default and stays open.
    So a choice, or a new difficulty, is the same roll played again.
    """
    turn = _DiceTurn(call, source, drawn, chosen)
    return turn.played(turn._play(), with_sum=call.goal is None)


def play_closing_draw(call: Call, source: Source, *, drawn: Drawn) -> Played:
    """Run the closing draw of a call's variant, which must have one. It has no total."""
    turn, variant = _DiceTurn(call, source, drawn, ()), call.variant
    assert variant.play_closing_draw
    result = completed(variant.play_closing_draw(turn), variant.name, "play_closing_draw")
    return turn.played(result, with_sum=False)


def previews(call: Call, played: Played, questions: Sequence[Question]) -> dict[str, Played]:
    """Return the roll as each choice would leave it, for those that need no more chance."""
    outcomes = {}
    for question in questions:
        for choice in question.options:
            if preview := played if choice == question.default else _preview(call, played, choice):
                outcomes[choice] = preview
    return outcomes


def _preview(call: Call, played: Played, choice: str) -> Played | None:
    source = TypedSource(played.faces, played.wild, played.card or None, spare_ok=True)
    try:
        preview = play(call, source, chosen=(*played.chosen, choice))
    except FaceNeeded:
        return None
    return preview if preview.card == played.card else None


class _DiceTurn(Turn):
    def __init__(self, call: Call, source: Source, drawn: Drawn, chosen: Sequence[str]) -> None:
        super().__init__(call, None)
        self._source = source
        self._drawn = drawn
        self._count_as: tuple[int, ...] = ()
        self._chosen = chosen
        self._applied: set[int] = set()
        self._spent: dict[str, int] = {}
        self._open: list[Question] = []
        self._tray = Tray(source)
        self._sum = Sum()
        self._said: list[Sentence] = []
        self._attempts = [self._sum]
        self._aside = 0

    def played(self, result: Result, *, with_sum: bool) -> Played:
        self._source.finish()
        tray, total = self._tray, self._sum.total
        others = [each.total for each in self._attempts if each is not self._sum]
        final = self._sum if with_sum else None
        return Played(
            total,
            result,
            self._points,
            self._spent,
            tray.shown(),
            tuple(tray.faces["faces"]),
            tuple(tray.faces["wild"]),
            self._source.physical,
            self._card,
            tuple(map(self._chosen.__getitem__, sorted(self._applied))),
            tuple(self._open),
            working(final, total, self._call.difficulty, others, [*self._said, self._call.remark]),
            self._count_as,
        )

    def _throw(self, die: Die) -> int:
        return self._tray.throw(die, 1)[0]

    def _add(self, amount: int, why: str) -> None:
        self._sum.add(amount, why)

    def _add_dice(self, count: int, die: Die, why: str) -> None:
        if die.explodes:
            again = thrown_again(die)
            scores = [score for _ in range(count) for score in chain(die, again, self._throw)]
        else:
            faces = self._tray.throw(die, count)
            scores = faces if die is D6 else [die.score(face) for face in faces]
        self._sum.add_dice(die, [scores], why)

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:
        faces = self._tray.throw(D6, count)
        self._sum.add_dice(D6, [faces], "")
        return max(faces) if highest else min(faces)

    def _add_pool(self, handful: Handful, why: str) -> None:
        chains: list[Chain] = []
        spans = []
        for die, count in handful.runs:
            if die.explodes:
                chains += [chain_in_pool(die, self._throw) for _ in range(count)]
            else:
                chains += [[die.score(face)] for face in self._tray.throw(die, count)]
            spans += self._tray.latest(die, [*map(len, chains[-count:])])
        self._sum.add_pool(handful, chains, self._keep(handful, [*map(sum, chains)], spans), why)

    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]:
        faces, spans = [], []
        for die, count in handful.runs:
            faces += self._tray.throw(die, count)
            spans += self._tray.latest(die, [1] * count)
        self._keep(handful, faces, spans)
        return handful.counts(faces, groups)

    def _keep(self, handful: Handful, values: list[int], spans: list[Span]) -> set[int]:
        kept = {*handful.places_kept(values)}
        self._tray.drop([span for place, span in enumerate(spans) if place not in kept])
        return kept

    def _start_over(self) -> None:
        self._aside = self._tray.attempt
        self._attempts.append(Sum())
        self._go_on_with(len(self._attempts) - 1)

    def _keep_better(self, *, lower: bool) -> None:
        gain = self._sum.total - self._attempts[self._aside].total
        if (-gain if lower else gain) <= 0:
            self._go_on_with(self._aside)

    def _go_on_with(self, attempt: int) -> None:
        self._sum, self._tray.attempt = self._attempts[attempt], attempt

    def raise_to(self, floor: int) -> None:
        self._sum.raise_to(floor)

    def at_least(self, number: int) -> bool:
        return self._sum.total >= number

    def succeeds(self, margin: int = 0) -> bool | None:
        difficulty = self._call.difficulty
        return None if difficulty is None else self._sum.total >= difficulty + margin

    def _deal(self) -> str:
        return self._source.deal(deck_of(self._call.variant), self._drawn)

    def gain(self, kind: str, count: int = 1) -> None:
        before = self._points.get(self._known(kind), 0)
        super().gain(kind, count)
        if (cost := before - self._points.get(kind, 0)) > 0:
            self._spent[kind] = self._spent.get(kind, 0) + cost

    def say(self, sentence: Sentence) -> None:
        self._said.append(sentence)

    def mark(self, mark: Mark, role: Role, face: int) -> None:
        self._tray.mark(mark, role, face)

    def count_as(self, *faces: int) -> None:
        self._count_as = faces

    def _decide(self, question: Question) -> str | None:
        for place, choice in enumerate(self._chosen):
            if choice in question.options and place not in self._applied:
                self._applied.add(place)
                return choice
        self._open.append(question)
        return None
