"""Choosing between tables and stat blocks."""

from wilddie_widget.files.party.roster import Party, Roster
from wilddie_widget.files.party.sheets import header_score, read_sheet
from wilddie_widget.files.party.stat_blocks import read_stat_blocks
from wilddie_widget.files.tables import PARTY_FILE, Source, open_grids


def read_party(source: Source) -> Party:
    """Read a whole party, or refuse it with the line and the cause.

    The source is a path, pasted text, uploaded bytes or a DataFrame.
    """
    tables, blocks = Roster(), Roster()
    free_sheets = []
    with open_grids(source, PARTY_FILE, header_score) as grids:
        for grid in grids:
            if grid.headings:
                tables.unused += grid.notes
                read_sheet(grid, tables)
            elif lines := [line for line in grid.lines if not line.is_empty or line.number > 1]:
                grid.lines = iter(lines)
                free_sheets.append(grid)
    for grid in free_sheets:
        if tables:
            tables.unused.append(f"Sheet {grid.sheet!r} was not used: it has no Name column.")
        else:
            blocks.unused += grid.notes
            read_stat_blocks(grid, blocks)
    return (tables or blocks).party()
