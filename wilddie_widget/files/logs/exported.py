"""Reading our own history back, value for value."""

from collections.abc import Iterator
from itertools import islice
from operator import getitem, itemgetter

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.cells import Memo, is_blank, is_number, keyword
from wilddie_widget.files.columns import column_reader
from wilddie_widget.files.escapes import unmark
from wilddie_widget.files.tables import Grid
from wilddie_widget.results import HISTORY_COLUMNS, Row, blank_row

from .headings import is_export
from .report import Report

# A spreadsheet may drop the separators of empty cells at the end of a row.
_LAST_COLUMNS_THAT_MAY_BE_EMPTY = 3
# A roll has words in several of these. A sum has numbers there, and a remark fills one cell.
_SIGNS_OF_A_ROLL = ("variant", "physical", "outcome", "time", "check", "code")


def exported_rows(grid: Grid, report: Report) -> Iterator[Row]:
    found = {name: grid.column([keyword(name)]) for name in HISTORY_COLUMNS}
    columns = {name: index for name, index in found.items() if index is not None}
    report.columns_not_used(grid, columns.values())
    # A workbook may be our CSV file, saved again.
    is_marked = grid.is_delimited or bool(grid.sheet)
    text = unmark if is_marked else str
    readers = [Memo(text if HISTORY_COLUMNS[n] is str else column_reader(n)) for n in columns]
    # The extra index makes `pick` give a tuple even for a single column.
    pick, names, blank = itemgetter(*columns.values(), 0), list(columns), blank_row()
    signs = [columns[name] for name in _SIGNS_OF_A_ROLL if name in columns]
    is_whole_export, is_word = is_export(grid.headings), Memo(_is_word)
    for line in grid.lines:
        words = (index for index in signs if is_word[line.cells[index]])
        is_roll = len([*islice(words, 2)]) == min(2, len(signs))
        if is_whole_export and not is_roll and not line.fault:
            report.no_roll(grid, line)
            continue
        try:
            report.check_shape(grid, line)
            row = blank.copy()
            row.update(zip(names, map(getitem, readers, pick(line.cells)), strict=True))
            if grid.is_delimited and line.padding > _LAST_COLUMNS_THAT_MAY_BE_EMPTY:
                raise WildDieError("it is cut short")
        except WildDieError as error:
            report.left_out(grid, line, error)
        else:
            yield row


def _is_word(cell: str) -> bool:
    return not (is_blank(cell) or is_number(cell))
