"""A tree of cases, drawn as a class would: words above each branch, and its chance below."""

from collections.abc import Sequence
from typing import NamedTuple

from wilddie_widget.results import Row, svg
from wilddie_widget.results.drawing import WIDTH, Drawing, text, wrapped

_ROOT, _FORK = 5, 16  # where the tree starts, and the room that its branches take to part
_PRODUCT = 104  # the width of the last column
_LINE, _BELOW, _HEAD = 13, 24, 18
_WIDTH_OF_A_DIGIT = 0.68  # of the type's size, in bold
_STROKE = f'fill="none" stroke="{svg.COLOURS[0]}" stroke-width="1.6"'


class Leaf(NamedTuple):
    """How a case ends: what success `needs`, its `chance`, and the `product` along the way."""

    needs: str
    chance: str
    product: str
    term: str
    row: Row


class Branch(NamedTuple):
    """A case, which has either further `branches` or a `leaf`."""

    words: str
    chance: str
    branches: list["Branch"]
    leaf: Leaf | None = None


def tree_chart(tree: Sequence[Branch], result: str, label: str) -> Drawing:
    pen = _Pen(_depth(tree))
    root = pen.fork(tree, _ROOT)
    bottom = pen.bottom + 2
    marks = [
        f'<circle cx="{_ROOT}" cy="{root:.1f}" r="4" fill="{svg.COLOURS[0]}"/>',
        f'<g opacity=".75">{text(WIDTH, 12, "multiply along a branch", anchor="end", size=11)}</g>',
        *pen.marks,
        f'<path d="M{WIDTH - _PRODUCT} {bottom}H{WIDTH}" stroke="currentColor"/>',
        text(WIDTH, bottom + 18, f"Add them up: {result}", anchor="end", size=13, bold=True),
    ]
    return Drawing(label, bottom + 26, "".join(marks))


def _size_to_fit(fraction: str, width: float) -> int:
    return min(12, int(width / len(fraction) / _WIDTH_OF_A_DIGIT))


def _depth(branches: Sequence[Branch]) -> int:
    return 1 + max(_depth(each.branches) for each in branches) if branches else 0


class _Pen:
    """Draws leaves one under another, and each fork halfway between its branches."""

    def __init__(self, depth: int) -> None:
        self.marks: list[str] = []
        self.bottom = _HEAD
        self._need = 200 - 22 * depth  # the width of the column for success
        self._end = WIDTH - self._need - _PRODUCT
        self._column = (self._end - _ROOT) / depth

    def fork(self, branches: Sequence[Branch], x: float) -> float:
        """Draw branches that part at `x`, and return the height at which they do."""
        heights = [self._branch(each, x + _FORK) for each in branches]
        middle = (heights[0] + heights[-1]) / 2
        bend = x + _FORK / 2
        curves = "".join(f"M{x} {middle}C{bend} {middle} {x} {y} {x + _FORK} {y}" for y in heights)
        self.marks.append(f'<path d="{curves}" {_STROKE}/>')
        return middle

    def _branch(self, branch: Branch, x: float) -> float:
        end = self._end if branch.leaf else x - _FORK + self._column
        lines = wrapped(branch.words, end - x)
        if leaf := branch.leaf:
            needs = wrapped(leaf.needs, self._need - 6)
            y: float = self.bottom + _LINE * max(len(lines), len(needs)) + 4
            self.bottom = round(y) + _BELOW
            self._leaf(leaf, needs, y)
        else:
            # Its first two leaves give a fork room for this many lines of words.
            self.bottom += _LINE * max(len(lines) - 2, 0)
            y = self.fork(branch.branches, end)
        self._stretch(x, end, y, lines, branch.chance)
        return y

    def _leaf(self, leaf: Leaf, needs: list[str], y: float) -> None:
        self._stretch(self._end + 8, WIDTH - _PRODUCT, y, needs, leaf.chance, dashes="4 3")
        size = _size_to_fit(leaf.product, _PRODUCT - 6)
        self.marks += [
            f'<circle cx="{self._end}" cy="{y:.1f}" r="3" fill="{svg.COLOURS[0]}"/>',
            text(WIDTH, y + 4, leaf.product, anchor="end", size=size, bold=True),
        ]

    def _stretch(
        self, x: float, end: float, y: float, lines: list[str], chance: str, dashes: str = "none"
    ) -> None:
        self.marks += [
            f'<path d="M{x:.1f} {y:.1f}H{end:.1f}" {_STROKE} stroke-dasharray="{dashes}"/>',
            *(
                text(x, y - 5 - _LINE * n, line, anchor="start")
                for n, line in enumerate(lines[::-1])
            ),
            text(x, y + 13, chance, anchor="start", size=_size_to_fit(chance, end - x), bold=True),
        ]
