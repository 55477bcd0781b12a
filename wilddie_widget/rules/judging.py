"""Asking a variant's own rule what a total that somebody wrote down means."""

from typing import NamedTuple

from wilddie_widget.errors import WildDieError

from .call import Call
from .dice import Die
from .pools import Groups, Handful
from .takes import in_die_codes
from .turn import Question, Turn
from .variant import checks_of, deck_of


class Verdict(NamedTuple):
    """What can be told without the dice. Choices, cards and points cannot.

    The outcome and the two numbers are known only where the one face that was written down decides
    them, and the outcome also where a rule of other dice than d6s looks at none. With
    `needs_faces`, the rule reads dice that were not given, and they could overturn it.
    """

    total: int
    success: bool | None = None
    event: str = ""
    outcome: str = ""
    victory_points: int | None = None
    initiative_modifier: int | None = None
    needs_faces: bool = False


def judge(call: Call, total: int, wild: int | None) -> Verdict:
    """Judge a final total. A Wild Die that was not written down is taken to be uneventful.

    Against a goal, the number written down is the face kept, or 0 if none was.
    """
    turn = _WrittenTurn(call, total, wild)
    result = turn._play()
    if turn.made_up and not turn.was_judged:  # the faces decide, and they are not known
        return Verdict(total, needs_faces=True)
    event = "" if wild is None else result.event
    verdict = Verdict(total if call.goal is None else turn.added, result.success, event)
    if not (turn.has_looked or in_die_codes(checks_of(call.variant))):
        return verdict._replace(outcome=result.outcome)
    if call.goal is None or turn.unknowns != 1:
        return verdict._replace(needs_faces=bool(turn.made_up))
    return verdict._replace(
        outcome=result.outcome if total else "",  # a 0 does not say which face failed
        victory_points=result.victory_points,
        initiative_modifier=result.initiative_modifier,
    )


class _WrittenTurn(Turn):
    def __init__(self, call: Call, total: int, wild: int | None) -> None:
        super().__init__(call, None)
        self.added = 0
        self.unknowns = 0  # the dice, cards and questions that the rule has asked for
        self.made_up = 0  # the faces that it has looked at, but for the Wild Die's
        self.has_looked = self.was_judged = False
        self._total = total
        self._wild = wild

    def _throw(self, die: Die) -> int:
        self.has_looked = True
        self.unknowns += 1
        if self._call.goal is not None:
            face = self._total or die.sides
        elif die.role == "wild" and self._wild is not None:
            face, self._wild = self._wild, None
        elif die.role != "wild":
            face = die.sides // 2 + self.made_up % 2 * (die.sides > 3)  # no pair, and no top face
            self.made_up += 1
        else:
            face = die.sides // 2
        if not 1 <= face <= die.sides:
            raise WildDieError(f"a d{die.sides} has no face {face}")
        return face

    def raise_to(self, floor: int) -> None:
        """Leave the total as it was written."""

    def at_least(self, number: int) -> bool:
        return self._total >= number

    def succeeds(self, margin: int = 0) -> bool | None:
        difficulty, self.was_judged = self._call.difficulty, True
        return None if difficulty is None else self.at_least(difficulty + margin)

    def _add(self, amount: int, why: str) -> None:  # noqa: ARG002
        self.added += amount

    def _add_dice(self, count: int, die: Die, why: str) -> None:  # noqa: ARG002
        """Throw nothing: the total already holds them."""
        self.unknowns += count

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:  # noqa: ARG002
        self.unknowns += count
        return 1

    def _add_pool(self, handful: Handful, why: str) -> None:  # noqa: ARG002
        self.unknowns += handful.size

    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]:
        return handful.counts([*map(self._throw, handful.dice)], groups)

    def _start_over(self) -> None:
        self.added = 0

    def _keep_better(self, *, lower: bool) -> None:
        """Leave the total as it was written."""

    def _deal(self) -> str:
        self.unknowns += 1
        return deck_of(self._call.variant).cards[0]

    def _decide(self, question: Question) -> None:  # noqa: ARG002
        """Every question takes its default."""
        self.unknowns += 1
