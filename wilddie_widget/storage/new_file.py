"""Writing a campaign to a new file, which appears whole or not at all."""

import os
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from wilddie_widget import browser
from wilddie_widget.errors import WildDieError

from .connection import Connection
from .disk import JOURNAL_ENDINGS, journal_beside, sync_folder
from .failures import FAILURES, damaged, explained, refusal
from .file import campaign_file
from .file_connection import FileConnection
from .schema import FILTER_INDEXES, tables_of
from .whole_file import write_whole

_DRAFT = ".{}.wilddie-draft"


def create_if_missing(path: Path, start: Callable[[], Connection]) -> None:
    """Write the campaign that `start` gives, unless there is a file, or another kernel is first."""
    with explained(path), suppress(FileExistsError):
        if not path.exists():
            _write(start(), path)


def save_copy(source: Connection, origin: Path | None, path: Path) -> None:
    """Copy a campaign, inside a transaction, and see that the copy reads back under its name."""
    if origin and not _is_sound(source):
        raise damaged(origin)
    expected = _outline(source)
    with explained(path):
        try:
            _write(source, path)
        except FileExistsError:
            message = f"{path} exists, and save_as never overwrites. Choose another name."
            raise refusal(message) from None
        with suppress(WildDieError, *FAILURES), closing(campaign_file(path).connect()) as copy:
            copy.begin(writing=False)
            if _is_sound(copy) and _outline(copy) == expected:
                return
        path.unlink(missing_ok=True)
    raise refusal(
        f"{path} did not read back as it was written, so it was removed, and the game is still "
        "where it was. Save it in another folder, or on another disk."
    )


def has_other_names(path: Path) -> bool:
    """Tell whether a file has hard links, besides the draft that it was written as."""
    with suppress(OSError):
        if path.stat().st_nlink > 1:
            drafts = sum(map(path.samefile, path.parent.glob(_DRAFT.format("*"))))
            return path.stat().st_nlink > 1 + drafts
    return False


def _write(source: Connection, path: Path) -> None:
    """Raise FileExistsError if the name is taken."""
    _check_place(path)
    if browser.IN_BROWSER:
        with closing(Connection()) as target:
            _copy(source, target)
            write_whole(target, path)
    else:
        _write_by_draft(source, path)


def _copy(source: Connection, target: Connection) -> None:
    source.backup(target)
    for statement in FILTER_INDEXES:
        target.execute(statement)


def _write_by_draft(source: Connection, path: Path) -> None:
    draft = path.with_name(_DRAFT.format(secrets.token_hex(8)))
    draft.touch(exist_ok=False)
    try:
        with closing(FileConnection(draft)) as target:
            target.make_durable()
            _copy(source, target)
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:  # FAT and cloud drives have no hard links
            path.touch(exist_ok=False)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _check_place(path: Path) -> None:
    if browser.is_lost_at_reload(path):
        raise refusal(
            f"{path} would be lost when this page closes, since the browser keeps only files in "
            f"{browser.DRIVE}. Give a plain file name. If you did, open the site by https in a "
            "window that is not private, and reload it without Shift; or play without saving."
        )
    if not path.parent.is_dir():
        raise refusal(f"The folder {path.parent} does not exist. Create it, or pick another path.")
    # Looked for first, so that it cannot be that of a kernel which has just made this campaign.
    journal = journal_beside(path)
    if path.exists():
        raise FileExistsError
    if journal:
        raise refusal(
            f"{journal} may hold an unfinished step of an earlier {path.name}, and would damage a "
            "new one. Choose another name, or move it away: beside that campaign, if you have it."
        )
    for ending in JOURNAL_ENDINGS:
        if str(path).endswith(ending) and (owner := Path(str(path)[: -len(ending)])).is_file():
            raise refusal(
                f"{path} would be taken for the journal of {owner.name}, and deleted. Choose "
                "another name."
            )


def _is_sound(db: Connection) -> bool:
    return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def _outline(db: Connection) -> list[object]:
    """Return what tells one sound campaign from another: its seed, and how much it holds."""
    tables = tables_of(db.file_format())
    queries = ["SELECT * FROM campaign", *(f"SELECT count(*) FROM {table}" for table in tables)]
    return [db.execute(query).fetchall() for query in queries]
