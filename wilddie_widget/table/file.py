"""Opening and creating a campaign's SQLite file, and saying what is wrong with one."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from wilddie_widget.errors import WildDieError, shown

from .connection import Connection, error_code
from .schema import APPLICATION_ID, FILTER_INDEXES, FORMAT

# SQLite quotes a garbled schema in its message, which Python then fails to decode.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
_LONGEST_PATH = 4_096


def as_path(given: object) -> Path:
    """Return an absolute path, so that changing directory later does not lose the file."""
    if isinstance(given, str | os.PathLike) and 0 < len(str(given).strip()) <= _LONGEST_PATH:
        with suppress(OSError, RuntimeError, TypeError, ValueError):
            return Path(given).expanduser().resolve()
    raise WildDieError(
        f"{shown(given)} is not a path. Give one such as 'campaign.wilddie'.", field="path"
    )


def open_file(path: Path) -> Connection:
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
        raise _refusal(f"{path} is not a file. Give the path of a campaign file.")
    # An immutable connection never recovers a journal or checkpoints another program's log.
    with closing(Connection(f"{path.as_uri()}?mode=ro&immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # tolerates a commit that is under way
        ((application,),) = db.execute("PRAGMA application_id")
        ((version,),) = db.execute("PRAGMA user_version")
    if application != APPLICATION_ID or version < 1:
        raise _not_a_campaign(path)
    if version > FORMAT:
        raise _refusal(
            f"{path} is a campaign of format {version}, from a newer version; this one reads up "
            f"to format {FORMAT}. Upgrade wilddie-widget to open it."
        )


def copy_to_new_file(source: Connection, path: Path) -> None:
    """Write a campaign that appears whole or not at all; raise FileExistsError if it is taken."""
    if not path.parent.is_dir():
        raise _refusal(f"The folder {path.parent} does not exist. Create it, or pick another path.")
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


def explain(error: Exception, path: Path | None) -> WildDieError:
    """Turn a failure of SQLite or the system into its cause and the way out."""
    if path is None:
        return WildDieError(f"The table could not be kept in memory ({error}). Nothing changed.")
    if isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error):
        return damaged(path)
    match error_code(error):
        case sqlite3.SQLITE_NOTADB:
            return _not_a_campaign(path)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT:
            return damaged(path)
        case sqlite3.SQLITE_READONLY:
            return read_only(path)
        case sqlite3.SQLITE_BUSY:
            advice = "is locked by another kernel or program. Let it finish or close it"
        case sqlite3.SQLITE_FULL:
            advice = "could not be written: the disk is full. Free some space"
        case sqlite3.SQLITE_IOERR:
            advice = "could not be read or written. See whether the disk is full or disconnected"
        case _:
            cause = getattr(error, "strerror", None) or error
            advice = f"could not be used ({cause}). Check its folder and its permissions"
    return _refusal(f"{path} {advice}, then try again. Nothing changed.")


def damaged(path: Path) -> WildDieError:
    return _refusal(f"{path} is cut short or damaged, and was left as it is. Restore a backup.")


def read_only(path: Path) -> WildDieError:
    return _refusal(
        f"{path} or its folder is read-only, so nothing changed. Make it writable, or go on in "
        "a copy with save_as(path)."
    )


def _not_a_campaign(path: Path) -> WildDieError:
    return _refusal(
        f"{path} is not a campaign file, or is cut short, and was left as it is. To start a "
        "campaign, give a path that does not exist yet."
    )


def _refusal(message: str) -> WildDieError:
    return WildDieError(message, field="path")
