"""Reading the history: whole, filtered, or a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from wilddie_widget.progress import progress
from wilddie_widget.results import Columns, Row, Rows
from wilddie_widget.table import records
from wilddie_widget.table.file import Connection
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
}

SEARCHED = ("label", "note", "check", "outcome", "event", "card", "effect", "chosen")
_SEARCHED_TEXT = " || char(10) || ".join(f'"{column}"' for column in SEARCHED)
_BATCH = 2_000
_MOST_COUNTS_KEPT = 64


@dataclass(frozen=True)
class HistoryFilter:
    """Which rolls to show. What is left empty matches all.

    A sheet's name matches its numbered troopers too. `text` is looked for, whatever its case, in
    the sheet's name and the columns `SEARCHED`.
    """

    character: str = ""
    session: int | None = None
    variant: str = ""
    outcome: str = ""
    text: str = ""


EVERYTHING = HistoryFilter()


def rows(db: Connection, state: State, wanted: HistoryFilter = EVERYTHING) -> list[Row]:
    condition, values = _condition(state, wanted)
    cursor = db.execute(f"SELECT * FROM rolls WHERE {condition} ORDER BY id", values)
    found = []
    with progress(count(db, state, wanted), "Reading the history") as advance:
        while batch := cursor.fetchmany(_BATCH):
            found += [records.read_row(state, stored) for stored in batch]
            advance(len(batch))
    return found


def dice_rows(db: Connection, state: State) -> Rows:
    def each_die() -> Iterator[Row]:
        query = "SELECT id, character_id, trooper, physical, thrown FROM rolls ORDER BY id"
        with progress(count(db, state, EVERYTHING), "Reading the dice") as advance:
            for roll_id, character_id, trooper, physical, thrown in db.execute(query).fetchall():
                name = state.roller(character_id, trooper).name
                for sides, face, role, _ in records.read_dice(thrown):
                    values = (roll_id, name, sides, face, role, bool(physical))
                    yield dict(zip(DICE_COLUMNS, values, strict=True))
                advance(1)

    return Rows(each_die(), DICE_COLUMNS)


def page(
    db: Connection, state: State, wanted: HistoryFilter, before_id: int | None, limit: int
) -> list[Record]:
    condition, values = _condition(state, wanted)
    below = state.last_roll_id + 1 if before_id is None else before_id
    clauses = f"WHERE {condition} AND id < ? ORDER BY id DESC LIMIT ?"
    return records.select(db, state, clauses, *values, below, limit)


def count(db: Connection, state: State, wanted: HistoryFilter) -> int:
    """Count the rolls that match, looking only at those added since the last count."""
    if wanted == EVERYTHING:
        return state.last_roll_id - int(db.execute("SELECT count(*) FROM voided").fetchone()[0])
    if len(state.counts) > _MOST_COUNTS_KEPT:
        state.counts.clear()
    counted_to, matches = state.counts.get(wanted, (0, 0))
    condition, values = _condition(state, wanted)
    query = f"SELECT count(*) FROM rolls WHERE {condition} AND id > ?"
    matches += db.execute(query, (*values, counted_to)).fetchone()[0]
    state.counts[wanted] = (state.last_roll_id, matches)
    return matches


def latest_of_each_roller(db: Connection, state: State) -> list[int]:
    """Return the id of each roller's latest roll in this game session, newest first."""
    query = """
        SELECT id FROM rolls WHERE session = :session AND id IN (
            SELECT (
                SELECT max(id) FROM rolls WHERE character_id = roller.id AND +trooper = 0
            ) FROM (SELECT 0 AS id UNION ALL SELECT id FROM characters WHERE NOT retired) AS roller
        )
        UNION ALL
        SELECT max(id) FROM rolls INDEXED BY rolls_by_trooper
        WHERE session = :session AND trooper > 0 GROUP BY character_id, trooper
        ORDER BY 1 DESC"""
    return [roll_id for (roll_id,) in db.execute(query, {"session": state.session})]


def last_group(db: Connection, state: State) -> list[int]:
    """Return the ids of this game session's latest group roll, highest total first."""
    query = """
        SELECT rolls.id FROM (SELECT * FROM groups ORDER BY id DESC LIMIT 1)
        CROSS JOIN rolls ON rolls.id BETWEEN first_roll AND last_roll
        WHERE +session = ? ORDER BY total DESC, rolls.id"""
    return [roll_id for (roll_id,) in db.execute(query, (state.session,))]


def _condition(state: State, wanted: HistoryFilter) -> tuple[str, list[object]]:
    equal: dict[str, object] = {}
    if name := as_text(wanted.character, "character"):
        if trooper := state.as_trooper(name):
            equal.update(character_id=trooper.character_id, trooper=trooper.trooper)
        else:
            sheet = state.names.get(name_key(name))
            equal["character_id"] = sheet.id if sheet else None
    for column in ("session", "variant", "outcome"):
        if value := as_text(getattr(wanted, column), column):
            equal[column] = value
    terms, values = [f"{column} = ?" for column in equal], list(equal.values())
    if text := as_text(wanted.text, "text").strip().casefold():
        named = ", ".join(str(s.id) for s in state.sheets.values() if text in s.name.casefold())
        # SQLite's lower() is many times quicker, but knows only ASCII.
        fold = "lower" if text.isascii() else "casefold"
        terms.append(f"(character_id IN ({named}) OR instr({fold}({_SEARCHED_TEXT}), ?))")
        values.append(text)
    return " AND ".join(terms) or "1", values
