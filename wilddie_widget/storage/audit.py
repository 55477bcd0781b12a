"""Telling a damaged file from any other fault, once something unexpected has been raised."""

import sqlite3
from collections import deque
from contextlib import closing

from .connection import Connection
from .failures import error_code, shows_damage
from .patches import decode
from .points import read_points
from .rolls import read_dice
from .schema import schema_of, tables_of
from .state import load_state


def is_damaged(db: Connection) -> bool:
    """Read the whole campaign, and tell whether any of it is not as this package writes it."""
    try:
        with db:
            db.begin(writing=False)
            return not _is_whole(db)
    except sqlite3.Error as error:
        # These queries suit every campaign, so SQLite rejects one only of a garbled file.
        return shows_damage(error) or error_code(error) == sqlite3.SQLITE_ERROR
    except (AttributeError, LookupError, TypeError, ValueError):
        return True


def _is_whole(db: Connection) -> bool:
    with closing(Connection()) as model:
        model.executescript(schema_of(db.file_format()))
        if not _definitions(model) <= _definitions(db):
            return False
    state = load_state(db)
    for (thrown,) in db.execute("SELECT thrown FROM rolls"):
        read_dice(thrown)
    if state.has("roll_details"):
        for (points,) in db.execute("SELECT points FROM roll_details"):
            read_points(points, state.further)
    for (patches,) in db.execute("SELECT CAST(patches AS BLOB) FROM steps"):
        deque(decode(patches), maxlen=0)
    owners = {owner for (owner,) in db.execute("SELECT character_id FROM ledger")}
    owners |= {sheet_id for sheet_id, _ in state.conditions}
    return (
        db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        and owners <= state.sheets.keys()
        and not any(_has_wrong_type(db, table) for table in tables_of(state.file_format))
    )


def _definitions(db: Connection) -> set[str]:
    return {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def _has_wrong_type(db: Connection, table: str) -> bool:
    columns = db.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,)).fetchall()
    wrong = " OR ".join(f"typeof(\"{name}\") NOT IN (?, 'null')" for name, _ in columns)
    query = f"SELECT 1 FROM {table} WHERE {wrong} LIMIT 1"
    return bool(db.execute(query, [kind for _, kind in columns]).fetchall())
