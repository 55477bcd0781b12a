"""Faces or totals in a file that has no headings: bare numbers, perhaps under a title."""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from wilddie_widget.errors import WildDieError

from .cells import Memo, cell_number, is_number, tidy
from .face_headings import fault_of_numbering
from .face_tables import ListedDie, Throws
from .tables import Grid, Line
from .total_tables import total_columns

_LISTED_WORD = re.compile(r'[^\s,;|"\[\]]+')
_SEPARATOR = re.compile(r"[,;|\t]")
_FEWEST_SIDES = 4


def listed_numbers(grid: Grid, totals: Sequence[int]) -> Iterator[Throws]:
    """Read faces, or totals if it is given those that can come up."""
    rows = _number_rows(grid)
    head = list(itertools.islice(rows, 2))
    if len(head) == 2 and _heads_counts(head[0], head[1][1], totals):
        values = head[0][1]
        for line, counts in itertools.chain(head[1:], rows):
            if len(counts) != len(values) or min(counts) < 0:
                raise WildDieError(
                    f"{grid.place(line.number)}: give {len(values)} counts, from 0 up."
                )
            die = ListedDie(None if totals else len(values), place=grid.place(line.number))
            yield from ((die, *entry) for entry in zip(values, counts, strict=True))
        return
    for line, faces in itertools.chain(head, rows):
        if totals and _is_a_frames_heading(line):
            continue
        if not totals and min(faces) < 1:
            raise WildDieError(
                f"{grid.place(line.number)} holds a face below 1. Write a d10's 0 as 10."
            )
        yield from ((ListedDie(None), face, 1) for face in faces)


def unread_headings(grid: Grid, totals: Sequence[int]) -> Iterator[str]:
    """Point out a title with a word or a cell for each column of a list. It may name the dice."""
    rows = [(line, words) for line in grid.peek() if (words := _listed_words(line))]
    if len(rows) > 1 and not totals and (fault := _fault_of_headings(rows[0][0], rows[1][0])):
        raise WildDieError(fault)
    for (title, above), (_, below) in itertools.pairwise(rows):
        cells = [cell for cell in _SEPARATOR.split(",".join(title.cells)) if cell.strip()]
        is_heading = not is_number(above[0]) and len(below) in {len(above), len(cells)}
        if is_heading and len(below) > 1 and is_number(below[0]):
            if totals:
                raise WildDieError("It is not clear which column holds the totals. Head it Total.")
            yield "All the columns are pooled. To test dice apart, head them as in red d6, blue d6."


def _fault_of_headings(first: Line, second: Line) -> str:
    headings, below = _cells(first), _cells(second)
    return fault_of_numbering(headings) if len(headings) == len(below) else ""


def _cells(line: Line) -> Sequence[str]:
    with suppress(csv.Error):
        if len(line.cells) == 1 and (found := _SEPARATOR.search(line.text)):
            return next(csv.reader([line.text], delimiter=found[0]))
    return line.cells


def _listed_words(line: Line) -> list[str]:
    return _LISTED_WORD.findall(tidy(line.text).partition("#")[0])


def _number_rows(grid: Grid) -> Iterator[tuple[Line, list[int]]]:
    """Read bare numbers. Titles may stand above them, and # starts a remark."""
    numbers, is_title = Memo(cell_number), True
    for line in grid.lines:
        words = _listed_words(line)
        is_title = is_title and not (words and is_number(words[0]))
        if is_title or not words:
            continue
        try:
            yield line, [numbers[word] for word in words]
        except WildDieError as error:
            raise WildDieError(
                f"{grid.place(line.number)}: {error}. Put # before a remark."
            ) from None


def _heads_counts(top: tuple[Line, list[int]], second: list[int], totals: Sequence[int]) -> bool:
    """Tell "1 2 3 4 5 6" above six counts from twelve throws."""
    line, first = top
    if totals:
        are_rising = total_columns(list(map(str, first)), totals)
        return len(first) == len(second) > 1 and bool(are_rising or _is_a_frames_heading(line))
    is_numbering = len(first) >= _FEWEST_SIDES and first == list(range(1, len(second) + 1))
    return is_numbering and not set(second) <= set(first)


def _is_a_frames_heading(line: Line) -> bool:
    return line.number == 0
