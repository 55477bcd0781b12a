"""Playing one roll: the `Turn` that answers with actual faces."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wilddie_widget.errors import FaceNeeded

from .call import Call
from .cards import NONE_DRAWN, Drawn
from .dice import D6, Die, Mark, Role, ThrownDie, fallen, thrown_again
from .result import Result, completed
from .sources import Source, Stream, TypedSource
from .turn import Question, Turn
from .variant import deck_of
from .working import Working

_STREAMS: Mapping[Role, Stream] = {"ordinary": "faces", "wild": "wild", "extra": "wild"}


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
        self._total = 0
        self._spent: dict[str, int] = {}
        self._dice: dict[Stream, list[ThrownDie]] = {"faces": [], "wild": []}
        self._used: dict[Stream, list[int]] = {"faces": [], "wild": []}
        self._open: list[Question] = []
        self._working = Working()

    def played(self, result: Result, *, with_sum: bool) -> Played:
        self._source.finish()
        return Played(
            self._total,
            result,
            self._points,
            self._spent,
            (*self._dice["faces"], *self._dice["wild"]),
            tuple(self._used["faces"]),
            tuple(self._used["wild"]),
            self._source.physical,
            self._card,
            tuple(map(self._chosen.__getitem__, sorted(self._applied))),
            tuple(self._open),
            self._working.text(self._total, self._call.difficulty, with_sum=with_sum),
            self._count_as,
        )

    def _throw(self, die: Die) -> int:
        return self._faces(die, 1)[0]

    def _add(self, amount: int, why: str) -> None:
        self._total += amount
        self._working.add(amount, why)

    def _add_dice(self, count: int, die: Die, why: str) -> None:
        if die.explodes:
            scores = [score for _ in range(count) for score in self._chain(die)]
        else:
            faces = self._faces(die, count)
            scores = faces if die is D6 else [die.score(face) for face in faces]
        self._add_scores(die, scores, why)

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:
        faces = self._faces(D6, count)
        self._add_scores(D6, faces, "")
        return max(faces) if highest else min(faces)

    def raise_to(self, floor: int) -> None:
        if self._total < floor:
            self._total = floor
            self._working.raised(floor)

    def at_least(self, number: int) -> bool:
        return self._total >= number

    def succeeds(self, margin: int = 0) -> bool | None:
        difficulty = self._call.difficulty
        return None if difficulty is None else self._total >= difficulty + margin

    def _deal(self) -> str:
        return self._source.deal(deck_of(self._call.variant), self._drawn)

    def gain(self, kind: str, count: int = 1) -> None:
        before = self._points.get(self._known(kind), 0)
        super().gain(kind, count)
        if (cost := before - self._points.get(kind, 0)) > 0:
            self._spent[kind] = self._spent.get(kind, 0) + cost

    def say(self, sentence: str) -> None:
        self._working.sentences.append(sentence)

    def mark(self, mark: Mark, role: Role, face: int) -> None:
        dice = self._dice[_STREAMS[role]]
        for place, die in enumerate(dice):
            if (die.role, die.face) == (role, face) and not die.mark:
                dice[place] = die._replace(mark=mark)
                return

    def count_as(self, *faces: int) -> None:
        self._count_as = faces

    def _decide(self, question: Question) -> str | None:
        for place, choice in enumerate(self._chosen):
            if choice in question.options and place not in self._applied:
                self._applied.add(place)
                return choice
        self._open.append(question)
        return None

    def _faces(self, die: Die, count: int) -> list[int]:
        stream = _STREAMS[die.role]
        faces = self._source.take(stream, die.sides, count)
        self._used[stream] += faces
        records = fallen(die)
        self._dice[stream] += [records[face - 1] for face in faces]
        return faces

    def _chain(self, die: Die) -> list[int]:
        face = self._throw(die)
        scores = [die.score(face)]
        while face == die.sides:
            die = thrown_again(die)
            face = self._throw(die)
            scores.append(die.score(face))
        return scores

    def _add_scores(self, die: Die, scores: list[int], why: str) -> None:
        self._total += sum(scores)
        self._working.add_dice(die, scores, why)
