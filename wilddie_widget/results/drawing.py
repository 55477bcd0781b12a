"""A finished picture: in a notebook's page, or as a file for a handout."""

import os
import re
import textwrap
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_path

WIDTH = 520
_ZOOM = 1.3  # makes the usual type 16 px, which the back of a classroom can read
_INK, _PAPER, _MARGIN = "#1a1a1a", "#fff", 14
_WIDTH_OF_A_LETTER = 0.56  # of the type's size, generously
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drawing(NamedTuple):
    """SVG marks that are `WIDTH` wide and take the page's text colour. `label` names them aloud."""

    label: str
    height: float
    marks: str

    def html(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(self.label)}" '
            f'viewBox="0 0 {WIDTH} {self.height:g}" width="{WIDTH * _ZOOM:g}" '
            f'style="max-width:100%;display:block">{self.marks}</svg>'
        )


class Drawable:
    """A result that draws itself."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture, with its title, as an SVG file that needs nothing else to open."""
        target = as_path(path)
        if target.suffix.lower() != ".svg":
            raise WildDieError(
                f"save writes SVG, so the name must end in .svg, and {shown(target.name)} does "
                "not. For a PNG, use the button under a chart in the widget.",
                field="path",
            )
        title, drawings = self._handout()
        if not drawings:
            raise WildDieError(f"There is no picture to save. {title}")
        _write(target, _document(title, drawings))

    def _handout(self) -> tuple[str, Sequence[Drawing]]:
        """Return the title, and the drawings to put under it. If there are none, say why."""
        raise NotImplementedError


def text(
    x: float, y: float, words: str, *, anchor: str = "middle", size: int = 12, bold: bool = False
) -> str:
    """Return a label."""
    weight = ' font-weight="600"' * bold
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" text-anchor="{anchor}"{weight} '
        f'fill="currentColor">{escape(words)}</text>'
    )


def wrapped(words: str, width: float, size: int = 12) -> list[str]:
    """Return the lines that some words take."""
    return textwrap.wrap(words, int(width / (size * _WIDTH_OF_A_LETTER)), break_on_hyphens=False)


def caption(words: str, *, size: int = 12, bold: bool = False) -> Drawing:
    """Return words as a drawing, to go above or below another."""
    lines, pitch = wrapped(words, WIDTH, size), size + 5
    marks = [
        text(0, size + 2 + pitch * n, line, anchor="start", size=size, bold=bold)
        for n, line in enumerate(lines)
    ]
    return Drawing(words, pitch * len(lines) + 4, "".join(marks))


def stacked(label: str, *drawings: Drawing, gap: float = 0) -> Drawing:
    """Return drawings one below another, with a `gap` after each."""
    height, marks = 0.0, ""
    for drawing in drawings:
        marks += f'<g transform="translate(0 {height:g})">{drawing.marks}</g>'
        height += drawing.height + gap
    return Drawing(label, height, marks)


def _document(title: str, drawings: Sequence[Drawing]) -> str:
    page = stacked(title, caption(title, size=14, bold=True), *drawings, gap=4)
    width, height = WIDTH + 2 * _MARGIN, page.height + 2 * _MARGIN
    # Word processors know no currentColor. Users' words are escaped, so they hold no quotes.
    inked = page.marks.replace('"currentColor"', f'"{_INK}"')
    marks = f'<g transform="translate({_MARGIN} {_MARGIN})">{inked}</g>'
    return _NOT_IN_XML.sub(
        " ",
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height:g}" '
        f'width="{width * _ZOOM:.0f}" height="{height * _ZOOM:.0f}" '
        f'font-family="Arial, Helvetica, sans-serif"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height:g}" fill="{_PAPER}"/>{marks}</svg>\n',
    )


def _write(path: Path, document: str) -> None:
    try:
        path.write_text(document, encoding="utf-8")
    except OSError as error:
        raise WildDieError(
            f"Cannot write {path}: {error.strerror}. Check its folder, or choose another name.",
            field="path",
        ) from None
