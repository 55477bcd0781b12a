"""How a comparison shows in a notebook."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wilddie_widget.results import Row, Rows, markup, svg
from wilddie_widget.results.drawing import Drawable, Drawing
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.call import settings_from_text

from .charts import distributions, with_settings

MOST_LINES = 8
_MOST_POINTS = 200
_MOST_TABLE_COLUMNS = 20

_Lines = dict[tuple[str, str], dict[Any, float]]
"""The chance at each step across the chart, by variant and by what else sets a line apart."""


class Shape(NamedTuple):
    """The distribution of one row's total."""

    shares: Mapping[int, float]
    mean: float
    variance: float


class _Picture(NamedTuple):
    """A chart, the table of its figures, and what there is to know about them."""

    chart: Drawing
    table: str
    note: str


class Comparison(Drawable, Rows):
    """Rows that draw as lines of success, and with no difficulty as distributions."""

    title = ""  # names any policy and declarations, which no column shows
    are_goals = False
    is_exact = True
    _shapes: Mapping[tuple[str, str], Shape] = {}

    def _figure(self) -> str:
        return markup.heading(self.title) if self.title else ""

    def _repr_html_(self) -> str:
        if not (pictures := self._pictures()):
            return super()._repr_html_()
        parts = [chart.html() + table + markup.notes([note]) for chart, table, note in pictures]
        return markup.panel(self._figure(), *parts)

    def _handout(self) -> tuple[str, Sequence[Drawing]]:
        if not (pictures := self._pictures()):
            return "Compare several checks, or several difficulties.", []
        title = ". ".join(filter(None, [self.title, *(each.chart.label for each in pictures)]))
        return title, [each.chart for each in pictures]

    def _pictures(self) -> list[_Picture]:
        return [*filter(None, [self._successes(), self._distributions()])]

    def _successes(self) -> _Picture | None:
        rows = [row for row in self if row.get("p_success") is not None]
        if "against" in self.columns:
            rows = [row | {"difficulty": row["against"] or str(row["difficulty"])} for row in rows]
        values = {key: list({row[key]: 0 for row in rows}) for key in ("check", "difficulty")}
        across, other = sorted(values, key=lambda key: -len(values[key]))
        if not 1 < len(values[across]) <= _MOST_POINTS or None in values[across]:
            return None
        steps = values[across] if isinstance(values[across][0], str) else sorted(values[across])

        lines: _Lines = defaultdict(dict)
        for row in rows:
            detail = f", {other} {row[other]}" if len(values[other]) > 1 else ""
            lines[_rule_name(row), detail][row[across]] = row["p_success"]
        shown = dict(islice(lines.items(), MOST_LINES))
        corner = "goal" if self.are_goals else across
        label = corner
        if len(values[other]) == 1 and values[other] != [None]:
            label += f", at {other} {values[other][0]}"
        chances = "Exact chances" if self.is_exact else "≈ Chances within 1e-12 of the truth"
        note = f"{chances}, rounded here. The list has all {len(self):,} rows."
        if len(shown) < len(lines):
            note += f" These are the first {len(shown)} of {len(lines)} lines."
        return _Picture(_chart(shown, steps, label), _table(shown, steps, corner), note)

    def _distributions(self) -> _Picture | None:
        rows = {shape_key(row): row for row in self if shape_key(row) in self._shapes}
        if not rows:
            return None
        has_one_rule = len({rule for rule, _ in rows}) == 1
        names = [check if has_one_rule else f"{check} in {rule}" for rule, check in rows]
        shapes = dict(zip(names, map(self._shapes.__getitem__, rows), strict=True))
        headings = ["total of", "mean", "standard deviation", "variance"]
        cells = [
            [
                name,
                *(number_text(n, "z,.2f") for n in (each.mean, each.variance**0.5, each.variance)),
            ]
            for name, each in shapes.items()
        ]
        note = "Exact distributions, with their figures rounded."
        if len(rows) < len(self):
            note += f" These are {len(rows)} of the {len(self):,} rows."
        if any(row["p_success"] is None for row in rows.values()):
            note += " For chances of success, give difficulties."
        else:
            headings.append("success")
            for line, row in zip(cells, rows.values(), strict=True):
                line.append(markup.percent(row["p_success"]))
        title = f"Totals in {next(iter(rows))[0]}" if has_one_rule else "Totals"
        chart = distributions({name: each.shares for name, each in shapes.items()}, title)
        return _Picture(chart, markup.table(headings, cells), note)


def shape_key(row: Row) -> tuple[str, str]:
    return _rule_name(row), row["check"]


def _rule_name(row: Row) -> str:
    return with_settings(row["variant"], settings_from_text(row["variant_options"]))


def _chart(lines: _Lines, steps: list[Any], label: str) -> Drawing:
    names = steps if isinstance(steps[0], str) else []
    place = {step: number if names else step for number, step in enumerate(steps)}
    span = place[steps[0]], place[steps[-1]]
    plot = svg.Plot(span, (0, 1), label, "chance of success", x_names=names)
    # Dashes tell the variants apart. Colour does too, unless it has to pair up their lines.
    variants, details = ([*dict.fromkeys(part)] for part in zip(*lines, strict=True))
    marks, legend = [], []
    for (variant, detail), line in lines.items():
        nth = variants.index(variant)
        style = svg.Style(details.index(detail) if detail else nth, nth)
        if len(variants) == 1:
            style = svg.Style(style.nth_colour, style.nth_colour)
        name = variant + detail
        points = [(place[x], p, f"{name}, {x}: {markup.percent(p)}") for x, p in line.items()]
        marks.append(plot.line(sorted(points), style))
        legend.append((name, style))
    return plot.draw(marks, f"Success by {label}", legend)


def _table(lines: _Lines, steps: list[Any], corner: str) -> str:
    some = steps[:: math.ceil(len(steps) / _MOST_TABLE_COLUMNS)]
    rows = [
        ["".join(name), *(markup.percent(line[step]) if step in line else "" for step in some)]
        for name, line in lines.items()
    ]
    return markup.table([corner, *map(str, some)], rows)
