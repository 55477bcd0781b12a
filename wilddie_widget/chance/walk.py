"""Taking a tally down every path of a rule's tree."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from wilddie_widget.rules.dice import Die

from .budget import WORK_PER_PATH, Budget
from .policy import Chooser
from .tally import Tally
from .tree import Add, AddDice, Ask, Decide, Ending, Highest, Node, Pick, RaiseTo, Reaches

_WORK_PER_DECISION = 15


class Chance(Protocol):
    """Whoever answers for the dice: exact weights, or NumPy throwing them."""

    def add_dice(self, tally: Tally, die: Die, count: int) -> Tally:
        """Add dice, with their explosions, to every roll."""

    def add_by_highest(self, tally: Tally, count: int) -> dict[int, Tally]:
        """Add d6s to every roll, and sort the rolls by the highest face."""

    def pick(self, tally: Tally, groups: list[list[int]]) -> list[Tally | None]:
        """Pick one of equally likely places for every roll, and sort the rolls by its group."""


class Path(NamedTuple):
    """Rolls that have come the same way, at each of some difficulties.

    `width` estimates how many paths like it there are.
    """

    node: Node
    tally: Tally
    difficulties: Sequence[int]
    width: int = 1


def walk(
    start: Path, chance: Chance, chooser: Chooser, budget: Budget
) -> Iterator[tuple[Ending, Tally, Sequence[int]]]:
    """Yield the end of every path. Difficulties share a path until a question sets them apart."""
    waiting = [start]
    while waiting:
        node, tally, difficulties, width = waiting.pop()
        budget.spend(WORK_PER_PATH)
        for step in node.steps:
            match step:
                case Add(amount):
                    tally = tally.shifted(amount)
                case AddDice(die, count):
                    tally = chance.add_dice(tally, die, count)
                case RaiseTo(floor):
                    tally = tally.raised_to(floor)
        if isinstance(node.then, Ending):
            yield node.then, tally, difficulties
            continue
        path = Path(node, tally, difficulties, width)
        branches = [each for each in _branches(path, node.then, chance, chooser, budget) if each[1]]
        if isinstance(node.then, Pick | Highest):
            width *= len(branches)
            budget.foresee(width)
        waiting += [
            Path(node.child(answer), part, shared, width)
            for answer, part, shared in branches
            if part
        ]


def _branches(
    path: Path, ask: Ask, chance: Chance, chooser: Chooser, budget: Budget
) -> Iterator[tuple[object, Tally | None, Sequence[int]]]:
    node, tally, difficulties, _ = path
    match ask:
        case Pick(answers):
            groups = node.alike(ask)
            for group, part in zip(groups, chance.pick(tally, groups), strict=True):
                yield answers[group[0]], part, difficulties
        case Highest(count):
            for face, part in chance.add_by_highest(tally, count).items():
                yield face, part, difficulties
        case Reaches(from_difficulty=from_difficulty):
            for shared in zip(difficulties) if from_difficulty else [difficulties]:
                below, above = tally.split(ask.threshold(shared[0]))
                yield False, below, shared
                yield True, above, shared
        case Decide():
            for difficulty in difficulties:
                budget.spend(_WORK_PER_DECISION * len(tally.weights))
                choose = partial(chooser.choose, node, ask, difficulty=difficulty)
                for choice, part in tally.grouped(choose).items():
                    yield choice, part, (difficulty,)
