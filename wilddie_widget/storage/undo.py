"""Remembering what a step changes, and taking it back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from wilddie_widget.progress import progress

from .connection import Connection
from .migration import migrate
from .patches import (
    apply,
    decode,
    encode,
    first_targets,
    insertion,
    reversal,
    reversing,
    swap,
    without_rows,
)
from .schema import STAGED_STEP
from .state import State
from .tallies import Tallies

_TELLING_BYTES = 4_000
_TELLING_ROWS = 8


class Changes:
    """Writes rows inside one transaction, remembering what they replaced.

    A file of an earlier format is migrated only once something changes.
    """

    __slots__ = ("_added", "_db", "_replaced", "_state")

    def __init__(self, db: Connection, state: State) -> None:
        self._db = db
        self._state = state
        self._added: dict[str, list[int]] = {}
        self._replaced: dict[tuple[str, int], list[Any]] = {}

    def __bool__(self) -> bool:
        return bool(self._added) or any(old != new for old, new in self._replaced.values())

    def add(self, table: str, row: Sequence[object]) -> int:
        """Insert a row and return its id, which must be above all that the table has held."""
        migrate(self._db, self._state)
        row_id = self._db.execute(insertion(table, len(row)), row).lastrowid or 0
        self._added.setdefault(table, [row_id, row_id])[1] = row_id
        return row_id

    def replace(self, table: str, row_id: int, row: tuple[object, ...] | None) -> None:
        """Overwrite a row, or with None delete it. Writing what is there is no change."""
        if not self._state.has(table):
            if row is None:
                return
            migrate(self._db, self._state)
        rows = [] if row is None else [row]
        before = swap(self._db, table, row_id, rows)
        if table not in self._added or row_id < self._added[table][0]:
            self._replaced.setdefault((table, row_id), [before, rows])[1] = rows

    def record(self, label: str) -> bool:
        """Put the changes on the undo list as one step, and say whether there were any."""
        # Written by hand, because starting the JSON encoder costs a twentieth of a whole roll.
        patches = [f'["{table}",{first},{last},[]]' for table, (first, last) in self._added.items()]
        for (table, row_id), (before, after) in self._replaced.items():
            if before != after:
                patches.append(encode(reversing(table, row_id, before, after)))
        if not patches:
            return False
        state = self._state
        migrate(self._db, state)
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


def step_fingerprint(db: Connection, step_id: int) -> tuple[object, ...]:
    """Return what tells a step from another of its number and name, with little reading.

    That is the start of what it would write, and the rows which that would overwrite.
    """
    with db.blobopen("steps", "patches", step_id, readonly=True) as blob:
        size, start = len(blob), blob.read(_TELLING_BYTES)
    rows = [
        db.execute(f"SELECT * FROM {table} WHERE id = ?", (row_id,)).fetchall()
        for table, row_id in first_targets(start)[:_TELLING_ROWS]
    ]
    return step_id, size, start, rows


def flip(db: Connection, step_id: int, tallies: Tallies) -> None:
    """Undo a step that stands, or redo one that was undone, and forget what that outdates."""
    with db.blobopen("steps", "patches", step_id, readonly=True) as blob:
        stored = blob.read()
    targets = [without_rows(patch) for patch in decode(stored)]
    with progress(3 * len(targets), "Restoring") as advance:

        def reversals() -> Iterator[bytes]:
            for place, target in enumerate(targets):
                yield f"{',' if place else '['}{encode(reversal(db, target))}".encode()
                advance(1)
            yield b"]"

        with _turning_over(db, step_id, reversals):
            for patch in decode(stored):
                apply(db, patch)
                match patch:
                    case ["rolls", first_id, *_]:
                        tallies.forget(first_id)
                    case ["former_names", *_] | ["characters", _, int(), _]:  # a name comes or goes
                        tallies.forget()
                advance(1)


@contextmanager
def _turning_over(
    db: Connection, step_id: int, pieces: Callable[[], Iterator[bytes]]
) -> Iterator[None]:
    """Take a step off the list, and after the block put it back flipped, with new patches.

    Those can be as large as the history, and SQLite holds a value twice to make a row of it. So
    the row is made first, in a temporary table that spills to disk, and then copied as it is into
    the pages that the block has freed.
    """
    for statement in STAGED_STEP:
        db.execute(statement)
    db.execute(
        """INSERT INTO staged
        SELECT id, label, NOT undone, CAST(zeroblob(?) AS TEXT) FROM steps WHERE id = ?""",
        (sum(map(len, pieces())), step_id),
    )
    with db.blobopen("staged", "patches", step_id, name="temp") as blob:
        for piece in pieces():
            blob.write(piece)
    db.execute("DELETE FROM steps WHERE id = ?", (step_id,))
    yield
    # To abort only this statement, SQLite would keep a second journal, as large as the first.
    db.execute("INSERT OR ROLLBACK INTO steps SELECT * FROM staged")
    db.execute("DELETE FROM staged")
