"""SQLite connections, to a file and in memory, that take one transaction at a time."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress

from .schema import FILTER_INDEXES, SCHEMA

LOCK_WAIT_SECONDS = 5.0


class _Test:
    """What `test(...)` means in SQL. SQLite cannot redefine a function while a cursor is open."""

    function: Callable[..., bool]

    def __call__(self, *values: object) -> bool:
        return self.function(*values)


class Connection(sqlite3.Connection):
    """A connection to a file. It closes quietly when dropped, as a cell run again drops it."""

    def __init__(self, uri: str) -> None:
        # Notebook hosts call from several threads; the store's lock keeps them apart.
        super().__init__(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)
        self.test = _Test()
        self.create_function("test", -1, self.test)

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # it never opened
            self.close()

    def begin(self, *, writing: bool) -> int:
        """Start a transaction that holds its lock; return a number that others' commits change."""
        self._patiently("BEGIN IMMEDIATE" if writing else "BEGIN")
        return int(self._patiently("PRAGMA data_version").fetchone()[0])

    def commit(self) -> None:
        self._patiently("COMMIT")

    def index_for_filters(self) -> None:
        """Make sure of `FILTER_INDEXES`. A file has them from the start."""

    def _patiently(self, statement: str) -> sqlite3.Cursor:
        # SQLite's own wait backs off until a busy writer starves it, and cannot be interrupted.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                return self.execute(statement)
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)


class MemoryConnection(Connection):
    """A database that nothing else sees, so there is no lock to wait for."""

    def __init__(self) -> None:
        super().__init__(":memory:")

    def begin(self, *, writing: bool) -> int:  # noqa: ARG002
        self.execute("BEGIN")
        return 0

    def commit(self) -> None:
        self.execute("COMMIT")

    def index_for_filters(self) -> None:
        for statement in FILTER_INDEXES:
            self.execute(statement)


def new_campaign(seed: int, variant: str, variant_options: str) -> Connection:
    """Return a campaign in memory, at the start of its first game session."""
    db = MemoryConnection()
    db.executescript(SCHEMA)
    db.execute("INSERT INTO campaign VALUES (1, ?, 1, ?, ?)", (str(seed), variant, variant_options))
    db.execute("INSERT INTO deck VALUES (1, '', '')")
    return db


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error that has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
