"""The headings and labels of a table of throws or of counts."""

import re
from collections.abc import Sequence
from contextlib import suppress

from wilddie_widget.errors import WildDieError

from .cells import cell_number, is_blank, keyword, keywords, plain, tidy

FACE_HEADINGS = keywords("face, faces, side, result, value, rolled, roll, throw, throws, number")
COUNT_HEADINGS = keywords("count, counts, frequency, times, tally, observed, n, len, throws")
KIND_HEADINGS = keywords("sides, die type, dice type, type")
DIE_HEADINGS = keywords("die, dice, die name, die number, die no, die id")
DIE = re.compile(r"(?:^|\s)1?[dw] ?([1-9][0-9]{0,2})(?![\w+-])", re.IGNORECASE)

_AROUND_A_FACE = re.compile(r"^(?:face|side)[ _]?|'?s$", re.IGNORECASE)
_ONE_OF_SEVERAL = re.compile(r"(?:die|dice)(?: ?\d+| \w)|\w+ die")


def face_columns(headings: Sequence[str]) -> dict[int, int]:
    """Map columns to faces, if the headings number them from 1 with none missing."""
    faces = {}
    for index, cell in enumerate(headings):
        with suppress(WildDieError):
            faces[index] = cell_number(_AROUND_A_FACE.sub("", plain(cell)))
    is_complete = len(faces) > 1 and sorted(faces.values()) == list(range(1, len(faces) + 1))
    return faces if is_complete else {}


def die_columns(headings: Sequence[str]) -> list[int]:
    """Find columns such as Die 1, Die B and Red die, if there are several."""
    found = [i for i, cell in enumerate(headings) if _ONE_OF_SEVERAL.fullmatch(keyword(cell))]
    return found if len(found) > 1 else []


def stated_sides(cell: str) -> int | None:
    found = DIE.search(plain(cell))
    return int(found[1]) if found else None


def die_name(cell: str) -> str:
    """Return what a label calls a die. "d6" alone is its kind, and no name."""
    return "" if is_blank(cell) or DIE.fullmatch(plain(cell)) else tidy(cell)
