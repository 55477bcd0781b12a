"""The pictures that `luck` and `fairness` draw of themselves."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from wilddie_widget.results import svg
from wilddie_widget.results.drawing import WIDTH, Drawing, text

from .inference import face_band

_USUAL, _ALARM = svg.COLOURS[:2]
_AXIS = 'stroke="currentColor" opacity=".4"'
_LINE = 24
_TOP = 22
_LEFT, _RIGHT = 170, WIDTH - 70
_LONGEST_NAME = 22


class Score(NamedTuple):
    """One line of the luck chart."""

    name: str
    z: float
    verdict: str


def luck_chart(scores: Sequence[Score], band: float, title: str) -> Drawing:
    """Draw each z-score as a dot, over the band in which chance keeps them all."""
    reach = math.ceil(max(band + 0.3, *(abs(score.z) + 0.3 for score in scores)))
    bottom = _TOP + _LINE * len(scores)
    middle, unit = (_LEFT + _RIGHT) / 2, (_RIGHT - _LEFT) / 2 / reach
    marks = [
        _shade(middle - band * unit, middle + band * unit, _TOP, bottom),
        f'<path d="M{middle} {_TOP}V{bottom}M{_LEFT} {bottom}H{_RIGHT}" {_AXIS}/>',
        text(middle, _TOP - 7, "Shaded: fair dice keep every dot in here 95% of the time"),
        *(
            text(middle + tick * unit, bottom + 16, svg.as_number(tick))
            for tick in svg.ticks(-reach, reach, 10, whole=True)
        ),
        text(middle, bottom + 34, "← unlucky  ·  luck, in standard deviations  ·  lucky →"),
        *(
            _score_line(score, middle, middle + score.z * unit, _TOP + _LINE * (line + 0.5))
            for line, score in enumerate(scores)
        ),
    ]
    return Drawing(title, bottom + 42, "".join(marks))


def faces_chart(counts: Sequence[int], title: str) -> Drawing:
    """Draw each face's count from its fair share, over the band in which chance keeps it."""
    sides, throws = len(counts), sum(counts)
    expected = throws / sides
    fewest, most = face_band(throws, sides)
    low, high = min(fewest, *counts), max(most, *counts)
    margin = (high - low) / 12
    plot = svg.Plot(
        (0.5, sides + 0.5),
        # Under a span of five, the ticks would fall between whole throws.
        (max(low - margin, 0), max(high + margin, low + 5)),
        f"Face (shaded: a fair die keeps all at {fewest:,} to {most:,}, 95% of the time)",
        "Throws",
        y_format=svg.as_number,
    )
    bars = (
        f'<path d="M{plot.x(face):.1f} {plot.y(expected):.1f}V{plot.y(count):.1f}" '
        f'stroke="{_USUAL if fewest <= count <= most else _ALARM}" '
        f'stroke-width="{plot.x(0.84) - plot.x(0):.2f}">'
        f"<title>{face}: {count:,}, against {expected:,.1f} expected</title></path>"
        for face, count in enumerate(counts, 1)
    )
    marks = [
        _shade(svg.LEFT, svg.RIGHT, plot.y(most), plot.y(fewest)),
        text(svg.LEFT, svg.TOP - 8, title, anchor="start", size=13),
        *bars,
        f'<path d="M{svg.LEFT} {plot.y(expected):.1f}H{svg.RIGHT}" {_AXIS}/>',
    ]
    return plot.draw(marks, title)


def _shade(left: float, right: float, top: float, bottom: float) -> str:
    return (
        f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" '
        f'height="{bottom - top:.1f}" fill="currentColor" opacity=".1"/>'
    )


def _score_line(score: Score, start: float, end: float, y: float) -> str:
    name, z, verdict = score
    colour = _ALARM if verdict in {"lucky", "unlucky"} else _USUAL
    label = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return (
        f"<g><title>{escape(name)}: {z:+.2f}</title>"
        + text(_LEFT - 8, y + 4, label, anchor="end")
        + f'<path d="M{start} {y}H{end:.1f}" stroke="{colour}" stroke-width="2"/>'
        f'<circle cx="{end:.1f}" cy="{y}" r="5" stroke="{colour}" stroke-width="2" '
        f'fill="{"none" if verdict == "too_few" else colour}"/>'
        + text(_RIGHT + 8, y + 4, verdict.replace("_", " "), anchor="start")
        + "</g>"
    )
