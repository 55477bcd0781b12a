"""What a step changed, as JSON. No two patches of a step touch the same row.

`[table, first, last, rows]` gives all the rows that a range of ids should hold.
`[table, id, cells]` gives some values of one row, under their columns' positions.
"""

import io
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from .connection import Connection
from .schema import TABLES

Patch = list[Any]

_TARGET = re.compile(rb'\["(\w+)",(\d{1,18}),')
_BATCH = 2_000
_CHARACTERS_AT_ONCE = 2**22

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_decode_at = json.JSONDecoder().raw_decode


def reversing(table: str, row_id: int, before: list[Any], after: list[Any]) -> Patch:
    """Return the patch that turns one row, or its absence, back into what it was."""
    if not (before and after):
        return [table, row_id, row_id, before]
    pairs = enumerate(zip(before[0], after[0], strict=True))
    return [table, row_id, {str(place): old for place, (old, new) in pairs if old != new}]


def decode(stored: bytes) -> Iterator[Patch]:
    """Read a step's patches, splitting long ranges so that none holds many rows."""
    for patch in _items(stored):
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


def first_targets(start: bytes) -> list[tuple[str, int]]:
    """Return the table and first id of each patch that begins in the start of a step's text."""
    found = ((table.decode(), int(row_id)) for table, row_id in _TARGET.findall(start))
    return [target for target in found if target[0] in TABLES]


def without_rows(patch: Patch) -> Patch:
    """Return a small patch that has the same reversal."""
    return [*patch[:3], []] if len(patch) == 4 else patch


def reversal(db: Connection, patch: Patch) -> Patch:
    """Return the patch that would reverse one which has not been applied yet."""
    if len(patch) == 4:
        table, first, last, _ = patch
        return [table, first, last, _held(db, table, first, last)]
    table, row_id, cells = patch
    (row,) = _held(db, table, row_id, row_id)
    return [table, row_id, {place: row[place] for place in cells}]


def apply(db: Connection, patch: Patch) -> None:
    if len(patch) == 4:
        _put(db, *patch)
    else:
        table, row_id, cells = patch
        (row,) = _held(db, table, row_id, row_id)
        _put(db, table, row_id, row_id, [[cells.get(*cell) for cell in enumerate(row)]])


def swap(db: Connection, table: str, row_id: int, rows: list[Any]) -> list[Any]:
    """Make an id hold one row or none, and return what it held."""
    before = _held(db, table, row_id, row_id)
    if before != rows:
        _put(db, table, row_id, row_id, rows)
    return before


@cache
def insertion(table: str, columns: int) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})"


def _held(db: Connection, table: str, first: int, last: int) -> list[Any]:
    return db.execute(f"SELECT * FROM {table} WHERE id BETWEEN ? AND ?", (first, last)).fetchall()


def _put(db: Connection, table: str, first: int, last: int, rows: list[Any]) -> None:
    db.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", (first, last))
    if rows:
        db.executemany(insertion(table, len(rows[0])), rows)


def _items(stored: bytes) -> Iterator[Any]:
    """Parse a JSON list of lists an item at a time, since whole it takes many times its size."""
    stream = io.TextIOWrapper(io.BytesIO(stored), encoding="utf-8")
    text, place = stream.read(_CHARACTERS_AT_ONCE), 0
    while True:
        try:
            item, place = _decode_at(text, place + 1)  # past the opening bracket, or a comma
        except json.JSONDecodeError:
            if more := stream.read(max(len(text) - place, _CHARACTERS_AT_ONCE)):
                text, place = text[place:] + more, 0
            elif text[place:] == "]":
                return
            else:
                raise
        else:
            yield item
