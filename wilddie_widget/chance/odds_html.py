"""How odds show in a notebook, and in a handout."""

import math
from collections.abc import Sequence

from wilddie_widget.results import markup
from wilddie_widget.results.drawing import Drawing, caption
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES

from . import charts
from .figures import Figures
from .grid import grid_of
from .grid_chart import grid_chart
from .spread import inexact_notes
from .subject import Subject
from .totals_table import HEADINGS, totals_table

_MOST_ROWS_UNFOLDED = 16


def headline(subject: Subject, figures: Figures) -> str:
    chance, about = figures.p_success, "" if figures.spread.is_exact else "≈ "
    if chance is None:
        return subject.title
    return f"{subject.title}: {about}{markup.percent(chance)} to succeed"


def handout(subject: Subject, figures: Figures) -> tuple[str, Sequence[Drawing]]:
    drawings = _drawings(subject, figures)
    return _heading(subject, figures), drawings and [*drawings, caption(_spread(subject, figures))]


def page(subject: Subject, figures: Figures) -> str:
    is_exact = figures.spread.is_exact
    named = [
        [kind, name, markup.percent(chance), markup.fraction(chance, is_exact=is_exact)]
        for kind in ("outcome", "event", "effect")
        for name, chance in figures.shares(kind).items()
        if name != PLAIN_OUTCOMES[None] or chance < 1
    ]
    totals = totals_table(figures)
    return markup.panel(
        markup.heading(_heading(subject, figures)),
        markup.side_by_side(drawing.html() for drawing in _drawings(subject, figures)),
        markup.notes([_spread(subject, figures)]),
        markup.table(["", "", "chance", "as a fraction"], named) if named else "",
        markup.folded(
            "Table of totals",
            markup.table([subject.measure, *HEADINGS], totals),
            is_open=len(totals) <= _MOST_ROWS_UNFOLDED,
        ),
    )


def _heading(subject: Subject, figures: Figures) -> str:
    words = headline(subject, figures)
    return words[0].upper() + words[1:] if subject.is_sum else words


def _drawings(subject: Subject, figures: Figures) -> list[Drawing]:
    bars = [(total, ending.success, w / figures.whole) for total, ending, w in figures.cells()]
    if not bars:
        return []
    if subject.is_sum:
        curve = None if subject.conditions else (figures.mean, math.sqrt(figures.variance))
        return [charts.histogram(bars, None, "chance", subject.title, subject.measure, curve)]
    drawings = [charts.histogram(bars, subject.difficulty, "chance", subject.title)]
    if subject.call and (grid := grid_of(subject.call)) and len(grid.dice) > 1:
        drawings.append(grid_chart(grid))
    return drawings


def _spread(subject: Subject, figures: Figures) -> str:
    mean, variance = number_text(figures.mean, "z,.2f"), figures.variance
    words = (
        f"Mean{' total' * (not subject.is_sum)} {mean}, standard deviation {variance**0.5:,.2f}, "
        f"variance {variance:,.2f}, all rounded."
    )
    if figures.shares("victory_points"):
        words += f" Mean victory points {figures.expected('victory_points'):.3f}."
    if figures.is_rough:
        words += (
            f" These are only rough: a share of {markup.fraction(figures.tail)} has a total "
            f"of {figures.end} or more, and listing those would take too long."
        )
    return " ".join([words, *inexact_notes(figures.spread)])
