"""Charts as plain SVG, which survive saving and export and take the page's text colour."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from .drawing import WIDTH, Drawing, text

# Mid tones, which stand out on white and on near-black. Dashes repeat what the colours say.
COLOURS = ("#4c6ef5", "#e8590c", "#0ca678", "#ae3ec9", "#868e96", "#d6336c", "#1098ad", "#b08900")
DASHES = ("", "7 4", "2 3", "9 3 2 3", "12 5")

HEIGHT = 250
LEFT, RIGHT, TOP, BOTTOM = 58, WIDTH - 22, 24, HEIGHT - 40
_LEGEND_LINE = 18


def ticks(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    """Return at most about `most` round numbers from `low` to `high`."""
    rough = max((high - low) / most, 1 if whole else 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def as_percent(value: float) -> str:
    """Write an axis value as a percentage."""
    return f"{value * 100:.4g}%"


def as_number(value: float) -> str:
    """Write an axis value as it is."""
    return f"{value:,.10g}".replace("-", "−")


@dataclass(frozen=True)
class Style:
    """How a line looks: the nth colour, and the nth pattern of dashes."""

    nth_colour: int
    nth_dashes: int

    @property
    def colour(self) -> str:
        return COLOURS[self.nth_colour % len(COLOURS)]

    @property
    def stroke(self) -> str:
        dashes = DASHES[self.nth_dashes % len(DASHES)] or "none"
        return f'fill="none" stroke="{self.colour}" stroke-width="2" stroke-dasharray="{dashes}"'


@dataclass(frozen=True)
class Plot:
    """Labelled axes, and marks placed on them in the data's own units."""

    x_range: tuple[float, float]
    y_range: tuple[float, float]
    x_label: str
    y_label: str
    y_format: Callable[[float], str] = as_percent
    x_names: Sequence[str] = ()

    def x(self, value: float) -> float:
        """Return where a value falls across the chart."""
        low, high = self.x_range
        return LEFT + (value - low) / (high - low or 1) * (RIGHT - LEFT)

    def y(self, value: float) -> float:
        """Return where a value falls down the chart."""
        low, high = self.y_range
        return BOTTOM - (value - low) / (high - low or 1) * (BOTTOM - TOP)

    def bar(self, x: float, span: tuple[float, float], tip: str, *, pale: bool = False) -> str:
        """Return a bar one unit wide, from the bottom to the top of `span`."""
        left, right = self.x(x - 0.42), self.x(x + 0.42)
        bottom, top = map(self.y, span)
        return (
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.2f}" '
            f'height="{bottom - top:.1f}" fill="{COLOURS[0]}" opacity="{0.35 if pale else 1}">'
            f"<title>{escape(tip)}</title></rect>"
        )

    def line(self, points: Sequence[tuple[float, float, str]], style: Style) -> str:
        """Return a line through points, each with a tip."""
        dots = "".join(
            f'<circle cx="{self.x(x):.1f}" cy="{self.y(y):.1f}" r="2.5" '
            f'fill="{style.colour}"><title>{escape(tip)}</title></circle>'
            for x, y, tip in points
        )
        return self.curve([point[:2] for point in points], style) + dots

    def curve(self, points: Sequence[tuple[float, float]], style: Style) -> str:
        """Return a bare line through points."""
        path = " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in points)
        return f'<polyline points="{path}" {style.stroke}/>'

    def divider(self, x: float, label: str) -> str:
        """Return a labelled upright line."""
        at = min(max(self.x(x), LEFT + 1), RIGHT - 1)
        anchor = "start" if at < WIDTH / 2 else "end"
        return (
            f'<path d="M{at:.1f} {TOP - 6}V{BOTTOM}" stroke="currentColor" stroke-dasharray="3 3"/>'
            + text(at, TOP - 10, label, anchor=anchor)
        )

    def draw(
        self, marks: Sequence[str], title: str, legend: Sequence[tuple[str, Style]] = ()
    ) -> Drawing:
        """Return the whole chart. `legend` names the styles of its lines."""
        height = HEIGHT + _LEGEND_LINE * len(legend)
        keys = "".join(
            f'<path d="M{LEFT} {HEIGHT + 6 + _LEGEND_LINE * n}h30" {style.stroke}/>'
            + text(LEFT + 38, HEIGHT + 10 + _LEGEND_LINE * n, name, anchor="start")
            for n, (name, style) in enumerate(legend)
        )
        return Drawing(title, height, f"{self._axes()}{''.join(marks)}{keys}")

    def _axes(self) -> str:
        grid = "".join(
            f'<path d="M{LEFT} {self.y(tick):.1f}H{RIGHT}" stroke="currentColor" opacity=".15"/>'
            + text(LEFT - 6, self.y(tick) + 4, self.y_format(tick), anchor="end")
            for tick in ticks(*self.y_range, 5)
        )
        across = "".join(
            text(self.x(tick), BOTTOM + 16, self._x_name(tick))
            for tick in ticks(*self.x_range, 12 if max(self.x_range) < 1000 else 7, whole=True)
        )
        upright = text(-(TOP + BOTTOM) / 2, 12, self.y_label)
        return (
            f"{grid}{across}{text((LEFT + RIGHT) / 2, HEIGHT - 6, self.x_label)}"
            f'<g transform="rotate(-90)">{upright}</g>'
        )

    def _x_name(self, tick: float) -> str:
        return self.x_names[round(tick)] if self.x_names else as_number(tick)
