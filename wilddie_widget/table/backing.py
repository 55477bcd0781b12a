"""Following a campaign's path while others write, replace, protect or delete the file."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wilddie_widget.errors import WildDieError

from . import file
from .connection import Connection

_ANY_WRITE_PERMISSION = 0o222


class _Stamp(NamedTuple):
    inode: int
    mode: int
    size: int
    modified: int


class BackingFile:
    """The file behind a table. `trouble` says why steps cannot be saved, or is empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._stamp: _Stamp | None = None

    def connect(self) -> Connection:
        stamp = self._look()
        db = file.open_file(self.path)
        self._stamp = stamp
        # The system lets root write to a read-only file, but whoever protected it meant it.
        self.trouble = "" if stamp.mode & _ANY_WRITE_PERMISSION else str(file.read_only(self.path))
        return db

    def reconnect_if_changed(self) -> Connection | None:
        """Return a new connection if the file is not as this table left it.

        A backup copied over the file can fool SQLite's cache, so its own check is not enough.
        While the path holds no campaign, the old connection still serves to read and to save_as.
        """
        try:
            return None if self._look() == self._stamp else self.connect()
        except FileNotFoundError:
            self.trouble = (
                f"{self.path} was deleted or moved, so nothing changed. Put it back, or keep the "
                "campaign with save_as(path)."
            )
        except WildDieError as error:
            self.trouble = str(error)
        except sqlite3.OperationalError:
            raise  # a lock or a failing disk, which says nothing about the file
        except file.FAILURES as error:
            self.trouble = str(file.explain(error, self.path))
        self._stamp = None
        return None

    def accept_own_write(self) -> None:
        with suppress(OSError):
            stamp = self._look()
            if self._stamp and (stamp.inode, stamp.mode) == (self._stamp.inode, self._stamp.mode):
                self._stamp = stamp

    def _look(self) -> _Stamp:
        status = self.path.stat()
        return _Stamp(status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns)
