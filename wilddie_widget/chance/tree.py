"""A rule, seen as the tree of the questions that it asks.

A node is found by playing the rule with a list of answers, up to the first question that has none.
Since a rule sees neither the total nor the difficulty, one tree serves every total and difficulty.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_QUESTIONS
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.dice import Die
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.turn import Question, Turn
from wilddie_widget.rules.variant import deck_of, points_of

_SHAPE_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Add:
    """Add a number to the total."""

    amount: int


@dataclass(frozen=True, slots=True)
class AddDice:
    """Throw dice and add them."""

    die: Die
    count: int


@dataclass(frozen=True, slots=True)
class RaiseTo:
    """Lift the total to a floor."""

    floor: int


@dataclass(frozen=True, slots=True)
class Pick:
    """Ask for a face or a card. Each of `answers` is as likely as another."""

    answers: Sequence[int] | Sequence[str]


@dataclass(frozen=True, slots=True)
class Extreme:
    """Add `count` d6s, and ask for the highest face, or else the lowest."""

    count: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Reaches:
    """Ask whether the total is at least `number`, or that much above the difficulty."""

    number: int
    from_difficulty: bool

    def threshold(self, difficulty: int) -> int:
        return self.number + difficulty if self.from_difficulty else self.number


@dataclass(frozen=True, slots=True)
class Decide:
    """Ask the policy for one of `choices`, or none."""

    choices: tuple[str, ...]


class Ending(NamedTuple):
    """All that is known of a finished roll but its total. `points` has a count for every kind."""

    success: bool | None
    outcome: str
    event: str
    effect: str
    victory_points: int | None
    points: tuple[tuple[str, int], ...]

    def columns(self) -> dict[str, Any]:
        """Return it under the history's keys."""
        columns = self._asdict()
        columns.update(columns.pop("points"))
        return columns


class Verdict(NamedTuple):
    """A rule's last question, of the difficulty plus `margin`, and the ending for each answer."""

    margin: int
    below: Ending
    reached: Ending


Step = Add | AddDice | RaiseTo
Ask = Pick | Extreme | Reaches | Decide
_Trace = tuple[Step | Ask, ...]


class Situation(NamedTuple):
    """What a tree depends on. `takes` lists the choices always taken; None asks at each one.

    `kinds` are the kinds of points that its endings report.
    """

    call: Call
    purse: Purse
    cards: tuple[str, ...]
    takes: tuple[str, ...] | None
    kinds: tuple[str, ...]

    @classmethod
    def of(
        cls,
        call: Call,
        takes: tuple[str, ...] | None,
        drawn: Drawn = NONE_DRAWN,
        purse: Purse = None,
        tracked: Sequence[str] = (),
    ) -> "Situation":
        kinds = tuple(dict.fromkeys([*points_of(call.variant), *tracked]))
        return cls(call, purse, drawn.drawable(deck_of(call.variant)), takes, kinds)


