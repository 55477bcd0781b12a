"""The table of observed and expected counts, as a class would write it out."""

from collections.abc import Sequence

from wilddie_widget.results import markup
from wilddie_widget.results.drawing import Drawing

from .pearson import PearsonTest

_MOST_LINES = 40
_RULE = "1px solid rgba(128,128,128,.6)"


def beside_working(chart: Drawing, test: PearsonTest) -> str:
    """Return a chart with its table, which goes below it where the page is narrow."""
    return f'<div style="margin:12px 0">{markup.side_by_side([chart.html(), _table(test)])}</div>'


def _table(test: PearsonTest) -> str:
    lines = [
        _line(cell.label, [f"{observed:,}", f"{expected:,.2f}", f"{contribution:,.3f}"])
        for cell, observed, expected, contribution in test.terms[:_MOST_LINES]
    ]
    if (more := len(test.terms) - _MOST_LINES) > 0:
        lines.append(f'<tr><td colspan="4">… and {more:,} more, in .contributions()</td></tr>')
    headings = [test.hypothesis.value_noun, "observed", "expected", "(O − E)² / E"]
    head = "".join(_cell("th", heading, ' scope="col"') for heading in headings)
    sums = [f"{test.trials:,}", f"{test.trials:,.2f}", f"χ² = {test.chi_square:,.3f}"]
    return (
        '<table style="border-collapse:collapse;table-layout:auto;margin:0;font-size:16px;'
        'font-variant-numeric:tabular-nums">'
        f'<thead style="border-bottom:{_RULE}"><tr>{head}</tr></thead>'
        f"<tbody>{''.join(lines)}</tbody>"
        f'<tfoot style="border-top:{_RULE};font-weight:600">{_line("sum", sums)}</tfoot></table>'
    )


def _line(label: str, figures: Sequence[str]) -> str:
    cells = [_cell("th", label, ' scope="row"'), *(_cell("td", each) for each in figures)]
    return f"<tr>{''.join(cells)}</tr>"


def _cell(tag: str, text: str, scope: str = "") -> str:
    style = "padding:2px 10px;text-align:right;white-space:nowrap;line-height:1.3"
    return f'<{tag}{scope} style="{style}">{text}</{tag}>'
