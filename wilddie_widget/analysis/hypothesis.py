"""What a test expects: the chance of each value, and the cells in which values are counted."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from wilddie_widget.chance import Odds
from wilddie_widget.chance.distribution import title_of
from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_integer
from wilddie_widget.limits import FEWEST_THROWS_A_FACE
from wilddie_widget.results.wording import number_text

FOR_TOTALS = "For totals of several dice, pass their odds, as in expected=odds('dice', '2d6')."


class Cell(NamedTuple):
    """The values from `low` to `high`, counted together. `high` is None if they have no end."""

    low: int
    high: int | None
    weight: int

    @property
    def label(self) -> str:
        low = number_text(self.low)
        if self.high is None:
            return f"{low}+"
        dash = "–" if self.low >= 0 else " to "
        return low if self.high == self.low else f"{low}{dash}{number_text(self.high)}"


class Hypothesis:
    """A fair die, or any other distribution of whole numbers. Its weights add up to `whole`.

    `sides` is None for totals. `tail` is the chance of a value above the listed `values`.
    """

    def __init__(
        self,
        name: str,
        chances: Mapping[int, Fraction],
        tail: Fraction = Fraction(0),
        sides: int | None = None,
    ) -> None:
        self.name, self.sides, self.values = name, sides, tuple(chances)
        self.value_noun, self.trial_noun = ("face", "throw") if sides else ("total", "roll")
        self.is_open_ended = tail > 0
        self._chances = chances
        self.whole = math.lcm(tail.denominator, *{each.denominator for each in chances.values()})
        singles = [Cell(value, value, int(p * self.whole)) for value, p in chances.items()]
        singles += [Cell(self.values[-1] + 1, None, int(tail * self.whole))] * self.is_open_ended
        peak = max(range(len(singles)), key=lambda place: singles[place].weight)
        self._below, self._peak, self._above = singles[:peak], singles[peak], singles[:peak:-1]
        # Pooling stops where it would take more than the likeliest value has, or leave one cell.
        self._coarsest = min(self._peak.weight, max(_weight(self._below), _weight(self._above)))

    @property
    def fewest_trials(self) -> int:
        """How many trials it takes for every cell to expect enough."""
        return -(-FEWEST_THROWS_A_FACE * self.whole // self._coarsest)

    def cells(self, trials: int) -> list[Cell]:
        """Pool rare values from each end towards the likeliest, until every cell expects enough.

        This must never look at what fell, or the statistic would not be chi-square.
        """
        least = min(-(-FEWEST_THROWS_A_FACE * self.whole // trials), self._coarsest)
        (below, low_rest), (above, high_rest) = (
            _runs(side, least) for side in (self._below, self._above)
        )
        return [*below, _joined([*low_rest, self._peak, *high_rest]), *reversed(above)]

    def read(self, value: object, whose: str = "") -> int:
        """Return a value that can occur, or refuse it. `whose` says where it was found."""
        number, low, high = as_integer(value), self.values[0], self.values[-1]
        if number is not None and (
            number in self._chances or (self.is_open_ended and number > high)
        ):
            return number
        found = shown(value if number is None else number) + (whose and f" ({whose})")
        if self.sides:
            hint = f" {FOR_TOTALS}" * (number is not None and number > high)
            raise WildDieError(
                f"A {self.name} has no face {found}. Its faces are 1 to {high}.{hint}"
            )
        reach = f"start at {low}" if self.is_open_ended else f"run from {low} to {high}"
        gaps = ", with gaps" * (len(self.values) <= high - low)
        raise WildDieError(
            f"{self.name} cannot give a total of {found}: its totals {reach}{gaps}. "
            "Mend that entry, or expect other odds."
        )

    def is_that_of(self, odds: Odds) -> bool:
        """Tell whether some odds have these chances, as far as both list them."""
        totals = odds.totals
        if not (self.is_open_ended and odds.tail and totals):
            return totals == self._chances
        end = min(self.values[-1], max(totals))
        return all(
            totals.get(n) == self._chances.get(n) for n in {*totals, *self.values} if n <= end
        )


@cache
def fair_die(sides: int) -> Hypothesis:
    chances = dict.fromkeys(range(1, sides + 1), Fraction(1, sides))
    return Hypothesis(f"d{sides}", chances, sides=sides)


def read_expected(expected: object) -> Hypothesis:
    if not isinstance(expected, Odds):
        raise WildDieError(
            f"expected takes Odds, such as odds('dice', '2d6'), not {shown(expected)}.",
            field="expected",
        )
    if len(totals := expected.totals) < 2:
        raise WildDieError(
            f"{title_of(expected)} has fewer than two totals, so there is nothing to test.",
            field="expected",
        )
    return Hypothesis(title_of(expected), totals, expected.tail)


def _runs(singles: Iterable[Cell], least: int) -> tuple[list[Cell], list[Cell]]:
    """Return runs of neighbours that each weigh enough, and a last one that does not, if any."""
    runs: list[Cell] = []
    for single in singles:
        is_short = runs and runs[-1].weight < least
        runs.append(_joined([runs.pop(), single]) if is_short else single)
    return (runs[:-1], runs[-1:]) if runs and runs[-1].weight < least else (runs, [])


def _joined(cells: list[Cell]) -> Cell:
    return Cell(min(cells).low, max(cells).high, _weight(cells))


def _weight(cells: Iterable[Cell]) -> int:
    return sum(cell.weight for cell in cells)