class Node:
    """What the rule does to the total after some answers, and what it then asks or ends with."""

    __slots__ = ("_answers", "_children", "_groups", "_situation", "_trace", "steps", "then")

    def __init__(
        self, situation: Situation, answers: tuple[object, ...] = (), before: _Trace = ()
    ) -> None:
        if len(answers) > MAX_QUESTIONS:
            raise WildDieError(
                f"{situation.call.variant.title} asks more than {MAX_QUESTIONS} questions in one "
                "roll. If a die explodes, use Die(explodes=True) instead of a loop."
            )
        self._situation = situation
        self._answers = answers
        self._children: dict[object, Node] = {}
        self._groups: list[list[int]] = []
        self._trace, self.then = _Probe(situation, answers).run()
        if self._trace[: len(before)] != before:
            raise WildDieError(
                f"{situation.call.variant.title} did something else when it was played again. "
                "Its play method must get all chance from the turn, and remember nothing."
            )
        self.steps = tuple([step for step in self._trace[len(before) :] if isinstance(step, Step)])

    def child(self, answer: object) -> "Node":
        """Return the node that an answer to this one's question leads to."""
        if answer not in self._children:
            self._children[answer] = Node(self._situation, (*self._answers, answer), self._trace)
        return self._children[answer]

    def verdict(self) -> Verdict | None:
        """Return how the roll ends, if the rule only holds the total against the difficulty."""
        if not (isinstance(self.then, Reaches) and self.then.from_difficulty):
            return None
        try:
            below, reached = self.child(False), self.child(True)
        except Exception:  # noqa: BLE001
            # Perhaps no roll can give that answer. If one does, the walk meets the error again.
            return None
        if below.steps or reached.steps:
            return None
        if isinstance(below.then, Ending) and isinstance(reached.then, Ending):
            return Verdict(self.then.number, below.then, reached.then)
        return None

    def alike(self, pick: Pick) -> list[list[int]]:
        """Group the places in `pick.answers` that the rule treats alike, to be walked once."""
        if not self._groups:
            groups: dict[Hashable, list[int]] = {}
            for place, answer in enumerate(pick.answers):
                groups.setdefault(self.child(answer)._shape(_SHAPE_DEPTH), []).append(place)
            self._groups = list(groups.values())
        return self._groups

    def _shape(self, depth: int) -> Hashable:
        """Return a key that two nodes share only if all that follows them is the same."""
        answers: Sequence[object]
        match self.then:
            case Ending():
                return self.steps, self.then
            case Reaches() if depth:
                answers = (False, True)
            case Decide(choices) if depth:
                answers = (None, *choices)
            case _:
                return self
        return self.steps, self.then, *[self.child(each)._shape(depth - 1) for each in answers]


@lru_cache(maxsize=1024, typed=True)
def _interned(kind: Callable[..., Step | Ask], *fields: Hashable) -> Any:
    """Return a step or question. Every replay repeats them, and one object compares at once."""
    return kind(*fields)


@lru_cache(maxsize=1024)
def _counts(kinds: tuple[str, ...], *gained: tuple[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((dict.fromkeys(kinds, 0) | dict(gained)).items())


class _Unanswered(BaseException):
    """Stops a rule. It is no Exception, so that a rule's own `except` cannot swallow it."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class _Probe(Turn):
    def __init__(self, situation: Situation, answers: tuple[object, ...]) -> None:
        super().__init__(situation.call, situation.purse)
        self._situation = situation
        self._answers_left = list(reversed(answers))
        self._trace: list[Step | Ask] = []

    def run(self) -> tuple[_Trace, Ask | Ending]:
        try:
            result = self._play()
        except _Unanswered as stop:
            return tuple(self._trace), stop.ask
        points = _counts(self._situation.kinds, *self._points.items())
        return tuple(self._trace), Ending(*result[:5], points)

    def _throw(self, die: Die) -> int:
        face: int = self._answer(_interned(Pick, range(1, die.sides + 1)))
        return face

    def _add(self, amount: int, _why: str) -> None:
        self._trace.append(_interned(Add, amount))

    def _add_dice(self, count: int, die: Die, _why: str) -> None:
        self._trace.append(_interned(AddDice, die, count))

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:
        return int(self._answer(Extreme(count, highest)))

    def raise_to(self, floor: int) -> None:
        self._trace.append(RaiseTo(floor))

    def at_least(self, number: int) -> bool:
        return bool(self._answer(_interned(Reaches, number, False)))

    def succeeds(self, margin: int = 0) -> bool | None:
        return bool(self._answer(_interned(Reaches, margin, True))) if self.judged else None

    def _deal(self) -> str:
        return str(self._answer(Pick(self._situation.cards)))

    def _decide(self, question: Question) -> str | None:
        if (takes := self._situation.takes) is not None:
            return next((choice for choice in takes if choice in question.options), None)
        choice: str | None = self._answer(Decide(tuple(question.options)))
        return choice

    def _answer(self, ask: Ask) -> Any:
        self._trace.append(ask)
        if not self._answers_left:
            raise _Unanswered(ask)
        return self._answers_left.pop()
