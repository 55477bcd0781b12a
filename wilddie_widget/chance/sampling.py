"""Answering for the dice by throwing them with NumPy, every die of every trial.

NumPy is slow to load, so this module is imported only when a simulation starts.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import chain, pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wilddie_widget.progress import progress
from wilddie_widget.rules.dice import D6, Die, explodes_from, scores, thrown_again
from wilddie_widget.rules.pools import Handful

from .alone import Alone
from .budget import Budget
from .moves import Count, Ending, Pick
from .policy import Chooser
from .tree import Node
from .walk import Walk

_BATCH = 1 << 18  # trials walked at a time: few enough for the processor's cache
_COST_OF_A_PICK = 6  # in trials played alone, for each answer: all are tried, to find those alike
_SEARCH_COST = 10  # of finding one trial, against copying one

_Faces = NDArray[np.uint16]
_Totals = NDArray[np.int32]


def throw_trials(
    root: Node, chooser: Chooser, difficulties: Mapping[int, int], n: int, seed: int | None
) -> tuple[NDArray[np.int64], list[Ending], NDArray[np.uint16]]:
    """Return each trial's total, the endings that occur, and each trial's place among those."""
    totals, ended = np.empty(n, np.int64), np.empty(n, np.uint16)
    endings: dict[Ending, int] = {}
    generator = np.random.default_rng(seed)
    walk = Walk(Throws(generator), chooser, Budget(math.inf))
    few = partial(_finish_few, Random(seed), chooser)
    with progress(n, "Simulating") as advance:
        for first in range(0, n, _BATCH):
            size = min(_BATCH, n - first)
            starts = _by_difficulty(generator, difficulties, size)
            batch_totals, batch_ended = totals[first:], ended[first:]
            for end, trials, _ in chain.from_iterable(
                walk.ends(root, *each, few) for each in starts
            ):
                if isinstance(end, Node):
                    batch_totals[trials.places] = trials.totals
                    batch_ended[trials.places] = endings.setdefault(end.ending, len(endings))
                    continue
                for place, (total, ending) in zip(trials.places.tolist(), end, strict=True):
                    batch_totals[place] = total
                    batch_ended[place] = endings.setdefault(ending, len(endings))
            advance(size)
    return totals, list(endings), ended


def _by_difficulty(
    generator: np.random.Generator, weights: Mapping[int, int], size: int
) -> Iterator[tuple["Trials", list[int]]]:
    """Draw a difficulty for each of some new trials, and yield those that share each."""
    difficulties, whole = [*weights], sum(weights.values())
    groups = [np.arange(size)]
    if len(difficulties) > 1:
        drawn = generator.choice(len(weights), size, p=[each / whole for each in weights.values()])
        edges = np.bincount(drawn, minlength=len(weights)).cumsum()
        groups = np.split(drawn.argsort(kind="stable"), edges[:-1])
    for difficulty, places in zip(difficulties, groups, strict=True):
        if len(places):
            yield Trials(places, np.zeros(len(places), np.int32)), [difficulty]


def _finish_few(
    dice: Random,
    chooser: Chooser,
    node: Node,
    trials: "Trials",
    aside: "Trials",
    difficulties: Sequence[int],
) -> list[tuple[int, Ending]] | None:
    """Finish each trial alone, if they are too few to pay for the next question's paths."""
    match node.then:
        case Pick(answers):
            paths = len(answers) * _COST_OF_A_PICK
        case Count() as ask:
            paths = ask.most_answers
        case _:
            return None
    if len(trials.places) >= paths:
        return None
    both = zip(trials.totals.tolist(), aside.totals_at(trials.places).tolist(), strict=True)
    return [Alone(node, *totals, difficulties[0], dice, chooser).finish() for totals in both]


