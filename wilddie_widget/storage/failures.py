"""Saying what is wrong with a campaign's file, and the way out."""

import sqlite3
from pathlib import Path

from wilddie_widget.errors import WildDieError

from .connection import error_code

# SQLite quotes a garbled schema in its message, which Python then fails to decode.
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)


def explain(error: Exception, path: Path | None) -> WildDieError:
    """Turn a failure of SQLite or the system into its cause and the way out."""
    if path is None:
        return WildDieError(f"The table could not be kept in memory ({error}). Nothing changed.")
    if isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error):
        return damaged(path)
    match error_code(error):
        case sqlite3.SQLITE_NOTADB:
            return not_a_campaign(path)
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
    return refusal(f"{path} {advice}, then try again. Nothing changed.")


def damaged(path: Path) -> WildDieError:
    return refusal(f"{path} is cut short or damaged, and was left as it is. Restore a backup.")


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
