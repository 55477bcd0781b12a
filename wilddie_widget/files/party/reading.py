"""Choosing between tables and stat blocks."""

from collections.abc import Mapping, Sequence
from functools import partial

from wilddie_widget.files.tables import PARTY_FILE, FileSource, open_grids
from wilddie_widget.rules.points import POINTS
from wilddie_widget.rules.takes import POOLS_OF_D6, Checks

from .dice_words import dice_words
from .roster import Party, Roster
from .sheets import header_score, read_sheet
from .stat_blocks import read_stat_blocks
from .vocabulary import Stats


def read_party(
    source: FileSource,
    present: Mapping[str, Mapping[str, str]] | None = None,
    *,
    kinds: Sequence[str] = POINTS,
    takes: Checks = POOLS_OF_D6,
    encoding: str | None = None,
) -> Party:
    """Read a whole party, or refuse it with the line and the cause.

    The source is a path, pasted text, uploaded bytes or a DataFrame. Its traits may build on those
    that are `present` at the table, by character, and its points are of these `kinds`. Its traits
    hold the dice that a variant `takes`. Without `encoding`, a text file's is guessed.
    """
    roster = Roster(present or {}, Stats(kinds), dice_words(takes))
    free_sheets = []
    with open_grids(source, PARTY_FILE, partial(header_score, roster), encoding) as opened:
        grids = list(opened)
        for grid in grids:
            if grid.headings:
                read_sheet(grid, roster)
            elif not grid.sheet:
                read_stat_blocks(grid, roster)
            elif not grid.is_empty():
                free_sheets.append(grid)
        # Beside a table, a sheet of free text is more likely notes than a character.
        has_tables = bool(roster)
        for grid in free_sheets:
            if has_tables:
                roster.unused.append(f"Sheet {grid.sheet!r} was not used: it has no Name column.")
            else:
                read_stat_blocks(grid, roster)
    roster.unused[:0] = [note for g in grids for note in (g.encoding_note, *g.losses()) if note]
    return roster.party()
