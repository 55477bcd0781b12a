"""The exact spread of a sum over many independent rolls."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import mul

from .budget import Budget, TooMuchWork
from .listing import Listing
from .moves import Ending
from .spread import Origin, Path, Spread, by_total

_A_SUM = Ending(None, "", "", "", None, ())
_SPREADS_LISTED = 7.5  # standard deviations, past which a normal curve has under 1e-13
_WORK_PER_PRODUCT = 0.15
_WORK_PER_PAIR_OF_BITS = 1.5e-6


class Repetition(Origin):
    """The sum of one column over `n` rolls of another origin."""

    def __init__(self, one: Origin, n: int, column: str, budget: float) -> None:
        self._one, self._n, self._column, self._budget = one, n, column, budget
        super().__init__(self._anew(None, detailed=False))

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:  # noqa: ARG002
        try:
            return self._summed(reach, Budget(self._budget))
        except TooMuchWork:
            raise TooMuchWork(
                f"The exact sum of {self._n:,} such rolls would take too long. Ask about fewer. "
                f"Its mean is {self._n:,} times that of one roll, and so is its variance.",
                field="n",
            ) from None

    def _summed(self, reach: int | None, budget: Budget) -> Spread:
        one, n = self._one.spread, self._n
        weights = _weights(one, self._column)
        low = min(weights)
        if not (
            one.listing and self._column == "total" and max(weights) >= one.listing.lumped_from
        ):
            sums = _power(weights, n, n * (max(weights) - low) + 1, budget)
            return Spread([Path(_A_SUM, sums)], None, n * one.error)

        length = max(_likely_length(weights, n, one.listing), (reach or 0) - n * low + 1)
        while True:
            length += one.listing.end(weights) - low
            _charge(weights, n, length, length, budget=Budget(self._budget))  # before the long walk
            # A sum that is so far above its least can hold no roll that is further above its own.
            deeper = self._one.again(low + length)
            sums = _power(by_total(deeper.paths), n, length, budget)
            listing = Listing(n * low + length, n * low)
            if listing.suffices(sums):
                return Spread([Path(_A_SUM, sums)], listing, n * deeper.error)
            length += length // 2


def _weights(spread: Spread, column: str) -> Mapping[int, int]:
    if column == "total":
        return by_total(spread.paths)
    weights: Counter[int] = Counter()
    for path in spread.paths:
        weights[int(path.ending.columns()[column] or 0)] += path.mass
    return weights


def _likely_length(weights: Mapping[int, int], n: int, listing: Listing) -> int:
    low, whole = min(weights), sum(weights.values())
    shares = {total - low: w / whole for total, w in weights.items() if total < listing.lumped_from}
    mean = sum(value * share for value, share in shares.items())
    variance = sum((value - mean) ** 2 * share for value, share in shares.items())
    return math.ceil((n - 1) * mean + _SPREADS_LISTED * math.sqrt((n - 1) * variance))


def _power(weights: Mapping[int, int], n: int, length: int, budget: Budget) -> dict[int, int]:
    """Return the weights of the first `length` sums of `n` values, and of the rest as one more.

    If the polynomial B is A to the power n, then A B' = n A' B. That gives each coefficient of B
    from those before it, so the work does not depend on n but through their number and size.
    """
    low, whole = min(weights), sum(weights.values())
    rises = sorted(value - low for value in weights if 0 < value - low < length)
    _charge(weights, n, length, len(rises), budget)
    least, heights = weights[low], [weights[low + rise] for rise in rises]
    first = Fraction(least, whole) ** n
    sums, denominator = [first.numerator], first.denominator
    for k in range(1, length):
        factors = [((n + 1) * rise - k) * h for rise, h in zip(rises, heights, strict=True)]
        earlier = [sums[k - rise] for rise in rises if rise <= k]
        weight = sum(map(mul, factors, earlier))
        # The denominator grows only as it must: explosions bring one far too large for most sums.
        if (missing := k * least // math.gcd(weight, k * least)) > 1:
            sums, denominator = [each * missing for each in sums], denominator * missing
        sums.append(weight * missing // (k * least))
    sums.append(denominator - sum(sums))
    return {total: weight for total, weight in enumerate(sums, n * low) if weight}


def _charge(weights: Mapping[int, int], n: int, length: int, terms: int, budget: Budget) -> None:
    whole, telling = sum(weights.values()), _telling(weights, n, length)
    bits = n * math.log2(whole // math.gcd(whole, *telling)) + whole.bit_length()
    products = (length - terms / 2) * terms
    budget.spend(
        products * (_WORK_PER_PRODUCT + bits * whole.bit_length() * _WORK_PER_PAIR_OF_BITS)
    )
    # Each may become a Fraction, and then text in a row.
    budget.spend(length * (5 + 3 * bits**2 * _WORK_PER_PAIR_OF_BITS))


def _telling(weights: Mapping[int, int], n: int, length: int) -> Iterable[int]:
    """Return the weights that set the size of a sum's numbers.

    A sum that is cut short holds few rare values, so there they are the first and the greatest.
    """
    low = min(weights)
    is_cut = length <= n * (max(weights) - low)
    return [weights[low], max(weights.values())] if is_cut else weights.values()
