"""Reading the history: whole, filtered, or a page at a time."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wilddie_widget.progress import progress
from wilddie_widget.results import Columns, Row, Rows
from wilddie_widget.table import records
from wilddie_widget.table.connection import Connection
from wilddie_widget.table.records import Record
from wilddie_widget.table.state import State
from wilddie_widget.table.words import as_text, name_key

DICE_COLUMNS: Columns = {
    "roll_id": int,
    "character": str,
    "sides": int,
    "face": int,
    "role": str,
    "physical": bool,
    "session": int,
}

SEARCHED = ("label", "note", "check", "outcome", "event", "card", "effect", "chosen")
_SEARCHED_TEXT = " || char(10) || ".join(f'"{column}"' for column in SEARCHED)
_BATCH = 2_000
_MENUS = ("character", "session", "variant", "outcome")
_MOST_TROOPERS_LISTED = 200  # of one sheet, when looking for open choices


@dataclass(frozen=True)
class HistoryFilter:
    """Which rolls to show. What is left empty matches all.

    A sheet's name matches its numbered troopers too. `text` is looked for, whatever its case, in
    the sheet's name and the columns `SEARCHED`, where a space also matches the _ of an id.
    """

    character: str = ""
    session: int | None = None
    variant: str = ""
    outcome: str = ""
    text: str = ""


EVERYTHING = HistoryFilter()


def rows(db: Connection, state: State, wanted: HistoryFilter = EVERYTHING) -> list[Row]:
    condition, values = _condition(db, state, wanted)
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
    condition, values = _condition(db, state, wanted)
    below = state.last_roll_id + 1 if before_id is None else before_id
    clauses = f"WHERE {condition} AND id < ? ORDER BY id DESC LIMIT ?"
    return records.select(db, state, clauses, *values, below, limit)


def count(db: Connection, state: State, wanted: HistoryFilter) -> int:
    if wanted == EVERYTHING:
        return state.last_roll_id - int(db.execute("SELECT count(*) FROM voided").fetchone()[0])
    condition, values = _condition(db, state, wanted)
    query = f"SELECT count(*) FROM rolls WHERE {condition} AND id > ? AND id <= ?"

    def scan(after: int, up_to: int) -> int:
        return int(db.execute(query, (*values, after, up_to)).fetchone()[0])

    return state.tallies.total(wanted, state.last_roll_id, scan, operator.add)


def filter_values(db: Connection, state: State) -> dict[str, list[Any]]:
    """Return, sorted, the values of each filter that some roll has."""
    query = """SELECT DISTINCT character_id, session, variant, outcome
        FROM rolls WHERE id > ? AND id <= ?"""

    def scan(after: int, up_to: int) -> set[tuple[str, Any]]:
        found = db.execute(query, (after, up_to))
        return {pair for values in found for pair in zip(_MENUS, values, strict=True)}

    present = state.tallies.total(_MENUS, state.last_roll_id, scan, operator.or_)
    menus = {menu: sorted(value for key, value in present if key == menu) for menu in _MENUS}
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
        WHERE +session = ? ORDER BY total DESC, rolls.id"""
    return [roll_id for (roll_id,) in db.execute(query, (state.session,))]


def _condition(db: Connection, state: State, wanted: HistoryFilter) -> tuple[str, list[object]]:
    name = as_text(wanted.character, "character")
    equal = _whose(db, state, name) if name else {}
    for column in ("session", "variant", "outcome"):
        if value := as_text(getattr(wanted, column), column):
            equal[column] = value
    terms, values = [f"{column} = ?" for column in equal], list(equal.values())
    if text := as_text(wanted.text, "text").strip().casefold():
        named = ", ".join(str(s.id) for s in state.sheets.values() if text in s.name.casefold())
        words = f"replace(casefold({_SEARCHED_TEXT}), '_', ' ')"
        terms.append(f"(character_id IN ({named}) OR instr({words}, ?))")
        values.append(text.replace("_", " "))
    return " AND ".join(terms) or "1", values


def _whose(db: Connection, state: State, name: str) -> dict[str, object]:
    """Return the values that pick out a name's rolls, such that they are found newest first."""
    if trooper := state.as_trooper(name):
        return {"character_id": trooper.character_id, "trooper": trooper.trooper}
    sheet = state.names.get(name_key(name))
    sheet_id = sheet.id if sheet else None
    query = "SELECT 1 FROM rolls WHERE character_id = ? AND trooper > 0 LIMIT 1"
    if db.execute(query, (sheet_id,)).fetchall():
        return {"+character_id": sheet_id}  # the + passes over an index that would need sorting
    return {"character_id": sheet_id, "trooper": 0}
