"""A campaign that is played in memory, and written to its file whole with each step.

This is for a browser's drive. It has no locks, and stores a file only as it is closed, and then all
at once: SQLite cannot work there, but a step needs no journal.
"""

from contextlib import closing, suppress
from pathlib import Path

from wilddie_widget.browser import forget_if_deleted

from .connection import Connection
from .disk import journal_beside
from .failures import damaged, displaced, explained, not_a_campaign, refusal
from .identity import check_header, check_is_file


class WholeFileConnection(Connection):
    """It commits a step only over the very bytes that it last read or wrote."""

    def __init__(self, path: Path, content: bytes) -> None:
        super().__init__()
        self._path = path
        self._content = content
        self._changes_before = 0

    def begin(self, *, writing: bool) -> int:
        self._changes_before = self.total_changes
        return super().begin(writing=writing)

    def commit(self) -> None:
        if self.total_changes == self._changes_before:
            super().commit()
            return
        # Before the commit, so that a failure rolls the step back.
        content = self.serialize()
        with explained(self._path):
            if not self.is_current():
                raise displaced(self._path)
            with self._path.open("r+b") as file:  # "wb" would store an empty file first
                file.write(content)
        super().commit()
        self._content = content + self._content[len(content) :]  # A file never shrinks.

    def is_current(self) -> bool:
        with suppress(FileNotFoundError):
            return self._path.read_bytes() == self._content
        return False

    def index_for_filters(self) -> None:
        """Do nothing: a file has them from the start."""


def open_whole(path: Path) -> WholeFileConnection:
    """Read an existing campaign. Anything else is refused untouched."""
    forget_if_deleted(path)
    path.stat()  # so that a missing file raises FileNotFoundError
    check_is_file(path)
    if journal := journal_beside(path):
        raise refusal(
            f"{journal} may hold an unfinished step, which cannot be taken back in a browser. Open "
            f"{path.name} once on the computer that it came from, and upload it alone."
        )
    if not (content := path.read_bytes()):
        raise not_a_campaign(path)
    # Unlike a copy of it, a deserialized database would not serialize a step that is under way.
    with closing(Connection()) as stored:
        stored.deserialize(content)
        application, version, pages, page_size = (
            stored.execute(f"PRAGMA {name}").fetchall()[0][0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        check_header(path, application, version)
        if len(content) % page_size or len(content) < pages * page_size:
            raise damaged(path)
        db = WholeFileConnection(path, content)
        stored.backup(db)
    return db


def write_whole(db: Connection, path: Path) -> None:
    """Write a new file. Raise FileExistsError if the name is taken."""
    content = db.serialize()
    path.touch(exist_ok=False)
    try:
        with path.open("r+b") as file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
