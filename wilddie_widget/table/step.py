"""Steps: the only way that rows are written, and how they are undone and redone."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from time import time
from typing import Any

from wilddie_widget.progress import progress

from .connection import Connection
from .patches import apply, decode, encode, insertion, reversing, swap
from .state import State
from .tallies import Tallies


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
        row_id = self.db.execute(insertion(table, len(row)), row).lastrowid or 0
        self._added.setdefault(table, [row_id, row_id])[1] = row_id
        return row_id

    def replace(self, table: str, row_id: int, row: tuple[object, ...] | None) -> None:
        """Overwrite a row, or with None delete it. Writing what is there is no change."""
        rows = [] if row is None else [row]
        before = swap(self.db, table, row_id, row_id, rows)
        if table not in self._added or row_id < self._added[table][0]:
            self._replaced.setdefault((table, row_id), [before, rows])[1] = rows

    def record(self) -> bool:
        """Put the step on the undo list if it changed anything, and say whether it did."""
        # Written by hand, because starting the JSON encoder costs a twentieth of a whole roll.
        patches = [f'["{table}",{first},{last},[]]' for table, (first, last) in self._added.items()]
        for (table, row_id), (before, after) in self._replaced.items():
            if before != after:
                patches.append(encode(reversing(table, row_id, before, after)))
        if not patches:
            return False
        state = self.state
        if state.steps_kept > state.steps_done:
            self.db.execute("DELETE FROM steps WHERE undone")
        state.steps_kept = state.steps_done = state.steps_done + 1
        row = (state.steps_done, self.label, f"[{','.join(patches)}]")
        self.db.execute("INSERT INTO steps VALUES (?, ?, 0, ?)", row)
        return True


def next_step(db: Connection, state: State, *, undone: bool) -> tuple[int, str] | None:
    """Return the id and label of the step to redo (`undone`) or to undo."""
    query = "SELECT id, label FROM steps WHERE id = ?"
    found: tuple[int, str] | None = db.execute(query, (state.steps_done + undone,)).fetchone()
    return found


def flip(db: Connection, step_id: int, tallies: Tallies) -> None:
    """Undo a step that stands, or redo one that was undone, and forget what that outdates."""
    ((stored,),) = db.execute("SELECT patches FROM steps WHERE id = ?", (step_id,))
    patches, reversals = list(decode(stored)), []
    with progress(len(patches), "Restoring") as advance:
        for patch in patches:
            reversals.append(encode(apply(db, patch)))
            match patch:
                case ["rolls", first_id, *_]:
                    tallies.forget(first_id)
                case ["former_names", *_] | ["characters", _, int(), _]:  # a name comes or goes
                    tallies.forget()
            advance(1)
    row = (f"[{','.join(reversals)}]", step_id)
    db.execute("UPDATE steps SET undone = NOT undone, patches = ? WHERE id = ?", row)


@lru_cache(maxsize=1)
def _timestamp(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat()
