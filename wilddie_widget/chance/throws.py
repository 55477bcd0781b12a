"""Answering for the dice by throwing them, one die for each trial, and counting what falls."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from wilddie_widget.rules.dice import D6, Die, scores, thrown_again

from .tally import Tally

_CHUNK = 1 << 17  # trials at a time: small enough for the processor's cache

_Faces = NDArray[np.uint8]
_Totals = NDArray[np.int32]


class Throws:
    """A tally's weights are counts of trials here. No exact weight is ever consulted."""

    def __init__(self, generator: np.random.Generator, advance: Callable[[int], None]) -> None:
        self._generator = generator
        self._advance = advance

    def add_dice(self, tally: Tally, die: Die, count: int) -> Tally:
        def throw(totals: _Totals) -> None:
            for _ in range(count):
                self._add_die(totals, die)

        return self._count(tally, 1, throw)[0] or tally

    def add_by_highest(self, tally: Tally, count: int) -> dict[int, Tally]:
        def throw(totals: _Totals) -> _Faces:
            highest = np.zeros(len(totals), np.uint8)
            for _ in range(count):
                np.maximum(highest, self._add_die(totals, D6), out=highest)
            return highest

        parts = self._count(tally, D6.sides + 1, throw)
        return {face: part for face, part in enumerate(parts) if part}

    def pick(self, tally: Tally, groups: list[list[int]]) -> list[Tally | None]:
        places = sum(map(len, groups))
        # Trials with the same total are alike, so each total's dice are thrown and counted apart.
        counts = np.array(
            [
                np.bincount(self._faces(places, trials), minlength=places + 1)[1:]
                for trials in tally.weights
            ]
        )
        return [_tally(tally.low, counts[:, group].sum(axis=1)) for group in groups]

    def _faces(self, sides: int, trials: int) -> _Faces:
        self._advance(trials)
        return self._generator.integers(1, sides, trials, dtype=np.uint8, endpoint=True)

    def _add_die(self, totals: _Totals, die: Die) -> _Faces:
        faces = self._faces(die.sides, len(totals))
        if die.success_on is None and die.first_one is None:
            totals += faces
        else:
            totals += np.array((0, *scores(die)), np.int8).take(faces)
        if die.explodes and len(again := np.flatnonzero(faces == die.sides)):
            rest = totals[again]
            self._add_die(rest, thrown_again(die))
            totals[again] = rest
        return faces

    def _count(
        self, tally: Tally, kinds: int, throw: Callable[[_Totals], _Faces | None]
    ) -> list[Tally | None]:
        """Let `throw` add to each trial's total and name its kind, then count by kind."""
        totals = np.repeat(np.arange(tally.low, tally.end, dtype=np.int32), tally.weights)
        chunks = [totals[start : start + _CHUNK] for start in range(0, len(totals), _CHUNK)]
        found = [throw(chunk) for chunk in chunks]
        low = int(totals.min())
        counts = np.zeros((int(totals.max()) - low + 1) * kinds, np.int64)
        for chunk, kind in zip(chunks, found, strict=True):
            chunk -= low  # noqa: PLW2901
            cells = chunk if kind is None else chunk * kinds + kind
            counts += np.bincount(cells, minlength=len(counts))
        return [_tally(low, counts[kind::kinds]) for kind in range(kinds)]


def _tally(low: int, counts: NDArray[np.int64]) -> Tally | None:
    return Tally(low, counts.tolist()) if counts.any() else None
