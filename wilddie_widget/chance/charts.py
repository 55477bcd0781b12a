"""The charts and captions that odds and simulations share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from statistics import NormalDist

from wilddie_widget.results import markup, svg
from wilddie_widget.results.drawing import Drawing
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.variant import deck_of, uses_cards

from .policy import Chooser

_FAINTEST_BAR = 1e-3  # of the tallest; anything lower would not cover a pixel
_EDGE = 0.7  # room for half a bar, but not for the tick of a total that cannot fall
_MOST_DOTS = 100
_POINTS_OF_A_CURVE = 120
_CURVE = svg.Style(1, 0)


def call_title(call: Call) -> str:
    if call.goal is not None:
        return f"goal {call.code}"
    return call.code if call.difficulty is None else f"{call.code} against {call.difficulty}"


def describe(call: Call, chooser: Chooser, drawn: Drawn) -> str:
    """Return what was asked about, such as "5D against 15 in d20 Wild Die (automatic=True)"."""
    what = f"{call.code} against ({call.opposition.title})" if call.opposition else call_title(call)
    settings = {**call.variant.options(), **call.declarations}
    deck = deck_of(call.variant)
    left = len(drawn.drawable(deck)) if uses_cards(call.variant) else len(deck.cards)
    parts = [
        f"{what} in {with_settings(call.variant.title, settings)}",
        f"with {left} of {len(deck.cards)} cards" if left < len(deck.cards) else "",
        chooser.words,
    ]
    return ", ".join(filter(None, parts))


def with_settings(name: str, settings: Mapping[str, object]) -> str:
    """Return a name followed by any settings in brackets."""
    listed = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    return f"{name} ({listed})" if listed else name


def visible_totals(shares: Mapping[int, float], faintest: float = _FAINTEST_BAR) -> list[int]:
    """Return, in order, the totals whose bars would show in a chart."""
    least = max(shares.values()) * faintest
    return sorted(total for total, share in shares.items() if share >= least)


def round_step(length: int, most: int) -> int:
    """Return the least of 1, 2, 5, 10 and so on that cuts a length into at most `most` parts."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= length)


def histogram(
    bars: Iterable[tuple[int, bool | None, float]],
    difficulty: int | None,
    y_label: str,
    title: str,
    measure: str = "total of the roll",
    normal: tuple[float, float] | None = None,
    spanning: Iterable[int] = (),
) -> Drawing:
    """Draw the share of each total, given by total and success. Failures are pale, and on top.

    `normal` is the mean and the standard deviation of a normal curve to draw over them. The axis
    also reaches the totals in `spanning`.
    """
    shares: defaultdict[int, float] = defaultdict(float)
    solid: defaultdict[int, float] = defaultdict(float)
    for total, success, share in bars:
        shares[total] += share
        solid[total] += 0 if success is False else share
    visible = visible_totals(shares)
    curve = _normal_curve(visible, *normal) if normal and len(visible) > 1 else []
    tallest = max([*shares.values(), *(height for _, height in curve)])
    span = [*visible, *spanning]
    x_label = measure + (" (failures are faint)" if solid != shares else "")
    plot = svg.Plot((min(span) - _EDGE, max(span) + _EDGE), (0, tallest * 1.05), x_label, y_label)
    marks = []
    for total in visible:
        tip = f"{total}: {markup.percent(shares[total])}"
        if solid[total]:
            marks.append(plot.bar(total, (0, solid[total]), tip))
        if solid[total] < shares[total]:
            marks.append(plot.bar(total, (solid[total], shares[total]), tip, pale=True))
    if difficulty is not None:
        marks.append(plot.divider(difficulty - 0.5, f"difficulty {difficulty}"))
    if not curve:
        return plot.draw(marks, f"Totals of {title}")
    key = "the normal curve of the same mean and standard deviation", _CURVE
    return plot.draw([*marks, plot.curve(curve, _CURVE)], f"Totals of {title}", [key])


def distributions(lines: Mapping[str, Mapping[int, float]], title: str) -> Drawing:
    """Draw the chance of each total as a line, for each of some names."""
    visible = {name: visible_totals(shares) for name, shares in lines.items()}
    span = min(each[0] for each in visible.values()), max(each[-1] for each in visible.values())
    tallest = max(max(shares.values()) for shares in lines.values())
    plot = svg.Plot(
        (span[0] - _EDGE, span[1] + _EDGE), (0, tallest * 1.05), "total of the roll", "chance"
    )
    marks, legend = [], []
    for nth, (name, shares) in enumerate(lines.items()):
        points = [(x, shares.get(x, 0)) for x in range(visible[name][0], visible[name][-1] + 1)]
        style = svg.Style(nth, nth)
        if span[1] - span[0] > _MOST_DOTS:
            marks.append(plot.curve(points, style))
        else:
            tips = [(x, p, f"{name}, {x}: {markup.percent(p)}") for x, p in points]
            marks.append(plot.line(tips, style))
        legend.append((name, style))
    return plot.draw(marks, title, legend)


def _normal_curve(totals: list[int], mean: float, deviation: float) -> list[tuple[float, float]]:
    # Where only every second total can occur, each has the chance of two.
    gap = math.gcd(*(total - totals[0] for total in totals))
    step = (totals[-1] - totals[0] + 2 * _EDGE) / _POINTS_OF_A_CURVE
    places = [totals[0] - _EDGE + step * n for n in range(_POINTS_OF_A_CURVE + 1)]
    return [(x, gap * NormalDist(mean, deviation).pdf(x)) for x in places]
