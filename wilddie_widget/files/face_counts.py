"""Throws of single dice, for a test of fairness: a list of faces, or a table of counts."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.party.vocabulary import NAME_HEADINGS, TOTALS

from .cells import Memo, cell_number, is_blank, is_number, keyword, keywords, plain, tidy
from .logs import headings as log_headings
from .tables import LOG_FILE, FileSource, Grid, Line, is_sqlite, open_grids

_FACE_HEADINGS = keywords("face, faces, side, result, value, rolled, roll, throw, throws, number")
_COUNT_HEADINGS = keywords("count, counts, frequency, times, tally, observed, n, throws")
_DIE_HEADINGS = keywords("sides, die type, dice type, die, type, dice")
_SIGNS_OF_A_LOG = frozenset(keywords("total, total value, variant, difficulty, goal, skill, check"))
_DIE = re.compile(r"(?:^|\s)1?[dw] ?([1-9][0-9]{0,2})(?![\w+-])", re.IGNORECASE)
_AROUND_A_FACE = re.compile(r"^(?:face|side)[ _]?|'?s$", re.IGNORECASE)
_LISTED_WORD = re.compile(r'[^\s,;|"\[\]]+')
_FEWEST_SIDES = 4

_Throws: TypeAlias = tuple[int | None, str, int, int]
"""Sides, character, face, and how often it fell."""


@dataclass(frozen=True)
class FaceCounts:
    """How often each face of one kind of die fell. `sides` is None if the file does not say.

    `is_counted` means that a count was given for each face, and not a list of throws.
    """

    sides: int | None
    counts: dict[int, int]
    character: str = ""
    is_counted: bool = field(default=False, compare=False)


class ThrownFaces(list[FaceCounts]):
    """The dice in a file, with `notes` on how it was read."""

    def __init__(self, dice: Iterable[FaceCounts], notes: list[str]) -> None:
        super().__init__(dice)
        self.notes = notes


def read_throws(source: FileSource) -> ThrownFaces | None:
    """Read a list of faces or a table of counts. For a log or a campaign, give None."""
    if is_sqlite(source):
        return None
    counts: dict[tuple[int | None, str], Counter[int]] = defaultdict(Counter)
    is_counted = True
    notes: list[str] = []
    with open_grids(source, LOG_FILE, _header_score) as grids:
        for grid in grids:
            if _is_log(grid.headings):
                return None
            is_counted &= _has_counts(grid)
            for sides, character, face, count in _throws(grid):
                counts[sides, character][face] += count
            notes += filter(None, [grid.encoding_note, *grid.losses()])
    if not counts:
        raise WildDieError(
            "Found no throws. Give one face a line, a table of counts headed 1, 2, 3, ..., "
            "or a log with a Total column."
        )
    dice = [
        FaceCounts(sides, dict(sorted(c.items())), who, is_counted)
        for (sides, who), c in counts.items()
    ]
    return ThrownFaces(dice, notes)


def _header_score(cells: Sequence[str]) -> int:
    words = [keyword(cell) for cell in cells]
    if _is_log(cells):
        return len(words)
    if _face_columns(cells):
        # Bare numbers may just as well be the first throws of a list.
        return 0 if all(map(is_number, cells)) else 3
    if any(map(is_number, cells)):
        return 0
    dice = sum(bool(_DIE.fullmatch(word)) for word in words)
    if not dice and not any(word in _FACE_HEADINGS for word in words):
        return 0
    return dice + sum(word in _FACE_HEADINGS + _COUNT_HEADINGS + _DIE_HEADINGS for word in words)


def _is_log(cells: Sequence[str]) -> bool:
    words = set(map(keyword, cells))
    if "face" in words or _face_columns(cells) or not log_headings.header_score(cells):
        return False
    return bool(words & (_SIGNS_OF_A_LOG | set(log_headings.HEADINGS["code"])))


def _has_counts(grid: Grid) -> bool:
    return grid.column(_COUNT_HEADINGS) not in (None, grid.column(_FACE_HEADINGS))


def _face_columns(headings: Sequence[str]) -> dict[int, int]:
    """Map columns to faces, if the headings number them from 1 with none missing."""
    faces = {}
    for index, cell in enumerate(headings):
        with suppress(WildDieError):
            faces[index] = cell_number(_AROUND_A_FACE.sub("", plain(cell)))
    is_complete = len(faces) > 1 and sorted(faces.values()) == list(range(1, len(faces) + 1))
    return faces if is_complete else {}


def _throws(grid: Grid) -> Iterator[_Throws]:
    if not grid.headings:
        yield from _listed_faces(grid)
        return
    layout = _Layout(grid)
    for line in grid.lines:
        is_remark = line.text.startswith("#") or not TOTALS.isdisjoint(map(keyword, line.cells))
        if is_remark or line.cells == grid.headings:
            continue
        try:
            yield from layout.throws(line)
        except WildDieError as error:
            raise WildDieError(f"{grid.place(line.number)}: {error}.") from None


class _Layout:
    """Which columns of a table hold the faces, their counts, the die and the thrower."""

    def __init__(self, grid: Grid) -> None:
        self._faces_across = _face_columns(grid.headings)
        self._dice_across = {
            index: int(found[1])
            for index, heading in enumerate(grid.headings)
            if (found := _DIE.search(keyword(heading)))
        }
        self._face = grid.column(_FACE_HEADINGS)
        self._count = grid.column(_COUNT_HEADINGS) if _has_counts(grid) else None
        self._die = grid.column(_DIE_HEADINGS)
        self._character = grid.column(NAME_HEADINGS)
        self._width = len(grid.headings)
        self._numbers, self._names = Memo(cell_number), Memo(tidy)

    def throws(self, line: Line) -> Iterator[_Throws]:
        cells = line.cells
        if line.fault or not all(map(is_blank, cells[self._width :])):
            raise WildDieError(line.fault or "it has more cells than there are headings")
        character = "" if self._character is None else self._names[cells[self._character]]
        for sides, face, count in self._entries(cells):
            if not 1 <= face <= (sides or face):
                if count == 0:
                    continue
                raise WildDieError(f"{f'a d{sides}' if sides else 'a die'} has no face {face}")
            if count < 0:
                raise WildDieError(f"a count cannot be negative, as {count} is")
            yield sides, character, face, count

    def _entries(self, cells: Sequence[str]) -> list[tuple[int | None, int, int]]:
        sides = None if self._die is None else _sides(cells[self._die])
        if self._faces_across:
            counts = self._filled(cells, self._faces_across)
            label = _DIE.search(plain(cells[0]))
            sides = sides or (int(label[1]) if label else max(dict(counts), default=None))
            if counts and (gap := set(range(1, (sides or 0) + 1)) - dict(counts).keys()):
                raise WildDieError(f"face {min(gap)} has no count; write 0 if it never fell")
            return [(sides, face, count) for face, count in counts]
        if self._face is None:
            return [(die, face, 1) for die, face in self._filled(cells, self._dice_across)]
        if is_blank(cells[self._face]):
            return []
        face = self._numbers[cells[self._face]]
        if self._dice_across:
            return [(die, face, count) for die, count in self._filled(cells, self._dice_across)]
        return [(sides, face, 1 if self._count is None else self._numbers[cells[self._count]])]

    def _filled(self, cells: Sequence[str], columns: dict[int, int]) -> list[tuple[int, int]]:
        return [
            (meaning, self._numbers[cells[index]])
            for index, meaning in columns.items()
            if not is_blank(cells[index])
        ]


def _sides(cell: str) -> int | None:
    if found := _DIE.search(plain(cell)):
        return int(found[1])
    return cell_number(cell) if is_number(cell) else None


def _listed_faces(grid: Grid) -> Iterator[_Throws]:
    rows = _number_rows(grid)
    head = list(itertools.islice(rows, 2))
    if len(head) == 2 and _heads_counts(head[0][1], head[1][1]):
        sides = len(head[0][1])
        for line, counts in itertools.chain(head[1:], rows):
            if len(counts) != sides or min(counts) < 0:
                raise WildDieError(f"{grid.place(line.number)}: give {sides} counts, from 0 up.")
            yield from ((sides, "", face, count) for face, count in enumerate(counts, 1))
        return
    for line, faces in itertools.chain(head, rows):
        if min(faces) < 1:
            raise WildDieError(
                f"{grid.place(line.number)} holds a face below 1. Write a d10's 0 as 10."
            )
        yield from ((None, "", face, 1) for face in faces)


def _number_rows(grid: Grid) -> Iterator[tuple[Line, list[int]]]:
    """Read bare numbers. Titles may stand above them, and # starts a remark."""
    numbers, is_title = Memo(cell_number), True
    for line in grid.lines:
        words = _LISTED_WORD.findall(tidy(line.text).partition("#")[0])
        is_title = is_title and not (words and is_number(words[0]))
        if is_title or not words:
            continue
        try:
            yield line, [numbers[word] for word in words]
        except WildDieError as error:
            raise WildDieError(
                f"{grid.place(line.number)}: {error}. Put # before a remark."
            ) from None


def _heads_counts(first: list[int], second: list[int]) -> bool:
    """Tell "1 2 3 4 5 6" above six counts from twelve throws."""
    is_numbering = len(first) >= _FEWEST_SIDES and first == list(range(1, len(second) + 1))
    return is_numbering and not set(second) <= set(first)
