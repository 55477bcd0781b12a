"""What SQLite needs of paths and folders.

Closing any descriptor of a file drops all of a process's POSIX locks on it. SQLite works around
that only for its own, so nothing else may open a database, not even to see what it is.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import NamedTuple, Self
from urllib.parse import quote

from .connection import Connection
from .failures import error_code

JOURNAL_ENDINGS = ("-journal", "-wal")


class Stamp(NamedTuple):
    """What tells that a file has changed, without opening it."""

    inode: int
    mode: int
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> Self:
        status = path.stat()
        return cls(status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns)


def uri_of(path: PurePath) -> str:
    """Name an absolute path. SQLite refuses `as_uri()` of a network drive, which has a host."""
    text = path.as_posix()
    return f"file://{'' if text[0] == '/' else '/'}{quote(os.fsencode(text), safe='/:')}"


def peek(path: Path, *pragmas: str) -> list[int]:
    """Read numbers from a database's header, without a lock and without changing any file."""
    # An immutable connection never recovers a journal or checkpoints another program's log.
    with closing(Connection(f"{uri_of(path)}?mode=ro&immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # tolerates a commit that is under way
        return [db.execute(f"PRAGMA {name}").fetchall()[0][0] for name in pragmas]


def is_database(path: Path) -> bool:
    """Tell whether a regular file is one that SQLite can use, and so may hold a lock on."""
    try:
        return any(peek(path.absolute(), "schema_version"))  # an empty file has none
    except sqlite3.Error as error:
        return error_code(error) == sqlite3.SQLITE_CORRUPT


def journal_beside(path: Path) -> Path | None:
    """Find a journal that SQLite would pair with this path, whichever file it was written for."""
    journals = (path.with_name(path.name + ending) for ending in JOURNAL_ENDINGS)
    return next(filter(os.path.exists, journals), None)


def sync_folder(folder: Path) -> None:
    """Make a new name in a folder outlast a power cut."""
    with suppress(OSError):  # Windows and some drives cannot, and SQLite goes on without it too
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
