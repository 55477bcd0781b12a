"""Plain HTML for notebook output. It needs no script or style sheet, and escapes all text."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from html import escape

_MOST_NOTES = 12
_LONGEST_CELL = 80
_LONGEST_FRACTION = 24
# Text inherits the page's colour, so that output reads in a light or a dark theme.
_CELL = "padding:3px 10px;border-bottom:1px solid rgba(128,128,128,.3);white-space:nowrap"


def panel(*parts: str) -> str:
    """Wrap pieces of HTML as one output."""
    # The classes keep MathJax from reading a user's dollar signs as formulas.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" '
        'style="font:14px/1.45 system-ui,sans-serif;max-width:100%;overflow-x:auto">'
        f"{''.join(parts)}</div>"
    )


def heading(text: str) -> str:
    """Return a line that leads an output."""
    return f'<div style="font-size:17px;font-weight:600;margin:4px 0">{escape(text)}</div>'


def notes(lines: Sequence[str]) -> str:
    """Return small print, one line each."""
    more = len(lines) - _MOST_NOTES
    listed = [*lines[:_MOST_NOTES], *([f"… and {more:,} more, in .notes"] if more > 0 else [])]
    return "".join(f'<div style="opacity:.8;margin:3px 0">{escape(line)}</div>' for line in listed)


def side_by_side(parts: Iterable[str]) -> str:
    """Return pictures in a row, which wraps where the page is narrow."""
    style = "display:flex;flex-wrap:wrap;align-items:start;gap:8px 24px"
    return f'<div style="{style}">{"".join(parts)}</div>'


def folded(summary: str, content: str, *, is_open: bool = False) -> str:
    """Return HTML under a line that opens and closes it."""
    opening = '<details open="">' if is_open else "<details>"
    return (
        f'{opening}<summary style="cursor:pointer">{escape(summary)}</summary>{content}</details>'
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object] | None]) -> str:
    """Return a table. A row of None stands for rows that are skipped."""
    head = "".join(
        f'<th scope="col" style="{_CELL};text-align:left">{escape(name)}</th>' for name in header
    )
    body = "".join(f"<tr>{''.join(map(_cell, row or ['…'] * len(header)))}</tr>" for row in rows)
    return (
        '<table style="border-collapse:collapse;margin:6px 0;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def percent(chance: float | Fraction) -> str:
    """Write a chance to one decimal, never rounding it to impossible or certain."""
    if chance in {0, 1}:
        return f"{float(chance):.0%}"
    if chance < 0.0005:
        return "<0.1%"
    # Halves go up, as a class expects: 1/400 is 0.3%. The float's shortest text keeps them halves.
    rounded = Decimal(str(float(chance))).quantize(Decimal("0.001"), ROUND_HALF_UP)
    return ">99.9%" if rounded == 1 else f"{rounded:.1%}"


def is_short(denominator: int) -> bool:
    """Tell whether fractions over this number can be read."""
    return 0 < denominator < 10 ** (_LONGEST_FRACTION // 2)


def fraction(chance: Fraction, *, over: int | None = None, is_exact: bool = True) -> str:
    """Write a chance as a fraction if that is short enough to read, or else as a marked decimal.

    It is in its lowest terms, unless it can be written `over` a number of equally likely ways.
    """
    if is_exact and over and over > 1 and is_short(over) and over % chance.denominator == 0:
        return f"{chance * over}/{over}"
    if is_exact and is_short(chance.denominator):
        return str(chance)
    if 1 > chance > 0.999999:
        return f"≈ 1 − {_decimal(1 - chance)}"
    return f"≈ {_decimal(chance)}"


def exact_text(chance: Fraction) -> str:
    """Write a fraction in full. Decimal has no cap on digits, as int has."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def _decimal(chance: Fraction) -> str:
    return f"{Decimal(chance.numerator) / Decimal(chance.denominator):.6g}"


def _cell(value: object) -> str:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    text = "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
    if len(text) > _LONGEST_CELL:
        text = f"{text[:_LONGEST_CELL]}…"
    return f'<td style="{_CELL};text-align:{"right" if is_number else "left"}">{escape(text)}</td>'
