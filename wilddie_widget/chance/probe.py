"""Playing a rule with a list of answers, to see what it does and asks next."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_QUESTIONS
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.dice import Die, scores
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.pools import Groups, Handful
from wilddie_widget.rules.turn import Question, Turn
from wilddie_widget.rules.variant import deck_of, points_of

from .moves import (
    Add,
    AddDice,
    AddKept,
    Ask,
    Count,
    Decide,
    Ending,
    Extreme,
    KeepBetter,
    Pick,
    RaiseTo,
    Reaches,
    StartOver,
    Step,
    Trace,
)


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


def too_many_questions(situation: Situation) -> WildDieError:
    return WildDieError(
        f"{situation.call.variant.title} asks more than {MAX_QUESTIONS} questions in one roll. "
        "If a die explodes, use Die(explodes=True) instead of a loop."
    )


@lru_cache(maxsize=1024, typed=True)
def _interned(kind: Callable[..., Step | Ask], *fields: Hashable) -> Any:
    """Return a step or question. Every replay repeats them, and one object compares at once."""
    return kind(*fields)


@lru_cache(maxsize=1024)
def _steps_of(handful: Handful) -> tuple[Step, ...]:
    """Reduce a pool to what matters for a total. A subtracted die is one that adds less than 0."""
    kinds: Counter[Die] = Counter()
    for die, count in handful.runs:
        negated = handful.subtracted and Die(die.sides, adds=[-score for score in scores(die)])
        kinds[negated or replace(die, role="ordinary")] += count
    if handful.kept == handful.size:
        return tuple(AddDice(*run) for run in kinds.items())
    return (
        AddKept(Handful((*kinds.items(),), handful.kept, handful.highest != handful.subtracted)),
    )


@lru_cache(maxsize=1024)
def _counts(kinds: tuple[str, ...], *gained: tuple[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((dict.fromkeys(kinds, 0) | dict(gained)).items())


class _Unanswered(BaseException):
    """Stops a rule. It is no Exception, so that a rule's own `except` cannot swallow it."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class Probe(Turn):
    """It stops the rule at the first question that has no answer."""

    def __init__(self, situation: Situation, answers: tuple[object, ...]) -> None:
        super().__init__(situation.call, situation.purse)
        self._situation = situation
        self._answers_left = list(reversed(answers))
        self._trace: list[Step | Ask] = []

    def run(self) -> tuple[Trace, Ask | Ending]:
        try:
            result = self._play()
        except _Unanswered as stop:
            return tuple(self._trace), stop.ask
        points = _counts(self._situation.kinds, *self._points.items())
        return tuple(self._trace), Ending(*result[:5], points)

    def _throw(self, die: Die) -> int:
        of = "wild" if die.role == "wild" else "die"
        face: int = self._answer(_interned(Pick, range(1, die.sides + 1), of))
        return face

    def _add(self, amount: int, _why: str) -> None:
        self._take(_interned(Add, amount))

    def _add_dice(self, count: int, die: Die, _why: str) -> None:
        self._take(_interned(AddDice, die, count))

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:
        return int(self._answer(Extreme(count, highest)))

    def _add_pool(self, handful: Handful, _why: str) -> None:
        for step in _steps_of(handful):
            self._take(step)

    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]:
        counts: tuple[int, ...] = self._answer(_interned(Count, handful, groups))
        return counts

    def _start_over(self) -> None:
        self._take(_interned(StartOver))

    def _keep_better(self, *, lower: bool) -> None:
        self._take(_interned(KeepBetter, lower))

    def raise_to(self, floor: int) -> None:
        self._take(RaiseTo(floor))

    def at_least(self, number: int) -> bool:
        return bool(self._answer(_interned(Reaches, number, False)))

    def succeeds(self, margin: int = 0) -> bool | None:
        return bool(self._answer(_interned(Reaches, margin, True))) if self.judged else None

    def _deal(self) -> str:
        return str(self._answer(Pick(self._situation.cards, "card")))

    def _decide(self, question: Question) -> str | None:
        if (takes := self._situation.takes) is not None:
            return next((choice for choice in takes if choice in question.options), None)
        choice: str | None = self._answer(Decide(tuple(question.options)))
        return choice

    def _take(self, step: Step) -> None:
        self._trace.append(step)

    def _answer(self, ask: Ask) -> Any:
        self._trace.append(ask)
        if not self._answers_left:
            raise _Unanswered(ask)
        return self._answers_left.pop()
