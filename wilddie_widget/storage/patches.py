"""What a step changed, as JSON. Applying a patch returns the patch that reverses it.

`[table, first, last, rows]` gives all the rows that a range of ids should hold.
`[table, id, cells]` gives some values of one row, under their columns' positions.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from .connection import Connection
from .schema import TABLES

Patch = list[Any]

_BATCH = 2_000

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def reversing(table: str, row_id: int, before: list[Any], after: list[Any]) -> Patch:
    """Return the patch that turns one row, or its absence, back into what it was."""
    if not (before and after):
        return [table, row_id, row_id, before]
    pairs = enumerate(zip(before[0], after[0], strict=True))
    return [table, row_id, {str(place): old for place, (old, new) in pairs if old != new}]


def decode(text: str) -> Iterator[Patch]:
    """Read a step's patches, splitting long ranges so that undo can show its progress."""
    for patch in json.loads(text):
        match patch:
            case [table, *_] if table not in TABLES:  # it goes into SQL, and files are passed on
                raise ValueError(table)
            case [table, int(first), int(last), []]:
                for start in range(first, last + 1, _BATCH):
                    yield [table, start, min(start + _BATCH - 1, last), []]
            case [_, int(), int(), list()]:
                yield patch
            case [table, int(row_id), dict(cells)]:
                yield [table, row_id, {int(place): value for place, value in cells.items()}]
            case _:
                raise ValueError(patch)


def apply(db: Connection, patch: Patch) -> Patch:
    if len(patch) == 4:
        table, first, last, rows = patch
        return [table, first, last, swap(db, table, first, last, rows)]
    table, row_id, cells = patch
    (row,) = db.execute(f"SELECT * FROM {table} WHERE id = ?", (row_id,))
    after = [tuple(cells.get(place, value) for place, value in enumerate(row))]
    return reversing(table, row_id, swap(db, table, row_id, row_id, after), after)


def swap(db: Connection, table: str, first: int, last: int, rows: list[Any]) -> list[Any]:
    """Make a range of ids hold `rows`, and return the rows that it held."""
    span = f"FROM {table} WHERE id BETWEEN ? AND ?"
    before = db.execute(f"SELECT * {span}", (first, last)).fetchall()
    if before != rows:
        db.execute(f"DELETE {span}", (first, last))
        if rows:
            db.executemany(insertion(table, len(rows[0])), rows)
    return before


@cache
def insertion(table: str, columns: int) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})"
