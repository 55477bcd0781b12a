"""How a comparison shows in a notebook."""

import math
from collections import defaultdict
from itertools import islice
from typing import Any

from wilddie_widget.results import Rows, markup, svg
from wilddie_widget.rules.call import settings_from_text

from .pictures import with_settings

_MOST_LINES = 8
_MOST_POINTS = 200
_MOST_TABLE_COLUMNS = 12

_Lines = dict[str, dict[Any, float]]


class Comparison(Rows):
    """Rows that draw as lines of success, across the checks or across the difficulties."""

    def _repr_html_(self) -> str:
        rows = [row for row in self if row.get("p_success") is not None]
        values = {key: list({row[key]: 0 for row in rows}) for key in ("check", "difficulty")}
        across, other = sorted(values, key=lambda key: -len(values[key]))
        steps = values[across] if across == "check" else sorted(values[across], key=int)
        if not 1 < len(steps) <= _MOST_POINTS:
            return super()._repr_html_()

        lines: _Lines = defaultdict(dict)
        for row in rows:
            name = with_settings(row["variant"], settings_from_text(row["variant_options"]))
            name += f", {other} {row[other]}" if len(values[other]) > 1 else ""
            lines[name][row[across]] = row["p_success"]
        shown = dict(islice(lines.items(), _MOST_LINES))
        only = values[other][0] if len(values[other]) == 1 else None
        label = across if only is None else f"{across}, at {other} {only}"
        note = f"{len(self):,} rows of exact chances, rounded here."
        if len(shown) < len(lines):
            note += f" These are the first {len(shown)} of {len(lines)} lines."
        parts = _chart(shown, steps, label), _table(shown, steps, across), markup.notes([note])
        return markup.panel(*parts)


def _chart(lines: _Lines, steps: list[Any], label: str) -> str:
    names = steps if isinstance(steps[0], str) else []
    place = {step: number if names else step for number, step in enumerate(steps)}
    span = place[steps[0]], place[steps[-1]]
    plot = svg.Plot(span, (0, 1), label, "chance of success", x_names=names)
    marks = [
        plot.line(
            sorted((place[x], p, f"{name}, {x}: {markup.percent(p)}") for x, p in line.items()), n
        )
        for n, (name, line) in enumerate(lines.items())
    ]
    return plot.draw(marks, f"Success by {label}", list(lines))


def _table(lines: _Lines, steps: list[Any], corner: str) -> str:
    some = steps[:: math.ceil(len(steps) / _MOST_TABLE_COLUMNS)]
    rows = [
        [name, *(markup.percent(line[step]) if step in line else "" for step in some)]
        for name, line in lines.items()
    ]
    return markup.table([corner, *map(str, some)], rows)
