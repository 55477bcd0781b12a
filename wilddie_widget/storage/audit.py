"""Telling a damaged file from a fault in code, once something unexpected has been raised."""

import sqlite3

from .connection import Connection
from .patches import decode
from .rolls import read_dice
from .schema import TABLES
from .state import load_state


def is_damaged(db: Connection) -> bool:
    """Read the whole campaign, and tell whether any of it is not as this package writes it."""
    try:
        state = load_state(db)
        for (thrown,) in db.execute("SELECT thrown FROM rolls"):
            read_dice(thrown)
        for (patches,) in db.execute("SELECT CAST(patches AS BLOB) FROM steps"):
            list(decode(patches))
        owners = {owner for (owner,) in db.execute("SELECT character_id FROM ledger")}
        return (
            db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
            or not owners <= state.sheets.keys()
            or any(_has_wrong_type(db, table) for table in TABLES)
        )
    except (sqlite3.Error, AttributeError, LookupError, TypeError, ValueError):
        return True


def _has_wrong_type(db: Connection, table: str) -> bool:
    columns = db.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,)).fetchall()
    if not all(name.isidentifier() for name, _ in columns):
        return True
    wrong = " OR ".join(f"typeof(\"{name}\") NOT IN (?, 'null')" for name, _ in columns)
    query = f"SELECT 1 FROM {table} WHERE {wrong} LIMIT 1"
    return bool(db.execute(query, [kind for _, kind in columns]).fetchall())
