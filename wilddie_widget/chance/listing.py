"""Where the list of an exploding roll's totals stops."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

LARGEST_TAIL = Fraction(1, 10**12)


class Listing(NamedTuple):
    """Totals are told apart below `lumped_from`, and those below `kept_below` are always listed."""

    lumped_from: int
    kept_below: int

    def suffices(self, weights: Mapping[int, int]) -> bool:
        """Tell whether the totals that are lumped together are a negligible share of these."""
        return self.lump(weights) < _allowed(weights)

    def end(self, weights: Mapping[int, int], largest_tail: Fraction = LARGEST_TAIL) -> int:
        """Return the first of these totals to leave in the tail."""
        end, tail, allowed = self.lumped_from, self.lump(weights), _allowed(weights, largest_tail)
        while end > self.kept_below and tail + weights.get(end - 1, 0) < allowed:
            end -= 1
            tail += weights.get(end, 0)
        return end

    def lump(self, weights: Mapping[int, int]) -> int:
        return sum(weight for total, weight in weights.items() if total >= self.lumped_from)


def _allowed(weights: Mapping[int, int], largest_tail: Fraction = LARGEST_TAIL) -> int:
    return math.ceil(largest_tail * sum(weights.values()))
