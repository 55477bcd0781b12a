"""Answering for the dice by throwing them with NumPy, every die of every trial.

NumPy is slow to load, so this module is imported only when a simulation starts.
"""

import math
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wilddie_widget.progress import progress
from wilddie_widget.rules.dice import D6, Die, scores, thrown_again

from .budget import Budget
from .policy import Chooser
from .tree import Ending, Node
from .walk import Walk, no_shortcut

_BATCH = 1 << 17  # trials walked at a time: few enough for the processor's cache

_Faces = NDArray[np.uint16]
_Totals = NDArray[np.int32]


def throw_trials(
    root: Node, chooser: Chooser, difficulty: int, n: int, seed: int | None
) -> tuple[NDArray[np.int64], list[Ending], NDArray[np.uint16]]:
    """Return each trial's total, the endings that occur, and each trial's place among those."""
    totals, ended = np.empty(n, np.int64), np.empty(n, np.uint16)
    endings: dict[Ending, int] = {}
    walk = Walk(Throws(np.random.default_rng(seed)), chooser, Budget(math.inf))
    with progress(n, "Simulating") as advance:
        for first in range(0, n, _BATCH):
            places = np.arange(first, min(first + _BATCH, n))
            start = Trials(places, np.zeros(len(places), np.int32))
            for ending, trials, _ in walk.ends(root, start, [difficulty], no_shortcut):
                totals[trials.places] = trials.totals
                ended[trials.places] = endings.setdefault(ending, len(endings))
            advance(len(places))
    return totals, list(endings), ended


class Trials(NamedTuple):
    """The trials on one path: where each stands among all of them, and its running total."""

    places: NDArray[np.intp]
    totals: _Totals

    def shifted(self, amount: int) -> "Trials":
        return Trials(self.places, self.totals + amount)

    def raised_to(self, floor: int) -> "Trials":
        return Trials(self.places, np.maximum(self.totals, floor))

    def split(self, threshold: int) -> tuple["Trials | None", "Trials | None"]:
        reached = self.totals >= threshold
        return self.where(~reached), self.where(reached)

    def grouped(self, choose: Callable[[int], str | None]) -> dict[str | None, "Trials"]:
        totals: dict[str | None, list[int]] = {}
        for total in np.unique(self.totals).tolist():
            totals.setdefault(choose(total), []).append(total)
        parts = {choice: self.where(np.isin(self.totals, some)) for choice, some in totals.items()}
        return {choice: part for choice, part in parts.items() if part}

    def where(self, wanted: NDArray[np.bool_]) -> "Trials | None":
        """Return the trials that are wanted, or None if there are none."""
        found = np.flatnonzero(wanted)
        return Trials(self.places.take(found), self.totals.take(found)) if len(found) else None


class Throws:
    """Throws real dice, so that a simulation owes nothing to the exact weights."""

    def __init__(self, generator: np.random.Generator) -> None:
        self._generator = generator

    def add_dice(self, rolls: Trials, die: Die, count: int) -> Trials:
        totals = rolls.totals.copy()
        for _ in range(count):
            self._add_die(totals, die)
        return Trials(rolls.places, totals)

    def add_by_extreme(
        self, rolls: Trials, count: int, *, highest: bool
    ) -> dict[int, Trials | None]:
        thrown = Trials(rolls.places, rolls.totals.copy())
        faces = (self._add_die(thrown.totals, D6) for _ in range(count))
        extreme = reduce(np.maximum if highest else np.minimum, faces)
        return {face: thrown.where(extreme == face) for face in scores(D6)}

    def pick(self, rolls: Trials, groups: list[list[int]]) -> list[Trials | None]:
        group_of = np.zeros(1 + sum(map(len, groups)), np.uint8)
        for number, group in enumerate(groups):
            group_of[1:][group] = number
        picked = group_of.take(self._faces(len(group_of) - 1, len(rolls.totals)))
        return [rolls.where(picked == number) for number in range(len(groups))]

    def _faces(self, sides: int, trials: int) -> _Faces:
        # Sixteen bits are quicker than eight, since fewer draws have to be thrown away.
        return self._generator.integers(1, sides, trials, dtype=np.uint16, endpoint=True)

    def _add_die(self, totals: _Totals, die: Die) -> _Faces:
        faces = self._faces(die.sides, len(totals))
        if die.success_on is None and die.first_one is None:
            totals += faces
        else:
            totals += np.array((0, *scores(die)), np.int32).take(faces)
        if die.explodes and len(again := np.flatnonzero(faces == die.sides)):
            rest = totals[again]
            self._add_die(rest, thrown_again(die))
            totals[again] = rest
        return faces
