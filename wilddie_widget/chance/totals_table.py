"""A table of totals, with counts over a common denominator."""

import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from wilddie_widget.results import markup
from wilddie_widget.results.wording import number_text

from .charts import round_step, visible_totals
from .figures import Figures

HEADINGS = ("chance", "as a fraction", "at least", "as a fraction")
_MOST_ROWS = 60


class TotalsRow(NamedTuple):
    """One total or several, in words: their chance, and that of the lowest of them or more."""

    totals: str
    percent: str
    fraction: str
    at_least_percent: str
    at_least_fraction: str


def totals_table(figures: Figures) -> list[TotalsRow]:
    """List every total. If they are many, or endless, the first row and the last hold the rare."""
    if not figures.listed:
        return []
    low, high = min(figures.by_total), max(figures.by_total)
    span = range(low, high + 1)
    if figures.tail or len(figures.by_total) > _MOST_ROWS:
        seen = visible_totals({total: w / figures.whole for total, w in figures.listed.items()})
        step = round_step(seen[-1] - seen[0] + 1, _MOST_ROWS)
        span = range(seen[0] - seen[0] % step, seen[-1] + 1, step)
    weights: Counter[int] = Counter()
    for total, weight in figures.by_total.items():
        weights[max(span[0], min(total - total % span.step, span[-1]))] += weight

    chances = [Fraction(weight, figures.whole) for weight in weights.values()]
    reaching = [*accumulate(reversed(chances))][::-1]
    ways = figures.whole
    if figures.spread.listing or not markup.is_short(ways):
        ways = math.lcm(*(chance.denominator for chance in chances))

    def words(chance: Fraction) -> tuple[str, str]:
        exactly = markup.fraction(chance, over=ways, is_exact=figures.spread.is_exact)
        return markup.percent(chance), exactly

    return [
        TotalsRow(_label(start, span, low, high), *words(chance), *words(at_least))
        for start, chance, at_least in zip(weights, chances, reaching, strict=True)
    ]


def _label(start: int, span: range, low: int, high: int) -> str:
    end = start + span.step - 1
    first, last = number_text(max(start, low), ","), number_text(min(end, high), ",")
    if start == span[-1] and high > end:
        return f"{first} or more"
    if start == span[0] and low < start:
        return f"{last} or less"
    return first if first == last else f"{first} to {last}"
