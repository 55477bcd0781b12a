"""Reading our own history back, value for value."""

from collections.abc import Iterator
from operator import getitem, itemgetter

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.cells import Memo, keyword
from wilddie_widget.files.columns import column_reader
from wilddie_widget.files.escapes import unmark
from wilddie_widget.files.tables import Grid
from wilddie_widget.results import HISTORY_COLUMNS, Row, blank_row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import settings_text

from .added_rows import ExportedRolls
from .headings import is_export
from .report import Report

# A spreadsheet may drop the separators of empty cells at the end of a row.
_LAST_COLUMNS_THAT_MAY_BE_EMPTY = 3


def exported_rows(grid: Grid, report: Report, variant: Variant | None = None) -> Iterator[Row]:
    """Give the rolls. `variant` is the rule of those that name none."""
    found = {name: grid.column([keyword(name)]) for name in HISTORY_COLUMNS}
    columns = {name: index for name, index in found.items() if index is not None}
    report.columns_not_used(grid, columns.values())
    # A workbook may be our CSV file, saved again.
    is_marked = grid.is_delimited or bool(grid.sheet)
    text = unmark if is_marked else str
    readers = [Memo(text if HISTORY_COLUMNS[n] is str else column_reader(n)) for n in columns]
    # The extra index makes `pick` give a tuple even for a single column.
    pick, names, blank = itemgetter(*columns.values(), 0), list(columns), blank_row()
    rolls = ExportedRolls(columns, is_whole=is_export(grid.headings))
    for line in grid.lines:
        if not (line.fault or rolls.has(line.cells)):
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
            if variant and not row["variant"]:
                row["variant"] = variant.name
                row["variant_options"] = row["variant_options"] or settings_text(variant.options())
            yield row