class Trials(NamedTuple):
    """The trials on one path: where each stands in its batch, in order, and its running total."""

    places: NDArray[np.intp]
    totals: _Totals

    def shifted(self, amount: int) -> "Trials":
        return Trials(self.places, self.totals + amount)

    def raised_to(self, floor: int) -> "Trials":
        return Trials(self.places, np.maximum(self.totals, floor))

    def started_over(self) -> "Trials":
        return Trials(self.places, np.zeros_like(self.totals))

    def totals_at(self, places: NDArray[np.intp]) -> _Totals:
        """Return the totals of some of these trials."""
        if len(places) * _SEARCH_COST < len(self.places):
            return self.totals.take(self.places.searchsorted(places))
        by_place = np.empty(self.places[-1] + 1, np.int32)
        by_place[self.places] = self.totals
        return by_place.take(places)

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

    def add_kept(self, rolls: Trials, handful: Handful) -> Trials:
        def values(die: Die) -> NDArray[np.integer[Any]]:
            if _adds_its_face(die) and not die.explodes:
                return self._faces(die.sides, len(rolls.totals))
            chains = np.zeros_like(rolls.totals)
            self._add_die(chains, die)
            return chains

        thrown = map(values, handful.dice)
        return Trials(
            rolls.places, _add_kept(rolls.totals.copy(), thrown, handful, lambda each: each)
        )

    def keep_better(self, rolls: Trials, aside: Trials, *, lower: bool) -> Trials:
        better = np.minimum if lower else np.maximum
        return Trials(rolls.places, better(rolls.totals, aside.totals_at(rolls.places)))

    def count(self, rolls: Trials, ask: Count) -> dict[tuple[int, ...], Trials]:
        handful, trials, digits = ask.handful, len(rolls.totals), ask.digits
        # The narrowest numbers sort the fastest.
        digit_of = np.array([0, *digits], np.min_scalar_type(max(digits) * handful.size))
        thrown = (self._faces(die.sides, trials) for die in handful.dice)
        numbers = _add_kept(np.zeros(trials, digit_of.dtype), thrown, handful, digit_of.take)
        order = numbers.argsort(kind="stable")
        numbers, places, totals = numbers[order], rolls.places[order], rolls.totals[order]
        edges = [0, *(np.flatnonzero(numbers[1:] != numbers[:-1]) + 1).tolist(), trials]
        return {
            ask.answer(int(numbers[start])): Trials(places[start:end], totals[start:end])
            for start, end in pairwise(edges)
        }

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
        if _adds_its_face(die):
            totals += faces
        else:
            totals += np.array((0, *scores(die)), np.int32).take(faces)
        if die.explodes and len(again := np.flatnonzero(faces >= explodes_from(die))):
            rest = totals[again]
            self._add_die(rest, thrown_again(die))
            totals[again] = rest
        return faces


def _adds_its_face(die: Die) -> bool:
    return die.success_on is None and die.first_one is None and die.adds is None


def _add_kept(
    sums: NDArray[Any],
    thrown: Iterator[NDArray[Any]],
    handful: Handful,
    worth: Callable[[NDArray[Any]], NDArray[Any]],
) -> NDArray[Any]:
    """Add the worth of the dice that each trial keeps, given each die's values in all trials.

    Only the kept dice or only the dropped ones are held, whichever are fewer, in order. Each new
    die sinks through them, and one falls out at the end.
    """
    dropped = handful.size - handful.kept
    holds_kept = handful.kept <= dropped
    stays, sinks = np.maximum, np.minimum
    if handful.highest != holds_kept:
        stays, sinks = np.minimum, np.maximum  # type: ignore[assignment]
    held: list[NDArray[Any]] = []
    for die in thrown:
        loose = die
        for place, other in enumerate(held):
            held[place], loose = stays(other, loose), sinks(other, loose)
        if len(held) < min(handful.kept, dropped):
            held.append(loose)
        elif not holds_kept:
            sums += worth(loose)
    for die in held if holds_kept else ():
        sums += worth(die)
    return sums
