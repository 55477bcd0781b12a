"""SQLite connections that take one transaction at a time, and the one to a game in memory."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress

from .schema import FILTER_INDEXES, FORMAT, schema_of


class _Test:
    """What `test(...)` means in SQL. SQLite cannot redefine a function while a cursor is open."""

    function: Callable[..., bool]
    _raised: BaseException | None = None

    def __call__(self, *values: object) -> bool:
        try:
            return self.function(*values)
        except BaseException as error:
            self._raised = error
            raise

    def raise_what_it_raised(self) -> None:
        """SQLite puts an error of its own in the place of any other, an interrupt too."""
        raised, self._raised = self._raised, None
        if raised:
            raise raised from None


class Connection(sqlite3.Connection):
    """A database with no lock to wait for. It closes quietly when a cell run again drops it."""

    def __init__(self, uri: str = ":memory:") -> None:
        # Notebook hosts call from several threads; the store's lock keeps them apart.
        super().__init__(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)
        self.test = _Test()
        self.create_function("test", -1, self.test)

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # it never opened
            self.close()

    def begin(self, *, writing: bool) -> int:  # noqa: ARG002
        """Start a transaction that holds its lock; return a number that others' commits change."""
        self.execute("BEGIN")
        return 0

    def commit(self) -> None:
        self.execute("COMMIT")

    def file_format(self) -> int:
        ((version,),) = self.execute("PRAGMA user_version")
        return int(version)

    def stop_reading(self) -> None:
        """End the queries that were left half read, if they hold a lock."""

    def index_for_filters(self) -> None:
        for statement in FILTER_INDEXES:
            self.execute(statement)


def new_campaign(
    seed: int, variant: str, variant_options: str, claimed_names: Sequence[str] = ()
) -> Connection:
    """Return a campaign in memory, at the start of its first game session."""
    db = Connection()
    db.executescript(schema_of(FORMAT))
    db.execute("INSERT INTO campaign VALUES (1, ?, 1, ?, ?)", (str(seed), variant, variant_options))
    db.execute("INSERT INTO deck VALUES (1, '', '')")
    claim_names(db, claimed_names)
    return db


def claim_names(db: Connection, names: Sequence[str]) -> None:
    db.executemany("INSERT INTO claimed_names VALUES (NULL, ?)", zip(names))
