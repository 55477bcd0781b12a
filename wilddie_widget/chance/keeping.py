"""The exact sum of the best or worst few of some dice, without going through their orders.

Take each value in turn as that of the last die kept. Some dice then beat it, and add what they
show; enough of the others equal it to fill the places that are left, and the rest are worse.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, zip_longest
from math import comb, prod
from typing import NamedTuple

from .series import Decay, Factor

_ADDITIONS_PER_CALL = 100  # what a call costs beside its arithmetic
_PASSES_TO_SPLIT = 2
_UNUSED = Factor([])  # where one die is kept, none is better

Charge = Callable[[int, int], None]
"""Is told of the additions, and the products of two large numbers, that are about to be made."""


class Kind(NamedTuple):
    """Like dice. `weights` has the ways for one of them to make each value, from 0 up."""

    dice: int
    weights: Sequence[int]
    decay: Decay | None


class _Split(NamedTuple):
    """Like dice, seen from one value: the ways to be `better`, by value, `equal` and `worse`."""

    dice: int
    better: Factor
    equal: int
    worse: int


def kept_sum(
    kinds: Sequence[Kind], kept: int, limit: int, charge: Charge, *, highest: bool
) -> list[int]:
    """Return the ways for the kept dice to make each sum below `limit`."""
    ways = [0] * limit
    below = [[0, *accumulate(kind.weights)] for kind in kinds]
    for value in range(len(kinds[0].weights)):
        # The better dice's values count from here, so that their lists start with few zeros.
        base = value if highest else 0
        start = kept * base
        if max(start, value) >= limit:
            break
        if not any(kind.weights[value] for kind in kinds):
            continue
        splits = []
        for (dice, weights, decay), sums in zip(kinds, below, strict=True):
            if highest:
                better, worse = [0, *weights[value + 1 : value + limit - start]], sums[value]
            else:
                better, worse = [*weights[:value]], sums[-1] - sums[value + 1]
            factor = Factor(better, limit - start, decay) if kept > 1 else _UNUSED
            splits.append(_Split(dice, factor, weights[value], worse))
        charge(_PASSES_TO_SPLIT * limit * len(kinds) * (kept > 1), 0)
        found = _Last(value - base, limit - start, charge).sums(splits, kept, [])
        for place, weight in enumerate(found, start):
            ways[place] += weight
    return ways


class _Last(NamedTuple):
    """Works out the sums for one `value` of the last die kept."""

    value: int
    limit: int
    charge: Charge

    def sums(self, splits: Sequence[_Split], room: int, rest: list[_Split]) -> list[int]:
        """Let up to `room - 1` dice of `splits` be better. Those of `rest` are not."""
        if not splits:
            terms = [min(split.dice + 1, room) for split in rest]
            self.charge(_ADDITIONS_PER_CALL, 1 + sum(terms) + (sum(terms) - terms[0]) * room // 2)
            place = room * self.value
            return [*[0] * place, _enough_equal(rest, room)] if place < self.limit else []
        split, *others = splits
        sums: list[int] = []
        for better in reversed(range(min(split.dice, room - 1) + 1)):  # Horner's rule
            if sums:
                additions = split.better.length_with(sums) * (split.better.passes + 3)
                self.charge(_ADDITIONS_PER_CALL + additions, 0)
                sums = split.better.times(sums)
            orders = comb(split.dice, better)
            left = [*rest, split._replace(dice=split.dice - better)]
            more = self.sums(others, room - better, left)
            sums = [one + orders * other for one, other in zip_longest(sums, more, fillvalue=0)]
        return sums


def _enough_equal(splits: Sequence[_Split], needed: int) -> int:
    """Return the ways for none of the dice to be better, and at least `needed` to be equal."""
    too_few = [1]
    for dice, _, equal, worse in splits:
        counts = range(min(dice + 1, needed))
        exactly = [comb(dice, n) * equal**n * worse ** (dice - n) for n in counts]
        too_few = exactly if too_few == [1] else Factor(exactly, needed).times(too_few)
    none_better: int = prod((each.equal + each.worse) ** each.dice for each in splits)
    return none_better - sum(too_few)
