"""Remembering what a step changes, and taking it back."""

from collections.abc import Sequence
from typing import Any

from wilddie_widget.progress import progress

from .connection import Connection
from .patches import apply, decode, encode, insertion, reversing, swap
from .state import State
from .tallies import Tallies


class Changes:
    """Writes rows inside one transaction, remembering what they replaced."""

    __slots__ = ("_added", "_db", "_replaced")

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._added: dict[str, list[int]] = {}
        self._replaced: dict[tuple[str, int], list[Any]] = {}

    def add(self, table: str, row: Sequence[object]) -> int:
        """Insert a row and return its id. A step's ids in a table are consecutive."""
        row_id = self._db.execute(insertion(table, len(row)), row).lastrowid or 0
        self._added.setdefault(table, [row_id, row_id])[1] = row_id
        return row_id

    def replace(self, table: str, row_id: int, row: tuple[object, ...] | None) -> None:
        """Overwrite a row, or with None delete it. Writing what is there is no change."""
        rows = [] if row is None else [row]
        before = swap(self._db, table, row_id, row_id, rows)
        if table not in self._added or row_id < self._added[table][0]:
            self._replaced.setdefault((table, row_id), [before, rows])[1] = rows

    def record(self, state: State, label: str) -> bool:
        """Put the changes on the undo list as one step, and say whether there were any."""
        # Written by hand, because starting the JSON encoder costs a twentieth of a whole roll.
        patches = [f'["{table}",{first},{last},[]]' for table, (first, last) in self._added.items()]
        for (table, row_id), (before, after) in self._replaced.items():
            if before != after:
                patches.append(encode(reversing(table, row_id, before, after)))
        if not patches:
            return False
        if state.steps_kept > state.steps_done:
            self._db.execute("DELETE FROM steps WHERE undone")
        state.steps_kept = state.steps_done = state.steps_done + 1
        row = (state.steps_done, label, f"[{','.join(patches)}]")
        self._db.execute("INSERT INTO steps VALUES (?, ?, 0, ?)", row)
        return True


def step_label(db: Connection, step_id: int) -> str:
    """Return what a step is called, to follow the word "Undo", or "" if there is no such step."""
    found = db.execute("SELECT label FROM steps WHERE id = ?", (step_id,)).fetchone()
    return found[0] if found else ""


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
