"""The grid of two dice, drawn."""

from collections import Counter
from html import escape

from wilddie_widget.results import svg
from wilddie_widget.results.drawing import Drawing, caption, stacked, text
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.playing import Played

from .grid import Grid, cell_number

_EDGE = 44
_LARGEST_CELL, _LONGEST_SIDE = 34, 380


def grid_chart(grid: Grid) -> Drawing:
    """Draw a square for each pair of faces. Successes are solid, as in the chart of totals."""
    down, across = grid.dice
    cell = min(_LARGEST_CELL, _LONGEST_SIDE / max(down.sides, across.sides))
    size = min(14, round(cell * 0.58))
    bottom = _EDGE + cell * down.sides

    def middle(face: float) -> float:
        return _EDGE + (face - 0.5) * cell

    upright = text(-middle((down.sides + 1) / 2), 12, down.name)
    marks = [
        text(middle((across.sides + 1) / 2), 16, across.name),
        f'<g transform="rotate(-90)">{upright}</g>',
        *(text(middle(n), _EDGE - 7, str(n), size=size) for n in range(1, across.sides + 1)),
        *(text(_EDGE - 13, middle(n) + 4, str(n), size=size) for n in range(1, down.sides + 1)),
        *(
            _square(middle(faces[1]), middle(faces[0]), cell - 2, size, faces, played)
            for faces, played in grid.cells.items()
        ),
    ]
    squares = Drawing("", bottom + 4, "".join(marks))
    return stacked(f"All {len(grid.cells)} pairs", squares, caption(_key(grid)))


def _square(
    x: float, y: float, side: float, size: int, faces: tuple[int, ...], played: Played | None
) -> str:
    wins = bool(played and played.result.success)
    number = number_text(cell_number(played)) if played else "…"
    outcome = played.result.outcome if played else "goes on"
    label = text(x, y + size * 0.36, number, size=size - 2 * (len(number) > 2))
    return (
        f"<g><title>{faces[0]} and {faces[1]}: {escape(outcome)}</title>"
        f'<rect x="{x - side / 2:.1f}" y="{y - side / 2:.1f}" width="{side:.1f}" '
        f'height="{side:.1f}" rx="3" fill="{svg.COLOURS[0] if played else svg.COLOURS[4]}" '
        f'opacity="{1 if wins else 0.2}"/>'
        + (label.replace('"currentColor"', '"#fff"') if wins else label)
        + "</g>"
    )


def _key(grid: Grid) -> str:
    settled = [played.result for played in grid.cells.values() if played]
    verdicts = Counter(result.success for result in settled)
    words = f"{len(grid.cells)} equally likely pairs, each with its "
    words += "victory points." if grid.has_points else "total."
    if verdicts.keys() - {None}:
        words += f" Successes are solid: {verdicts[True]}."
    if unsettled := len(grid.cells) - len(settled):
        words += f" Those with dots go on to another die or a card: {unsettled}."
    return words
