"""One campaign in SQLite, in memory or in a file, with one transaction a call."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock, get_ident
from typing import Concatenate, ParamSpec, TypeVar

from wilddie_widget.errors import WildDieError

from . import file
from .audit import is_damaged
from .backing import BackingFile
from .connection import Connection
from .state import State, load_state
from .step import Step, flip, next_step

P = ParamSpec("P")
T = TypeVar("T")

CLOSED = "This table is closed. Make a new Table to go on."


class Store:
    """Runs work against the campaign as it is now, whole or not at all.

    `revision` rises with every change that this store makes or notices; `listeners` are then
    called, outside the transaction. `farewells` are called just before it closes.
    """

    def __init__(self, db: Connection, backing: BackingFile | None = None) -> None:
        self.lock = RLock()
        self.backing = backing
        self.revision = 0
        self.listeners: list[Callable[[], object]] = []
        self.farewells: list[Callable[[], object]] = []
        self._db: Connection | None = db
        self._state: State | None = None
        self._data_version: int | None = None
        self._reading: tuple[int, Connection, State] | None = None

    @classmethod
    def open(cls, path: Path, start: Callable[[], Connection] | None = None) -> "Store":
        """Open a campaign file; if there is none, `start` gives the campaign to create."""
        try:
            if start and not path.exists():
                with suppress(FileExistsError):  # another kernel was first
                    file.copy_to_new_file(start(), path)
            backing = BackingFile(path)
            return cls(backing.connect(), backing)
        except file.FAILURES as error:
            raise file.explain(error, path) from None

    def read(
        self, work: Callable[Concatenate[Connection, State, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run work in a transaction of its own, or as part of a read that is under way."""

        def as_read(db: Connection, state: State) -> T:
            self._reading = get_ident(), db, state
            try:
                return work(db, state, *args, **named)
            finally:
                self._reading = None

        if (reading := self._reading) and reading[0] == get_ident():
            return work(reading[1], reading[2], *args, **named)
        return self._transact(as_read, writing=False)

    def state(self) -> State:
        """Return the present state, to be read under `lock`."""
        return self.read(lambda _, state: state)

    def step(self, work: Callable[Concatenate[Step, P], T], *args: P.args, **named: P.kwargs) -> T:
        def as_step(db: Connection, state: State) -> T:
            step = Step(db, state)
            result = work(step, *args, **named)
            if step.record():
                self.revision += 1
            return result

        return self._transact(as_step, writing=True)

    def travel(self, *, redo: bool) -> str:
        """Undo or redo one step, and return its label."""

        def swap(db: Connection, state: State) -> str:
            found = next_step(db, state, undone=redo)
            if found is None:
                raise WildDieError(f"There is nothing to {'redo' if redo else 'undo'}.")
            self._state = None
            flip(db, found[0], state.tallies)
            self._load(db).tallies = state.tallies
            self.revision += 1
            return found[1]

        return self._transact(swap, writing=True)

    def save_as(self, path: Path) -> None:
        """Copy the campaign to a new file, and go on in that file."""

        def copy(db: Connection, _: State) -> tuple[Connection, BackingFile]:
            try:
                file.copy_to_new_file(db, path)
                backing = BackingFile(path)
                return backing.connect(), backing
            except FileExistsError:
                message = f"{path} exists, and save_as never overwrites. Choose another name."
                raise WildDieError(message, field="path") from None
            except file.FAILURES as error:
                raise file.explain(error, path) from None

        with self.lock:
            db, self.backing = self.read(copy)
            self._switch(db)
        self._announce()

    def touch(self) -> None:
        """Report a change that lies outside the campaign, such as a house rule supplied."""
        self.revision += 1
        self._announce()

    def close(self) -> None:
        farewells, self.farewells = self.farewells, []
        try:
            _call_each(farewells)
        finally:
            with self.lock:
                if self._db is not None:
                    self._db.close()
                self._db = self._state = None
                self.listeners.clear()

    @property
    def is_closed(self) -> bool:
        return self._db is None

    @property
    def path(self) -> Path | None:
        return self.backing.path if self.backing else None

    def _transact(self, work: Callable[[Connection, State], T], *, writing: bool) -> T:
        revision = self.revision
        try:
            with self.lock:
                try:
                    db = self._begin(writing=writing)
                    result = work(db, self._state or self._load(db))
                    db.commit()
                except BaseException as error:  # an interrupt, too, leaves the table as it was
                    self._roll_back(writing=writing)
                    self._blame_the_file(error)
                    raise
                if writing and self.backing:
                    self.backing.accept_own_write()
                return result
        finally:
            if self.revision != revision:
                self._announce()

    def _begin(self, *, writing: bool) -> Connection:
        if self._db is None:
            raise WildDieError(CLOSED)
        if self.backing:
            if reopened := self.backing.reconnect_if_changed():
                self._switch(reopened)
            if writing and self.backing.trouble:
                raise WildDieError(self.backing.trouble, field="path")
        data_version = self._db.begin(writing=writing)
        if self._data_version not in (None, data_version):
            self._state = None
            self.revision += 1
        self._data_version = data_version
        return self._db

    def _load(self, db: Connection) -> State:
        self._state = load_state(db)
        return self._state

    def _blame_the_file(self, error: BaseException) -> None:
        """Raise a refusal in place of an error that SQLite, or damage to the file, has caused."""
        if isinstance(error, sqlite3.Error):
            raise file.explain(error, self.path) from None
        is_unexpected = isinstance(error, Exception) and not isinstance(error, WildDieError)
        if is_unexpected and self._db and self.path and is_damaged(self._db):
            raise file.damaged(self.path) from None

    def _roll_back(self, *, writing: bool) -> None:
        if writing:
            self._state = None
        if self._db is not None:
            with suppress(sqlite3.Error):  # the journal then mends the file at its next use
                self._db.rollback()

    def _switch(self, db: Connection) -> None:
        old, self._db, self._state, self._data_version = self._db, db, None, None
        self.revision += 1
        if old is not None:
            old.close()

    def _announce(self) -> None:
        if self.listeners:
            _call_each(self.listeners)


def _call_each(callbacks: list[Callable[[], object]]) -> None:
    """Call them all, since one's fault is not the others', and then raise the first error."""
    errors = []
    for callback in tuple(callbacks):
        try:
            callback()
        except Exception as error:  # noqa: BLE001
            errors.append(error)
    if errors:
        raise errors[0]
