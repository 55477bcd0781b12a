"""Opening any source as grids. A file's content tells its kind; its name does not count."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator

from wilddie_widget.errors import WildDieError
from wilddie_widget.progress import progress

from .grid import Grid, HeaderScore, Line
from .records import read_frame, read_parquet
from .source import SQLITE_SIGNATURE, Allowance, FileSource, is_frame, open_stream
from .text import read_text
from .workbook import open_workbook

_OTHER_KINDS = {
    SQLITE_SIGNATURE: "a campaign or another database. Open it with Table(path=...)",
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx or CSV",
    b"%PDF-": "a PDF. Copy its text and paste that",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\x1f\x8b": "compressed. Unpack it first",
}
_ROWS_PER_REPORT = 500


@contextlib.contextmanager
def open_grids(
    source: FileSource, allowance: Allowance, score: HeaderScore
) -> Iterator[Iterator[Grid]]:
    """Check the limits, then give each sheet as a grid whose lines are read on demand."""
    with contextlib.ExitStack() as stack:
        try:
            rows, grids = _open(source, allowance, score, stack)
            advance = stack.enter_context(progress(rows, "Reading"))
            yield _counted(grids, rows, allowance, advance)
        except OSError as error:
            raise WildDieError(f"Cannot read the file: {error.strerror or error}.") from error


def _open(
    source: FileSource, allowance: Allowance, score: HeaderScore, stack: contextlib.ExitStack
) -> tuple[int, Iterable[Grid]]:
    if is_frame(source):
        rows, grid = read_frame(source, allowance, score)
        return rows, [grid]
    stream = stack.enter_context(open_stream(source))
    allowance.check_size(stream.seek(0, os.SEEK_END))
    stream.seek(0)
    head = stream.read(len(SQLITE_SIGNATURE))
    stream.seek(0)
    for signature, kind in _OTHER_KINDS.items():
        if head.startswith(signature):
            raise WildDieError(f"This is not a {allowance.kind}: it is {kind}.")
    if head.startswith(b"PK\x03\x04"):
        return stack.enter_context(open_workbook(stream, allowance, score))
    read = read_parquet if head.startswith(b"PAR1") else read_text
    rows, grid = read(stream, allowance, score)
    return rows, [grid]


def _counted(
    grids: Iterable[Grid], foreseen: int, allowance: Allowance, advance: Callable[[int], object]
) -> Iterator[Grid]:
    """Report progress, and hold the row limit where the quick count was misled."""
    rows = 0

    def count(lines: Iterator[Line]) -> Iterator[Line]:
        nonlocal rows
        for line in lines:
            rows += 1
            allowance.check_rows(rows)
            if rows % _ROWS_PER_REPORT == 0:
                advance(_ROWS_PER_REPORT)
            yield line

    for grid in grids:
        foreseen += not grid.headings  # the quick count took the first row for headings
        allowance.check_rows(foreseen)
        grid.lines = count(grid.lines)
        yield grid
