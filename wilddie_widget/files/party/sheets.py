"""A party in a table: a row a character (wide), a row a trait (long), or a column a character."""

import itertools
from collections.abc import Iterator, Sequence

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import is_blank, is_number, keyword, tidy
from wilddie_widget.files.party.roster import Roster, starts_with_dice
from wilddie_widget.files.party.words import (
    NAME_HEADINGS,
    SECTION_WORDS,
    TOTALS,
    TRAIT_HEADINGS,
    VALUE_HEADINGS,
    is_stat,
)
from wilddie_widget.files.tables import Grid, Line

_CORNER_HEADINGS = frozenset({"", *NAME_HEADINGS, *TRAIT_HEADINGS})


def header_score(cells: Sequence[str]) -> int:
    words = [keyword(cell) for cell in cells]
    filled = [word for word in words if word]
    if len(filled) < 2 or any(map(starts_with_dice, cells)):
        return 0
    stats = sum(map(is_stat, cells))
    if any(word in NAME_HEADINGS for word in filled):
        return 2 + stats + sum(word in TRAIT_HEADINGS + VALUE_HEADINGS for word in filled)
    if not words[0] and stats:
        return 1 + stats
    names_run_across = words[0] in _CORNER_HEADINGS and not SECTION_WORDS.issuperset(filled)
    return int(names_run_across and not stats and not any(map(is_number, cells)))


def read_sheet(grid: Grid, roster: Roster) -> None:
    """Read one table, or several below each other, each under its own headings."""
    name_column = grid.column(NAME_HEADINGS)
    lines: list[Line] = []
    for line in grid.lines:
        if line.fault:
            raise WildDieError(f"{grid.place(line.number)}: {line.fault}.")
        if name_column is not None and _repeats_headings(line, grid, name_column):
            _read_table(grid, lines, roster)
            grid.headings, lines = line.cells, []
        else:
            lines.append(line)
    _read_table(grid, lines, roster)


def _repeats_headings(line: Line, grid: Grid, name_column: int) -> bool:
    return keyword(line.cells[name_column]) == keyword(grid.headings[name_column])


def _read_table(grid: Grid, lines: list[Line], roster: Roster) -> None:
    name_column = grid.column(NAME_HEADINGS)
    trait_column, value_column = grid.column(TRAIT_HEADINGS), grid.column(VALUE_HEADINGS)
    if name_column is not None and trait_column is not None and value_column is not None:
        _read_long(grid, lines, roster, name_column, trait_column, value_column)
        return
    # With no heading for them, the names are just left of the first heading.
    first = next(index for index, heading in enumerate(grid.headings) if heading.strip())
    corner = first if keyword(grid.headings[first]) in _CORNER_HEADINGS else max(first - 1, 0)
    stats_run_down = any(is_stat(line.cells[corner]) for line in lines)
    if not any(map(is_stat, grid.headings)) and (stats_run_down or name_column is None):
        _read_turned(grid, lines, roster, corner)
    else:
        _read_wide(grid, lines, roster, corner if name_column is None else name_column)


def _read_wide(grid: Grid, lines: list[Line], roster: Roster, name_column: int) -> None:
    for line in lines:
        place, name = grid.place(line.number), tidy(line.cells[name_column])
        values = list(_headed_cells(grid, line, roster, name_column))
        if keyword(name) in TOTALS:
            roster.leave(place, line.text, "it sums up the rows above")
        elif name and not values and not _has_full_width(line, grid):
            roster.leave(place, line.text, "it has no traits or points")
        elif name:
            roster.enrol(name, place)
            for trait, value in values:
                roster.add(name, trait, value, place)
        elif values:
            raise WildDieError(f"{place} has values but no name. Say whose they are.")


def _has_full_width(line: Line, grid: Grid) -> bool:
    """Tell a character with an empty sheet from a remark under the table."""
    return len(line.text.split()) <= len(grid.headings) and not line.text.startswith("#")


def _read_turned(grid: Grid, lines: list[Line], roster: Roster, trait_column: int) -> None:
    for line in lines:
        place = grid.place(line.number)
        for name, value in _headed_cells(grid, line, roster, trait_column):
            if keyword(name) in TOTALS:
                roster.leave(place, value, "it sums up the row")
            else:
                roster.add(tidy(name), line.cells[trait_column], value, place)


def _read_long(
    grid: Grid,
    lines: list[Line],
    roster: Roster,
    name_column: int,
    trait_column: int,
    value_column: int,
) -> None:
    name = ""
    for line in lines:
        # A name is often written only beside its first trait.
        place, name = grid.place(line.number), tidy(line.cells[name_column]) or name
        values = list(_headed_cells(grid, line, roster, name_column, trait_column, value_column))
        if not is_blank(line.cells[value_column]):
            values.insert(0, (line.cells[trait_column], line.cells[value_column]))
        if keyword(name) in TOTALS:
            roster.leave(place, line.text, "it sums up the rows above")
        elif values and not name:
            raise WildDieError(f"{place} has a value but no name. Say whose it is.")
        else:
            for trait, value in values:
                roster.add(name, trait, value, place)


def _headed_cells(grid: Grid, line: Line, roster: Roster, *taken: int) -> Iterator[tuple[str, str]]:
    """Pair each filled cell with its heading."""
    headings = itertools.chain(grid.headings, itertools.repeat(""))
    for index, (heading, cell) in enumerate(zip(headings, line.cells, strict=False)):
        if index in taken or not cell or is_blank(cell):
            continue
        is_shifted = grid.is_delimited and index >= len(grid.headings) and is_number(cell)
        if heading.strip():
            yield heading, cell
        elif is_shifted or starts_with_dice(cell):
            raise WildDieError(
                f"{grid.place(line.number)}: {shown(cell)} has no heading above it. "
                "Add one, or put quotes around any cell that holds the separator."
            )
        else:
            roster.leave(grid.place(line.number), cell, "it has no heading", topic=str(index))
