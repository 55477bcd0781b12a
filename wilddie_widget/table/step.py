"""Steps: the only way rows are written, and how they are undone and redone.

A step keeps patches. A patch `[table, first, last, rows]` says which rows a range of ids held
before. Undo swaps each patch with what the range holds now, and redo swaps it back.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from time import time
from typing import Any

from wilddie_widget.progress import progress
from wilddie_widget.table.file import Connection
from wilddie_widget.table.schema import TABLES
from wilddie_widget.table.state import State

_BATCH = 2_000
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Step:
    """Writes rows inside one transaction, remembering what they replaced."""

    __slots__ = ("_added", "_replaced", "db", "label", "state", "time")

    def __init__(self, db: Connection, state: State) -> None:
        self.db = db
        self.state = state
        self.label = ""
        self.time = _timestamp(int(time()))
        self._added: dict[str, list[int]] = {}
        self._replaced: dict[tuple[str, int], list[Any]] = {}

    def add(self, table: str, row: Sequence[object]) -> int:
        """Insert a row and return its id. A step's ids in a table are consecutive."""
        row_id = self.db.execute(_insert(table, len(row)), row).lastrowid or 0
        self._added.setdefault(table, [row_id, row_id])[1] = row_id
        return row_id

    def replace(self, table: str, row_id: int, row: tuple[object, ...] | None) -> None:
        """Overwrite a row, or with None delete it. Writing what is there is no change."""
        rows = [] if row is None else [row]
        before = _swap(self.db, table, row_id, row_id, rows)
        is_new = table in self._added and row_id >= self._added[table][0]
        if before != rows and not is_new:
            self._replaced.setdefault((table, row_id), before)

    def record(self) -> bool:
        """Put the step on the undo list if it changed anything, and say whether it did."""
        # Written by hand, because starting the JSON encoder costs a twentieth of a whole roll.
        patches = [f'["{table}",{first},{last},[]]' for table, (first, last) in self._added.items()]
        for (table, row_id), rows in self._replaced.items():
            patches.append(_encode([table, row_id, row_id, rows]))
        if not patches:
            return False
        if self.state.can_redo:
            self.db.execute("DELETE FROM steps WHERE undone")
            self.state.can_redo = False
        row = (self.label, f"[{','.join(patches)}]")
        self.db.execute("INSERT INTO steps VALUES (NULL, ?, 0, ?)", row)
        return True


def next_step(db: Connection, *, undone: bool) -> tuple[int, str] | None:
    """Return the id and label of the step to redo (`undone`) or to undo."""
    first_undone = "(SELECT min(id) FROM steps WHERE undone)"
    last_done = f"coalesce({first_undone} - 1, (SELECT max(id) FROM steps))"
    found: tuple[int, str] | None = db.execute(
        f"SELECT id, label FROM steps WHERE id = {first_undone if undone else last_done}"
    ).fetchone()
    return found


def flip(db: Connection, step_id: int) -> None:
    """Undo a step that stands, or redo one that was undone."""
    ((stored,),) = db.execute("SELECT patches FROM steps WHERE id = ?", (step_id,))
    patches, swapped = list(batches(json.loads(stored))), []
    with progress(len(patches), "Restoring") as advance:
        for table, first, last, rows in patches:
            swapped.append(_encode([table, first, last, _swap(db, table, first, last, rows)]))
            advance(1)
    row = (f"[{','.join(swapped)}]", step_id)
    db.execute("UPDATE steps SET undone = NOT undone, patches = ? WHERE id = ?", row)


def batches(patches: list[Any]) -> Iterator[tuple[str, int, int, list[Any]]]:
    """Split long ranges, so that undoing a long step can show its progress."""
    for table, first, last, rows in patches:
        if table not in TABLES:  # it goes into SQL, and the file may be a stranger's
            raise ValueError(table)
        if rows:
            yield table, first, last, rows
        else:
            for start in range(first, last + 1, _BATCH):
                yield table, start, min(start + _BATCH - 1, last), []


def _swap(db: Connection, table: str, first: int, last: int, rows: list[Any]) -> list[Any]:
    span = f"FROM {table} WHERE id BETWEEN ? AND ?"
    before = db.execute(f"SELECT * {span}", (first, last)).fetchall()
    if before != rows:
        db.execute(f"DELETE {span}", (first, last))
        if rows:
            db.executemany(_insert(table, len(rows[0])), rows)
    return before


@lru_cache(maxsize=1)
def _timestamp(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat()


@cache
def _insert(table: str, columns: int) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})"
