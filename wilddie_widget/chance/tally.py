"""The running totals of all the rolls on one path, each with a whole-number weight."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import sub
from typing import NamedTuple


class TooShallow(Exception):
    """A question needs totals that were lumped together. Explosions must be listed further."""

    def __init__(self, missing: int) -> None:
        self.missing = missing


class Tally(NamedTuple):
    """`weights[i]` of every `denominator` rolls are on this path with the total `low + i`.

    Explosions have no highest total, so `beyond` lumps together all that are `end` or more. Nothing
    is cut off: as long as no question tells those totals apart, every answer is exact.
    """

    low: int
    weights: list[int]
    beyond: int = 0
    denominator: int = 1

    @property
    def end(self) -> int:
        """The first total that is not listed."""
        return self.low + len(self.weights)

    @property
    def mass(self) -> int:
        """The weight of the whole path."""
        return sum(self.weights) + self.beyond

    def entries(self) -> Iterator[tuple[int, int]]:
        """Yield each total that occurs and its weight, with `end` standing for all beyond."""
        for total, weight in enumerate([*self.weights, self.beyond], self.low):
            if weight:
                yield total, weight

    def shifted(self, amount: int) -> "Tally":
        return Tally(self.low + amount, self.weights, self.beyond, self.denominator)

    def share(self, part: int, whole: int) -> "Tally":
        """Return the rolls that meet a chance of `part` in `whole`, whatever their totals."""
        weights = [weight * part for weight in self.weights]
        return Tally(self.low, weights, self.beyond * part, self.denominator * whole)

    def started_over(self) -> "Tally":
        return Tally(0, [self.mass], 0, self.denominator)

    def or_better(self, aside: "Tally", *, lower: bool) -> "Tally":
        """Give each roll the better of its total and the one that it had before it started over.

        The two are independent, and these weights are all multiples of the mass of `aside`.
        """
        pair = self, aside
        low = min(self.low, aside.low)
        end = min([each.end for each in pair if each.beyond] or [max(self.end, aside.end)])
        totals = range(low, end + 1)
        whole, mass = self.mass, aside.mass
        both = zip(self.masses_reaching(totals), aside.masses_reaching(totals), strict=True)
        if lower:
            reaching = [ours // mass * theirs for ours, theirs in both]
        else:
            reaching = [ours + (whole - ours) // mass * theirs for ours, theirs in both]
        return Tally(low, [*map(sub, reaching, reaching[1:])], reaching[-1], self.denominator)

    def raised_to(self, floor: int) -> "Tally":
        below, above = self.split(floor)
        if below is None:
            return self
        weights = [*above.weights] if above else [0]
        if not weights:
            raise TooShallow(1)
        weights[0] += below.mass
        return Tally(floor, weights, self.beyond, self.denominator)

    def split(self, threshold: int) -> tuple["Tally | None", "Tally | None"]:
        low, weights, beyond, denominator = self
        cut = max(threshold - low, 0)
        if beyond and cut > len(weights):
            raise TooShallow(cut - len(weights))
        below, above = weights[:cut], weights[cut:]
        return (
            Tally(low, below, 0, denominator) if any(below) else None,
            Tally(low + cut, above, beyond, denominator) if beyond or any(above) else None,
        )

    def masses_reaching(self, thresholds: Sequence[int]) -> list[int]:
        """Return the mass that `split` would put above each threshold, all in one pass."""
        low, end = self.low, self.end
        if self.beyond and (missing := max(thresholds) - end) > 0:
            raise TooShallow(missing)
        from_top = list(accumulate(reversed(self.weights), initial=self.beyond))
        return [
            from_top[-1] if threshold < low else 0 if threshold > end else from_top[end - threshold]
            for threshold in thresholds
        ]

    def grouped(self, choose: Callable[[int], str | None]) -> dict[str | None, "Tally"]:
        groups: dict[str | None, list[int]] = {}
        for total, weight in self.entries():
            if (choice := choose(total)) not in groups:
                groups[choice] = [0] * (len(self.weights) + 1)
            groups[choice][total - self.low] = weight
        return {
            choice: Tally(self.low, weights[:-1], weights[-1], self.denominator)
            for choice, weights in groups.items()
        }
