"""Saying what is wrong with a campaign's file, and the way out."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wilddie_widget.errors import WildDieError

# SQLite quotes a garbled schema in its message, which Python then fails to decode.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
# Damage can cause these, but so can much else.
AMBIGUOUS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise explain(error, path) from None


def explain(error: Exception, path: Path | None) -> WildDieError:
    """Turn a failure of SQLite or the system into its cause and the way out."""
    if path is None:
        return WildDieError(
            f"The table could not be kept in memory ({error}), and nothing changed. If room ran "
            "out, free some memory, or the system's temporary folder, which a large undo uses."
        )
    if shows_damage(error):
        return damaged(path)
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED:
        return displaced(path)
    match error_code(error):
        case sqlite3.SQLITE_NOTADB:
            return not_a_campaign(path)
        case sqlite3.SQLITE_READONLY:
            return read_only(path)
        case sqlite3.SQLITE_BUSY:
            advice = "is locked by another kernel or program. Let it finish or close it"
        case sqlite3.SQLITE_FULL:
            advice = "could not be written: the disk is full. Free some space"
        case sqlite3.SQLITE_IOERR:
            advice = "could not be read or written. See whether the disk is full or disconnected"
        case code if code in AMBIGUOUS:
            advice = f"could not be used (SQLite says: {error}). Open the campaign anew"
        case _:
            cause = getattr(error, "strerror", None) or error
            advice = f"could not be used ({cause}). Check its folder and its permissions"
    return refusal(f"{path} {advice}, then try again. Nothing changed.")


def error_code(error: BaseException) -> int:
    """Return SQLite's primary result code, or 0 for an error that has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def shows_damage(error: Exception) -> bool:
    is_garbled = isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error)
    return is_garbled or error_code(error) == sqlite3.SQLITE_CORRUPT


def damaged(path: Path) -> WildDieError:
    return refusal(f"{path} is cut short or damaged, and was left as it is. Restore a backup.")


def displaced(path: Path) -> WildDieError:
    return refusal(
        f"{path} was replaced, moved, deleted or touched by another program during this step, so "
        "the step was not saved there. See that the right file is in its place, and try again."
    )


def displaced_while_written(path: Path) -> WildDieError:
    return refusal(
        f"{path} was replaced, moved or deleted during this step, just as it was written. A file "
        "that was moved may hold the step, and one that was put there may be harmed. Put the right "
        "file in its place, and look at its history before you try again."
    )


def read_only(path: Path) -> WildDieError:
    return refusal(
        f"{path} or its folder is read-only, so nothing changed. Make it writable, or go on in "
        "a copy with save_as(path)."
    )


def not_a_campaign(path: Path) -> WildDieError:
    return refusal(
        f"{path} is not a campaign file, or is cut short, and was left as it is. To start a "
        "campaign, give a path that does not exist yet."
    )


def refusal(message: str) -> WildDieError:
    return WildDieError(message, field="path")
