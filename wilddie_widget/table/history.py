"""Reading the history: whole, filtered, or a page at a time."""

import operator
from collections.abc import Iterator
from typing import Any

from wilddie_widget.inputs import name_key
from wilddie_widget.progress import progress
from wilddie_widget.results import Columns, Row, Rows

from . import matching, records
from .connection import Connection
from .filters import EVERYTHING, MENUS, HistoryFilter
from .records import Record
from .state import State

DICE_COLUMNS: Columns = {
    "roll_id": int,
    "character": str,
    "sides": int,
    "face": int,
    "role": str,
    "physical": bool,
    "session": int,
}

_BATCH = 2_000
_MOST_TROOPERS_LISTED = 200  # of one sheet, when looking for open choices


def rows(db: Connection, state: State, wanted: HistoryFilter = EVERYTHING) -> list[Row]:
    condition, values = matching.condition(db, state, wanted)
    cursor = db.execute(f"SELECT * FROM rolls WHERE {condition} ORDER BY id", values)
    found = []
    with progress(count(db, state, wanted), "Reading the history") as advance:
        while batch := cursor.fetchmany(_BATCH):
            found += [records.read_row(state, stored) for stored in batch]
            advance(len(batch))
    return found


def dice_rows(db: Connection, state: State) -> Rows:
    def each_die() -> Iterator[Row]:
        query = "SELECT id, session, physical, thrown, character_id, trooper FROM rolls ORDER BY id"
        with progress(count(db, state, EVERYTHING), "Reading the dice") as advance:
            for roll_id, session, physical, thrown, *roller in db.execute(query).fetchall():
                name = state.roller(*roller).name
                for sides, face, role, _ in records.read_dice(thrown):
                    values = (roll_id, name, sides, face, role, bool(physical), session)
                    yield dict(zip(DICE_COLUMNS, values, strict=True))
                advance(1)

    return Rows(each_die(), DICE_COLUMNS)


def page(
    db: Connection, state: State, wanted: HistoryFilter, before_id: int | None, limit: int
) -> list[Record]:
    below = state.last_roll_id + 1 if before_id is None else before_id
    ids = ", ".join(map(str, matching.newest_ids(db, state, wanted, below, limit)))
    return records.select(db, state, f"WHERE id IN ({ids}) ORDER BY id DESC")


def count(db: Connection, state: State, wanted: HistoryFilter) -> int:
    if wanted == EVERYTHING:
        return state.last_roll_id - int(db.execute("SELECT count(*) FROM voided").fetchone()[0])
    return len(matching.all_ids(db, state, wanted))


def filter_values(db: Connection, state: State) -> dict[str, list[Any]]:
    """Return, sorted, the values of each filter that some roll has."""
    query = """SELECT DISTINCT character_id, session, variant, outcome
        FROM rolls WHERE id > ? AND id <= ?"""

    def scan(after: int, up_to: int) -> set[tuple[str, Any]]:
        found = db.execute(query, (after, up_to))
        return {pair for values in found for pair in zip(MENUS, values, strict=True)}

    present = state.tallies.total(MENUS, state.last_roll_id, scan, operator.or_)
    menus = {menu: sorted(value for key, value in present if key == menu) for menu in MENUS}
    names = [state.sheets[sheet_id].name for sheet_id in menus["character"] if sheet_id]
    return menus | {"character": sorted(names, key=name_key)}


def latest_of_each_roller(db: Connection, state: State) -> list[int]:
    """Return the id of each roller's latest roll in this game session, newest first."""
    query = f"""
        WITH RECURSIVE roller (sheet, number) AS (
            SELECT 0, 0
            UNION ALL SELECT id, 0 FROM characters WHERE NOT retired
            UNION ALL SELECT sheet, number + 1 FROM roller
            WHERE number < min(?, (SELECT max(trooper) FROM rolls WHERE character_id = sheet))
        )
        SELECT id FROM rolls WHERE +session = ? AND id IN (
            SELECT (
                SELECT max(id) FROM rolls
                WHERE character_id = sheet AND trooper = number AND {records.IS_A_THROW}
            ) FROM roller
        ) ORDER BY id DESC"""
    return [roll_id for (roll_id,) in db.execute(query, (_MOST_TROOPERS_LISTED, state.session))]


def last_group(db: Connection, state: State) -> list[int]:
    """Return the ids of this game session's latest group roll, highest total first."""
    query = """
        SELECT rolls.id FROM (SELECT * FROM groups ORDER BY id DESC LIMIT 1)
        CROSS JOIN rolls ON rolls.id BETWEEN first_roll AND last_roll
        WHERE +session = ? ORDER BY total DESC, victory_points DESC, rolls.id"""
    return [roll_id for (roll_id,) in db.execute(query, (state.session,))]
