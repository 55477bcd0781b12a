"""Arithmetic on lists of whole-number weights, one for each total from the lowest up."""

from collections.abc import Sequence
from itertools import accumulate
from operator import add, sub
from typing import NamedTuple


class Decay(NamedTuple):
    """How an exploding die's weights repeat: each face that explodes moves them up by its step."""

    steps: tuple[int, ...]
    sides: int

    def undone(self, weights: Sequence[int], length: int) -> list[int]:
        """Return the few weights that `chained` turns into these, as far as `length`."""
        padded = [*weights[:length], *[0] * (length - len(weights))]
        few = [self.sides * weight for weight in padded]
        for step in self.steps:
            few[step:] = map(sub, few[step:], padded)
        return few

    def chained(self, stopped: Sequence[int]) -> list[int]:
        """Let any number of explosions precede a last throw: a geometric series."""
        longest, others = max(self.steps), sorted(self.steps)[:-1]
        chain = [0] * longest
        for weight in stopped:
            ways = weight + chain[-longest]
            for step in others:
                ways += chain[-step]
            chain.append(ways // self.sides)
        return chain[longest:]


class Factor:
    """The weights of one part of a sum, held so that adding it to others takes few `passes`.

    A die's faces weigh the same, so whatever its sides, its weights change just twice. It is
    enough to multiply by those changes, and then take a running sum.
    """

    def __init__(
        self, weights: Sequence[int], limit: int | None = None, decay: Decay | None = None
    ) -> None:
        self._length, self._limit, self._decay = len(weights), limit, decay
        if decay:
            weights = decay.undone(weights, limit or len(weights) + max(decay.steps))
        direct = {place: weight for place, weight in enumerate(weights) if weight}
        steps = map(sub, [*weights, 0], [0, *weights])
        changes = {place: change for place, change in enumerate(steps) if change}
        self._is_running = len(changes) + 1 < len(direct)
        self._shifts = changes if self._is_running else direct
        self.passes = sum(1 if abs(times) == 1 else 2 for times in self._shifts.values())
        self.passes += self._is_running + (2 + len(decay.steps) if decay else 0)

    def length_with(self, weights: Sequence[int]) -> int:
        length = len(weights) + self._length - 1 if weights and self._length else 0
        return length if self._limit is None else min(length, self._limit)

    def times(self, weights: Sequence[int]) -> list[int]:
        """Return the weights of the sum, given those of its other part."""
        length = self.length_with(weights)
        result = [0] * length
        for shift, times in self._shifts.items():
            if shift < length:
                span, copy = slice(shift, shift + len(weights)), weights[: length - shift]
                if abs(times) != 1:
                    copy = [weight * abs(times) for weight in copy]
                result[span] = map(add if times > 0 else sub, result[span], copy)
        if self._is_running:
            result = [*accumulate(result)]
        return self._decay.chained(result) if self._decay else result
