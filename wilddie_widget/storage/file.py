"""Opening, following and creating a campaign's SQLite file."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from wilddie_widget.errors import WildDieError

from .connection import Connection
from .failures import FAILURES, damaged, explain, not_a_campaign, read_only, refusal
from .schema import APPLICATION_ID, FILTER_INDEXES, FORMAT

_ANY_WRITE_PERMISSION = 0o222


class _Stamp(NamedTuple):
    inode: int
    mode: int
    size: int
    modified: int


class CampaignFile:
    """Follows a path while others write, replace, protect or delete the file.

    `trouble` says why steps cannot be saved, or is empty.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._stamp: _Stamp | None = None

    def connect(self) -> Connection:
        stamp = self._look()
        db = _open(self.path)
        self._stamp = stamp
        # The system lets root write to a read-only file, but whoever protected it meant it.
        self.trouble = "" if stamp.mode & _ANY_WRITE_PERMISSION else str(read_only(self.path))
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
        except FAILURES as error:
            self.trouble = str(explain(error, self.path))
        self._stamp = None
        return None

    def seems_changed(self) -> bool:
        """Go by its size and time, which may miss a change within one tick of a coarse clock."""
        try:
            return self._look() != self._stamp
        except OSError:
            return True

    def accept_own_write(self) -> None:
        with suppress(OSError):
            stamp = self._look()
            if self._stamp and (stamp.inode, stamp.mode) == (self._stamp.inode, self._stamp.mode):
                self._stamp = stamp

    def _look(self) -> _Stamp:
        status = self.path.stat()
        return _Stamp(status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns)


def _open(path: Path) -> Connection:
    """Connect to an existing campaign. Anything else is refused untouched."""
    _identify(path)
    db = Connection(f"{path.as_uri()}?mode=rw")
    try:
        db.begin(writing=False)
        ((pages,),) = db.execute("PRAGMA page_count")
        ((page_size,),) = db.execute("PRAGMA page_size")
        # SQLite notices missing pages, but pads a last page that is only partly there.
        if path.stat().st_size % page_size or not pages:
            raise damaged(path)
        db.commit()
        db.execute("PRAGMA cache_spill = OFF")  # others can read on through a long step
    except BaseException:
        db.close()
        raise
    return db


def _identify(path: Path) -> None:
    if not path.is_file():
        raise refusal(f"{path} is not a file. Give the path of a campaign file.")
    # An immutable connection never recovers a journal or checkpoints another program's log.
    with closing(Connection(f"{path.as_uri()}?mode=ro&immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # tolerates a commit that is under way
        ((application,),) = db.execute("PRAGMA application_id")
        ((version,),) = db.execute("PRAGMA user_version")
    if application != APPLICATION_ID or version < 1:
        raise not_a_campaign(path)
    if version > FORMAT:
        raise refusal(
            f"{path} is a campaign of format {version}, from a newer version; this one reads up "
            f"to format {FORMAT}. Upgrade wilddie-widget to open it."
        )


def copy_to_new_file(source: Connection, path: Path) -> None:
    """Write a campaign that appears whole or not at all; raise FileExistsError if it is taken."""
    if not path.parent.is_dir():
        raise refusal(f"The folder {path.parent} does not exist. Create it, or pick another path.")
    draft = path.with_name(f".{secrets.token_hex(8)}.wilddie-draft")
    draft.touch(exist_ok=False)
    try:
        with closing(Connection(draft.as_uri())) as target:
            source.backup(target)
            for statement in FILTER_INDEXES:
                target.execute(statement)
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:  # FAT and cloud drives have no hard links
            path.touch(exist_ok=False)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
