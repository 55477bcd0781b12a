"""Taking many rolls at once down every path of a rule's tree."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, Protocol, Self, TypeVar

from wilddie_widget.rules.dice import Die
from wilddie_widget.rules.pools import Handful

from .budget import Budget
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
)
from .policy import Chooser
from .tree import Node

_WORK_PER_PATH = 40
_WORK_PER_DECISION = 15


class Rolls(Protocol):
    """The rolls that have come the same way, each with a running total. None is no rolls."""

    def shifted(self, amount: int) -> Self:
        """Add a number to every total."""

    def raised_to(self, floor: int) -> Self:
        """Lift every total to a floor."""

    def started_over(self) -> Self:
        """Return the same rolls, each with a total of 0."""

    def split(self, threshold: int) -> tuple[Self | None, Self | None]:
        """Return the rolls whose total is below `threshold`, and the rest."""

    def grouped(self, choose: Callable[[int], str | None]) -> Mapping[str | None, Self]:
        """Sort the rolls by the choice that is made at their total."""


_Rolls = TypeVar("_Rolls", bound=Rolls)
_Summary = TypeVar("_Summary")

Shortcut = Callable[[Node, _Rolls, _Rolls, Sequence[int]], _Summary | None]
"""Sums up all the paths from a node's question on, or else gives None.

It is given the rolls, the same as they were last set aside, and some difficulties.
"""


def no_shortcut(*_: object) -> Node | None:
    """Leave every path to be walked to its ending."""
    return None


class Chance(Protocol[_Rolls]):
    """Whoever answers for the dice: exact weights, or NumPy throwing them."""

    def add_dice(self, rolls: _Rolls, die: Die, count: int) -> _Rolls:
        """Add dice, with their explosions, to every roll."""

    def add_kept(self, rolls: _Rolls, handful: Handful) -> _Rolls:
        """Add the best or worst few of some dice to every roll."""

    def keep_better(self, rolls: _Rolls, aside: _Rolls, *, lower: bool) -> _Rolls:
        """Give every roll the better of its total and the one that it had in `aside`."""

    def count(self, rolls: _Rolls, ask: Count) -> Mapping[tuple[int, ...], _Rolls]:
        """Throw a pool for every roll, and sort the rolls by what it shows."""

    def add_by_extreme(
        self, rolls: _Rolls, count: int, *, highest: bool
    ) -> Mapping[int, _Rolls | None]:
        """Add d6s to every roll, and sort the rolls by the highest face or the lowest."""

    def pick(self, rolls: _Rolls, groups: list[list[int]]) -> Sequence[_Rolls | None]:
        """Pick one of equally likely places for every roll, and sort the rolls by its group."""


class Walk(Generic[_Rolls]):
    """Answers each question of a tree, for all the rolls that reach it."""

    def __init__(self, chance: Chance[_Rolls], chooser: Chooser, budget: Budget) -> None:
        self._chance = chance
        self._chooser = chooser
        self._budget = budget

    def ends(
        self,
        root: Node,
        rolls: _Rolls,
        difficulties: Sequence[int],
        shortcut: Shortcut[_Rolls, _Summary],
    ) -> Iterator[tuple[Node | _Summary, _Rolls, Sequence[int]]]:
        """Yield the end of every path. Difficulties share a path until a question parts them."""
        waiting = [(root, rolls, rolls, difficulties, 1)]
        while waiting:
            node, rolls, aside, difficulties, paths_alike = waiting.pop()
            self._budget.paths_alike = paths_alike
            self._budget.spend(_WORK_PER_PATH)
            rolls, aside = self._take_steps(node, rolls, aside)
            if isinstance(node.then, Ending):
                yield node, rolls, difficulties
                continue
            if (summary := shortcut(node, rolls, aside, difficulties)) is not None:
                yield summary, rolls, difficulties
                continue
            branches = list(self._branches(node, node.then, rolls, difficulties))
            if isinstance(node.then, Pick | Extreme | Count):
                paths_alike *= len(branches)
                self._budget.spend(_WORK_PER_PATH * len(branches))
            for answer, part, shared in branches:
                if part is None:
                    continue
                child = node.child(answer)
                # Most branches end here, and need no turn of their own.
                if isinstance(child.then, Ending) and not child.steps:
                    yield child, part, shared
                else:
                    waiting.append((child, part, aside, shared, paths_alike))

    def _take_steps(self, node: Node, rolls: _Rolls, aside: _Rolls) -> tuple[_Rolls, _Rolls]:
        for step in node.steps:
            match step:
                case Add(amount):
                    rolls = rolls.shifted(amount)
                case AddDice(die, count):
                    rolls = self._chance.add_dice(rolls, die, count)
                case AddKept(handful):
                    rolls = self._chance.add_kept(rolls, handful)
                case RaiseTo(floor):
                    rolls = rolls.raised_to(floor)
                case StartOver():
                    rolls, aside = rolls.started_over(), rolls
                case KeepBetter(lower):
                    rolls = self._chance.keep_better(rolls, aside, lower=lower)
        return rolls, aside

    def _branches(
        self, node: Node, ask: Ask, rolls: _Rolls, difficulties: Sequence[int]
    ) -> Iterator[tuple[object, _Rolls | None, Sequence[int]]]:
        match ask:
            case Pick(answers):
                groups = node.alike(ask)
                for group, part in zip(groups, self._chance.pick(rolls, groups), strict=True):
                    yield answers[group[0]], part, difficulties
            case Extreme(count, highest):
                parts = self._chance.add_by_extreme(rolls, count, highest=highest)
                for face, part in parts.items():
                    yield face, part, difficulties
            case Count():
                for counts, part in self._chance.count(rolls, ask).items():
                    yield counts, part, difficulties
            case Reaches(from_difficulty=from_difficulty):
                for shared in zip(difficulties) if from_difficulty else [difficulties]:
                    below, above = rolls.split(ask.threshold(shared[0]))
                    yield False, below, shared
                    yield True, above, shared
            case Decide():
                for difficulty in difficulties:
                    choose = partial(self._choose, node, ask, difficulty)
                    for choice, part in rolls.grouped(choose).items():
                        yield choice, part, (difficulty,)

    def _choose(self, node: Node, ask: Decide, difficulty: int, total: int) -> str | None:
        self._budget.spend(_WORK_PER_DECISION)
        return self._chooser.choose(node, ask, total, difficulty)
