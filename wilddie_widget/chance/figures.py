"""The chances and moments of a spread."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from .listing import LARGEST_TAIL
from .moves import Ending
from .spread import Spread, by_total


class Figures:
    """Sums up a spread that has at least one path. Its weights come to `whole`."""

    def __init__(self, spread: Spread) -> None:
        self.spread = spread
        self.masses: Counter[Ending] = Counter()
        for path in spread.paths:
            self.masses[path.ending] += path.mass
        # Rolls against a doubtful difficulty go into the tail, so that it bounds the error.
        self._sure = [path for path in spread.paths if not path.is_doubtful]
        self.whole = sum(self.masses.values())
        self.kinds = [kind for kind, _ in spread.paths[0].ending.points]

    @cached_property
    def by_total(self) -> dict[int, int]:
        return by_total(self.spread.paths)

    @cached_property
    def sure_by_total(self) -> dict[int, int]:
        return self.by_total if self.spread.is_exact else by_total(self._sure)

    @cached_property
    def end(self) -> int | None:
        """The first total in the tail, if there is one."""
        # Each condition has its own, since the whole roll's tail may be all that it leaves.
        listing, room = self.spread.listing, max(LARGEST_TAIL - self.spread.error, LARGEST_TAIL / 2)
        return listing.end(self.by_total, room) if listing else None

    @cached_property
    def listed(self) -> dict[int, int]:
        return {total: w for total, w in self.sure_by_total.items() if not self._in_tail(total)}

    @cached_property
    def totals(self) -> dict[int, Fraction]:
        return {total: Fraction(weight, self.whole) for total, weight in self.listed.items()}

    @property
    def tail(self) -> Fraction:
        return Fraction(self.whole - sum(self.listed.values()), self.whole)

    @property
    def is_rough(self) -> bool:
        """Whether the budget ran out before the totals were listed far enough."""
        return bool(self.spread.listing and not self.spread.listing.suffices(self.by_total))

    @property
    def p_success(self) -> Fraction | None:
        shares = self.shares("success")
        return shares.get(True, Fraction(0)) if shares else None

    @property
    def mean(self) -> float:
        return float(self._moment(1))

    @property
    def variance(self) -> float:
        return float(self._moment(2) - self._moment(1) ** 2)

    def cells(self) -> Iterator[tuple[int, Ending, int]]:
        """Yield the weight of each listed total in each ending."""
        for path in self._sure:
            for total, weight in path.totals.items():
                if not self._in_tail(total):
                    yield total, path.ending, weight

    def shares(self, column: str) -> dict[Any, Fraction]:
        """Return the chance of each value of an ending's column, likeliest first."""
        weights: Counter[object] = Counter()
        for ending, mass in self.masses.items():
            if (value := ending.columns()[column]) not in {None, ""}:
                weights[value] += mass
        return {value: Fraction(weight, self.whole) for value, weight in weights.most_common()}

    def expected(self, column: str) -> float:
        return float(sum(value * chance for value, chance in self.shares(column).items()))

    def _in_tail(self, total: int) -> bool:
        return self.end is not None and total >= self.end

    def _moment(self, power: int) -> Fraction:
        return Fraction(sum(t**power * w for t, w in self.by_total.items()), self.whole)
