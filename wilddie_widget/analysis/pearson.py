"""Pearson's chi-square test of one sample, with its working."""

import math
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from wilddie_widget.results import Rows

from .hypothesis import Cell, Hypothesis
from .inference import cell_band, chi_square_p_value, detectable_bias


class Term(NamedTuple):
    """One line of the working."""

    cell: Cell
    observed: int
    expected: float
    contribution: float


class PearsonTest:
    """Compares how often each value fell with a hypothesis that can give them all."""

    def __init__(self, tally: Counter[int], hypothesis: Hypothesis) -> None:
        self.hypothesis, self._tally = hypothesis, tally
        self.trials = trials = tally.total()
        cells, whole = hypothesis.cells(trials), hypothesis.whole
        starts, observed = [cell.low for cell in cells], [0] * len(cells)
        for value, count in tally.items():
            observed[bisect_right(starts, value) - 1] += count
        # In whole numbers to the last step, so that nothing cancels however many trials there are.
        squares: Counter[int] = Counter()
        self.terms = []
        for cell, count in zip(cells, observed, strict=True):
            share = trials * cell.weight
            square = (count * whole - share) ** 2
            squares[share * whole] += square
            self.terms.append(Term(cell, count, share / whole, square / (share * whole)))
        self.chi_square = math.fsum(square / divisor for divisor, square in squares.items())
        self.df = len(cells) - 1
        self.p_value = chi_square_p_value(self.chi_square, self.df)

    @property
    def is_enough(self) -> bool:
        return self.trials >= self.hypothesis.fewest_trials

    @property
    def pooled(self) -> list[Cell]:
        return [term.cell for term in self.terms if term.cell.low != term.cell.high]

    @property
    def rarest_chance(self) -> float:
        return min(term.cell.weight for term in self.terms) / self.hypothesis.whole

    def counts(self) -> tuple[int, ...]:
        """Return the count of each listed value. The last takes in any above it."""
        counts = [self._tally[value] for value in self.hypothesis.values[:-1]]
        return (*counts, self.trials - sum(counts))

    def detectable_bias(self, alpha: float) -> float:
        return detectable_bias(self.trials, self.rarest_chance, self.df, alpha)

    def bands(self, alpha: float) -> list[tuple[int, int]]:
        """Return for each cell the counts that chance keeps all within, but for `alpha`."""
        whole, cells = self.hypothesis.whole, len(self.terms)
        return [
            cell_band(self.trials, term.cell.weight / whole, alpha / cells) for term in self.terms
        ]

    def working(self) -> Rows:
        names = ["face"] if self.hypothesis.sides else ["total", "up_to"]
        columns = dict.fromkeys([*names, "observed"], int) | dict.fromkeys(Term._fields[2:], float)
        lines = ((*cell[: len(names)], *figures) for cell, *figures in self.terms)
        return Rows((dict(zip(columns, line, strict=True)) for line in lines), columns)
