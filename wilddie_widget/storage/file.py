"""Following the file at a campaign's path."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from wilddie_widget import browser
from wilddie_widget.errors import WildDieError

from .connection import Connection
from .disk import Stamp, journal_beside
from .failures import FAILURES, explain, read_only, refusal
from .file_connection import open_campaign
from .whole_file import WholeFileConnection, open_whole

_ANY_WRITE_PERMISSION = 0o222


class CampaignFile:
    """Follows a path while others write, replace, protect or delete the file.

    `trouble` says why steps cannot be saved, or is empty.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._stamp: Stamp | None = None
        self._inode = self._process = 0

    def connect(self) -> Connection:
        stamp = Stamp.of(self.path)
        db = open_campaign(self.path)
        self._stamp, self._inode, self._process = stamp, stamp.inode, os.getpid()
        # The system lets root write to a read-only file, but whoever protected it meant it.
        self.trouble = "" if stamp.mode & _ANY_WRITE_PERMISSION else str(read_only(self.path))
        return db

    def reconnect_if_changed(self) -> Connection | None:
        """Return a new connection if the file is not as this table left it, or after a fork.

        A backup copied over the file can fool SQLite's cache, so its own check is not enough.
        While the path holds no campaign, the old connection still serves to read and to save_as.
        """
        try:
            return None if self._is_current() else self.connect()
        except FileNotFoundError:
            self.trouble = (
                f"{self.path} was deleted or moved, so nothing changed. Put it back, or keep the "
                "campaign with save_as(path)."
            )
        except WildDieError as error:
            self.trouble = str(error)
        except sqlite3.OperationalError:
            raise  # a lock or a failing disk, which says nothing about the file
        except FAILURES as error:
            self.trouble = str(explain(error, self.path))
        self._stamp = None
        self._refuse_anothers_journal()
        return None

    def seems_changed(self) -> bool:
        """Go by its size and time, which may miss a change within one tick of a coarse clock."""
        try:
            return Stamp.of(self.path) != self._stamp
        except OSError:
            return True

    def accept_own_write(self) -> None:
        with suppress(OSError):
            stamp = Stamp.of(self.path)
            if self._stamp and (stamp.inode, stamp.mode) == (self._stamp.inode, self._stamp.mode):
                self._stamp = stamp

    def _is_current(self) -> bool:
        return Stamp.of(self.path) == self._stamp and self._process == os.getpid()

    def _refuse_anothers_journal(self) -> None:
        # The old connection finds its journal by name, and would play another file's back.
        with suppress(OSError):
            if (journal := journal_beside(self.path)) and Stamp.of(self.path).inode != self._inode:
                raise refusal(
                    f"Another database has taken the place of {self.path}, and is in use. Move it "
                    f"away with {journal.name}, then keep the campaign with save_as(path)."
                )


class WholeFile(CampaignFile):
    """Follows a file that is written whole. It goes by the bytes, which cost little more to get."""

    _db: WholeFileConnection

    def connect(self) -> Connection:
        self._db = open_whole(self.path)
        self.trouble = ""
        return self._db

    def seems_changed(self) -> bool:
        """Leave it to the next transaction, which reads the file in any case."""
        return True

    def accept_own_write(self) -> None:
        """Do nothing: the connection knows what it wrote."""

    def _is_current(self) -> bool:
        return not self.trouble and self._db.is_current()

    def _refuse_anothers_journal(self) -> None:
        """Do nothing: a database in memory plays back no journal."""


def campaign_file(path: Path) -> CampaignFile:
    return WholeFile(path) if browser.IN_BROWSER else CampaignFile(path)
