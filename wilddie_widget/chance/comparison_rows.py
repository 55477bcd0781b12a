"""How a comparison shows in a notebook."""

import math
from collections import defaultdict
from itertools import islice
from typing import Any

from wilddie_widget.results import Rows, markup, svg
from wilddie_widget.rules.call import settings_from_text

from .charts import with_settings

_MOST_LINES = 8
_MOST_POINTS = 200
_MOST_TABLE_COLUMNS = 20

_Lines = dict[tuple[str, str], dict[Any, float]]
"""The chance at each step across the chart, by variant and by what else sets a line apart."""


class Comparison(Rows):
    """Rows that draw as lines of success, across the checks or across the difficulties."""

    title = ""  # names any policy and declarations, which no column shows
    are_goals = False
    is_exact = True

    def _figure(self) -> str:
        return markup.heading(self.title) if self.title else ""

    def _repr_html_(self) -> str:
        rows = [row for row in self if row.get("p_success") is not None]
        if "against" in self.columns:
            rows = [row | {"difficulty": row["against"] or str(row["difficulty"])} for row in rows]
        values = {key: list({row[key]: 0 for row in rows}) for key in ("check", "difficulty")}
        across, other = sorted(values, key=lambda key: -len(values[key]))
        if not 1 < len(values[across]) <= _MOST_POINTS or None in values[across]:
            return super()._repr_html_()
        steps = values[across] if isinstance(values[across][0], str) else sorted(values[across])

        lines: _Lines = defaultdict(dict)
        for row in rows:
            name = with_settings(row["variant"], settings_from_text(row["variant_options"]))
            detail = f", {other} {row[other]}" if len(values[other]) > 1 else ""
            lines[name, detail][row[across]] = row["p_success"]
        shown = dict(islice(lines.items(), _MOST_LINES))
        corner = "goal" if self.are_goals else across
        label = corner
        if len(values[other]) == 1 and values[other] != [None]:
            label += f", at {other} {values[other][0]}"
        chances = "Exact chances" if self.is_exact else "≈ Chances within 1e-12 of the truth"
        note = f"{chances}, rounded here. The list has all {len(self):,} rows."
        if len(shown) < len(lines):
            note += f" These are the first {len(shown)} of {len(lines)} lines."
        parts = _chart(shown, steps, label), _table(shown, steps, corner), markup.notes([note])
        return markup.panel(self._figure(), *parts)


def _chart(lines: _Lines, steps: list[Any], label: str) -> str:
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
    return plot.draw(marks, f"Success by {label}", legend).html()


def _table(lines: _Lines, steps: list[Any], corner: str) -> str:
    some = steps[:: math.ceil(len(steps) / _MOST_TABLE_COLUMNS)]
    rows = [
        ["".join(name), *(markup.percent(line[step]) if step in line else "" for step in some)]
        for name, line in lines.items()
    ]
    return markup.table([corner, *map(str, some)], rows)
