"""A table of the totals of several dice, or of their counts. Totals may be 0 or negative."""

import re
from collections.abc import Sequence

from wilddie_widget.errors import WildDieError, shown

from .cells import is_number, keyword, keywords, plain
from .face_headings import COUNT_HEADINGS, FACE_HEADINGS, numbered_columns
from .face_tables import FaceTable, ListedDie, Throws
from .tables import Grid, Line

TOTAL_HEADINGS = (*keywords("first total, sum, sums, total, totals, total value"), *FACE_HEADINGS)

_FEWEST_ACROSS = 7  # fewer rising numbers may well be somebody's rolls
_SEVERAL_TOTALS = re.compile(r"\d\s*(?:\+|(?:-|to)\s*\d|(?:or|and) \w)|[<>≤≥]=?\s*-?\d")


def total_columns(headings: Sequence[str], totals: Sequence[int]) -> dict[int, int]:
    """Map columns to totals, if enough headings are numbers that rise."""
    columns = numbered_columns(headings)
    numbers = list(columns.values())
    is_enough = len(numbers) >= min(len(totals), _FEWEST_ACROSS)
    return columns if is_enough and numbers == sorted(set(numbers)) else {}


def header_score(cells: Sequence[str], totals: Sequence[int]) -> int:
    if total_columns(cells, totals):
        return 0 if all(map(is_number, cells)) else 3
    words = [keyword(cell) for cell in cells]
    if any(map(is_number, cells)) or not any(word in TOTAL_HEADINGS for word in words):
        return 0
    return sum(word in TOTAL_HEADINGS + COUNT_HEADINGS for word in words)


class TotalTable(FaceTable):
    """Reads totals where a `FaceTable` reads faces. Whoever has their odds must check them."""

    _VALUE_HEADINGS = TOTAL_HEADINGS

    def __init__(self, grid: Grid, by: Sequence[str], totals: Sequence[int]) -> None:
        self._totals = totals
        super().__init__(grid, None, by)
        if not self._faces_across:
            return
        for heading in grid.headings:
            if _SEVERAL_TOTALS.search(plain(heading)):
                raise WildDieError(
                    f"The column {shown(heading)} seems to count several totals. Give each its "
                    "own: rare ones are pooled for you."
                )
        highest = max(self._faces_across.values())
        absent = {n for n in totals if n <= highest} - {*self._faces_across.values()}
        lacks = [*map(str, sorted(absent)), *[f"any above {highest}"] * (highest < totals[-1])]
        if lacks:
            self.notes.append(f"Totals without a column were counted as 0: {', '.join(lacks)}.")

    def _columns_across(self) -> dict[int, int]:
        return total_columns(self._grid.headings, self._totals)

    def _can_fall(self, _die: ListedDie, _face: int) -> bool:
        return True

    def _row_of_counts(self, line: Line, die: ListedDie, counts: dict[int, int]) -> list[Throws]:
        if gap := {*self._faces_across.values()} - counts.keys():
            raise WildDieError(f"total {min(gap)} has no count; write 0 if it never came up")
        die = die._replace(place="" if self._pools else self._grid.place(line.number))
        return [(die, total, count) for total, count in counts.items()]

    def _numbers_the_throws(self, _sides: int | None) -> bool:
        return False

    def _numbers_that_are_sides(self, _asked: int | None) -> set[str]:
        return set()

    def _columns_of_dice(self) -> dict[int, int | None]:
        """Find the columns of counts beside one that lists the totals in order."""
        if self._face is None or self._count is not None:
            return {}
        for index, heading in enumerate(self._grid.headings):
            if keyword(heading) in TOTAL_HEADINGS and self._lists_the_totals(index):
                beside = self._columns_of_numbers(index)
                if beside or index != self._face:  # as in Roll, Total, where that is the count
                    self._face, self._count = index, None if beside else self._face
                return dict.fromkeys(beside)
        return {}

    def _lists_the_totals(self, index: int) -> bool:
        listed = list(map(plain, self._column(index)))
        is_enough = len(listed) >= min(len(self._totals), _FEWEST_ACROSS)
        return is_enough and listed == list(map(str, self._totals[: len(listed)]))
