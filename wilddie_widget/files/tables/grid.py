"""A table as its readers see it: headings, and numbered lines of text."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import keyword
from wilddie_widget.limits import MAX_COLUMNS

HeaderScore: TypeAlias = Callable[[Sequence[str]], int]
"""How much a row looks like the headings that a reader wants; 0 for not at all."""

HEADER_SEARCH_LINES = 100
_MAX_HEADING_LENGTH = 200
_MAX_TITLE_CELLS = 2


class Line(NamedTuple):
    """One row, numbered as the user's editor shows it. `padding` cells were added to its end."""

    number: int
    cells: Sequence[str]
    fault: str = ""
    padding: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.fault or any(map(str.strip, self.cells)))

    @property
    def text(self) -> str:
        return " ".join(filter(str.strip, self.cells))


@dataclass
class Grid:
    """One sheet or file.

    Under headings, `open_grids` gives no empty row, and none shorter than the headings. Where none
    were found, `headings` is empty and `lines` holds every line, for readers of free text.
    """

    headings: Sequence[str]
    lines: Iterator[Line]
    sheet: str = ""
    unit: str = "line"
    is_delimited: bool = False
    notes: list[str] = field(default_factory=list)
    unsaved_formulas: list[str] = field(default_factory=list)
    encoding_note: str = ""

    def losses(self) -> list[str]:
        """Say what was passed over, in the lines that have been read so far."""
        if not self.unsaved_formulas:
            return self.notes
        formulas = (
            f"Sheet {shown(self.sheet)} has formulas without a saved value, which were read as "
            f"empty: {shown(' '.join(self.unsaved_formulas))}. Open the file in a spreadsheet "
            "program and save it."
        )
        return [*self.notes, formulas]

    def place(self, number: int) -> str:
        if self.sheet:
            return f"Sheet {shown(self.sheet)}, {self.unit} {number}"
        return f"{self.unit.capitalize()} {number}"

    def peek(self) -> list[Line]:
        """Give the first lines, without using them up."""
        head = list(itertools.islice(self.lines, HEADER_SEARCH_LINES))
        self.lines = itertools.chain(head, self.lines)
        return head

    def is_empty(self) -> bool:
        """Tell whether there is nothing at all, using up only the empty lines at the top."""
        self.lines = itertools.dropwhile(lambda line: line.is_empty, self.lines)
        return not (self.headings or self.peek())

    def column(self, names: Iterable[str]) -> int | None:
        """Find the column under the first of these headings that is present."""
        present = [keyword(heading) for heading in self.headings]
        for name in names:
            if present.count(name) > 1:
                heading = self.headings[present.index(name)]
                raise WildDieError(f"Two columns are headed {shown(heading)}. Rename one.")
            if name in present:
                return present.index(name)
        return None

    def start_below(self, header: Line) -> None:
        """Take this line as the headings, passing over the titles above it."""
        for line in self.lines:
            if line.number >= header.number:
                break
            if sum(1 for cell in line.cells if cell.strip()) > _MAX_TITLE_CELLS:
                self.notes.append(f"{self.place(line.number)} is above the headings: not used.")
        self.headings = list(header.cells)
        while not self.headings[-1].strip():
            self.headings.pop()


def find_header(lines: Iterable[Line], score: HeaderScore) -> tuple[int, Line] | None:
    """Find the first row that looks like headings, unless the next does more so."""
    best: tuple[int, Line] | None = None
    for line in itertools.islice(lines, HEADER_SEARCH_LINES):
        if line.is_empty:
            continue
        points = score(line.cells) if _could_be_headings(line.cells) else 0
        if best and points <= best[0]:
            break
        if points:
            best = points, line
    return best


def grid_of(lines: Iterator[Line], score: HeaderScore, *, sheet: str = "", unit: str) -> Grid:
    """Make a grid of rows that are already split into cells."""
    grid = Grid((), lines, sheet, unit)
    if found := find_header(grid.peek(), score):
        grid.start_below(found[1])
    return grid


def _could_be_headings(cells: Sequence[str]) -> bool:
    return not any(cells[MAX_COLUMNS:]) and max(map(len, cells)) <= _MAX_HEADING_LENGTH


def filled(lines: Iterator[Line], width: int) -> Iterator[Line]:
    """Skip empty lines, and pad short ones to `width`."""
    for line in lines:
        if line.is_empty:
            continue
        missing = width - len(line.cells)
        if missing > 0:
            yield Line(line.number, [*line.cells, *[""] * missing], line.fault, missing)
        else:
            yield line
