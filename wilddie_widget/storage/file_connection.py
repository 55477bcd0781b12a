"""A connection to a campaign's file, which other programs may lock, replace or delete."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import ref

from .connection import Connection
from .disk import Stamp, peek, uri_of
from .failures import damaged, displaced, displaced_while_written, error_code
from .identity import check_header, check_is_file

LOCK_WAIT_SECONDS = 5.0


class FileConnection(Connection):
    """It waits for locks, and commits a step only to the file that is at its path."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._inode = Stamp.of(path).inode
        self._before_writing: Stamp | None = None
        # No WeakSet: an interrupt that came during its callback, in Python, would be lost.
        self._cursors: set[ref[sqlite3.Cursor]] = set()
        super().__init__(f"{uri_of(path)}?mode=rw")

    def execute(self, statement: str, values: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor()
        self._cursors.add(ref(cursor, self._cursors.discard))  # first: an interrupt may follow
        return cursor.execute(statement, values)

    def begin(self, *, writing: bool) -> int:
        self._before_writing = None
        self._patiently("BEGIN IMMEDIATE" if writing else "BEGIN")
        ((data_version,),) = self._patiently("PRAGMA data_version")
        if writing:
            self._before_writing = self._stamp_in_place()
        return int(data_version)

    def commit(self) -> None:
        self.stop_reading()
        if not self._before_writing:
            self._patiently("COMMIT")
            return
        ((pages,),) = self.execute("PRAGMA page_count")
        try:
            self._patiently("COMMIT")
        except sqlite3.Error:
            if not self._present_stamp():
                raise displaced_while_written(self._path) from None
            raise
        if not self._present_stamp() or self._has_lost_pages(pages):
            raise displaced_while_written(self._path)

    def stop_reading(self) -> None:
        # A notebook keeps the last traceback, and with it any cursor and its lock.
        for reference in [*self._cursors]:
            if cursor := reference():
                cursor.close()

    def index_for_filters(self) -> None:
        """Do nothing: a file has them from the start."""

    def make_durable(self) -> None:
        """Have a commit outlast a power cut. On macOS only a full sync reaches the disk."""
        self._patiently("PRAGMA synchronous = EXTRA")
        self._patiently("PRAGMA fullfsync = ON")

    def _present_stamp(self) -> Stamp | None:
        """Return None unless this connection's file is still at its path."""
        with suppress(FileNotFoundError):
            if (stamp := Stamp.of(self._path)).inode == self._inode:
                return stamp._replace(mode=0)  # A change of permissions harms no step.
        return None

    def _stamp_in_place(self) -> Stamp:
        if stamp := self._present_stamp():
            return stamp
        raise displaced(self._path)

    def _has_lost_pages(self, pages: int) -> bool:
        """Tell whether the file has shrunk since a commit, as when a backup is copied over it."""
        try:
            ((now,),) = self.execute("PRAGMA page_count")
            return bool(now < pages and self.execute("PRAGMA auto_vacuum").fetchall() == [(0,)])
        except sqlite3.Error as error:  # A lock is another kernel's, which has found it sound.
            return error_code(error) != sqlite3.SQLITE_BUSY

    def _patiently(self, statement: str) -> sqlite3.Cursor:
        # SQLite's own wait backs off until a busy writer starves it, and cannot be interrupted.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            # A step writes nothing until it commits, so any change ignored the lock.
            if self._before_writing and self._before_writing != self._stamp_in_place():
                raise displaced(self._path)
            try:
                return self.execute(statement)
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)


def open_campaign(path: Path) -> FileConnection:
    """Connect to an existing campaign. Anything else is refused untouched."""
    check_is_file(path)
    check_header(path, *peek(path, "application_id", "user_version"))
    db = FileConnection(path)
    try:
        db.begin(writing=False)
        ((pages,),) = db.execute("PRAGMA page_count")
        ((page_size,),) = db.execute("PRAGMA page_size")
        # SQLite notices missing pages, but pads a last page that is only partly there.
        if path.stat().st_size % page_size or not pages:
            raise damaged(path)
        db.commit()
        db.execute("PRAGMA cache_spill = OFF")  # others can read on through a long step
        db.make_durable()
    except BaseException:
        db.close()
        raise
    return db
