"""Tables in an .xlsx workbook, one a sheet."""

import contextlib
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import cell_text
from wilddie_widget.files.escapes import unescape_from_workbook
from wilddie_widget.limits import MAX_COLUMNS
from wilddie_widget.results.rows import require

from .grid import Grid, HeaderScore, Line, grid_of
from .source import CHUNK_BYTES, Allowance

SHEET_ROWS = 1_048_576
_ROW_END = b"</row>"
_STATED_ROWS = re.compile(rb'<dimension ref="[A-Z]+[0-9]+:[A-Z]+([0-9]{1,9})"')
_BYTES_COUNTED_QUICKLY = 50_000_000
# A formula whose result is empty text is marked "str".
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?: (?!t="str")\w+="\w*")*+><f\b[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_LONGEST_FORMULA = 10_000


@contextlib.contextmanager
def open_workbook(
    stream: BinaryIO, allowance: Allowance, score: HeaderScore
) -> Iterator[tuple[int, Iterator[Grid]]]:
    """Give the number of rows, counted before any is parsed, and a grid for each sheet."""
    with _refusing_damage():
        rows = _count_rows(stream, allowance)
    require("openpyxl", "A workbook")
    import openpyxl

    with warnings.catch_warnings():
        # It warns of styles and extensions that it would lose on saving, and we never save.
        warnings.filterwarnings("ignore", module="openpyxl")
        with _refusing_damage():
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with contextlib.closing(book):
            yield rows, (_grid(sheet, score) for sheet in book.worksheets)


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(part.file_size for part in archive.infolist())


def _count_rows(stream: BinaryIO, allowance: Allowance) -> int:
    rows = 0
    with zipfile.ZipFile(stream) as archive:
        allowance.check_size(unpacked_size(archive), packed=True)
        for part in archive.infolist():
            if "worksheets/" in part.filename and part.filename.endswith(".xml"):
                rows -= 1  # the headings
                for more in _rows_in(archive, part):
                    rows += more
                    allowance.check_rows(rows)
    return max(rows, 0)


def _rows_in(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[int]:
    """Count in the XML, since a sheet often overstates its size; unless that would be slow."""
    with archive.open(part) as sheet:
        chunk = sheet.read(CHUNK_BYTES)
        stated = _STATED_ROWS.search(chunk)
        if stated and part.file_size > _BYTES_COUNTED_QUICKLY:
            yield int(stated[1])
            return
        while len(chunk) >= len(_ROW_END):
            yield chunk.count(_ROW_END)
            chunk = chunk[1 - len(_ROW_END) :] + sheet.read(CHUNK_BYTES)


def _grid(sheet: Any, score: HeaderScore) -> Grid:
    grid = grid_of(_lines(sheet), score, sheet=sheet.title, unit="row")
    if cells := _uncalculated(sheet):
        grid.notes.append(
            f"Sheet {shown(sheet.title)} has formulas without a saved value, which were read as "
            f"empty: {shown(' '.join(cells))}. Open the file in a spreadsheet program and save it."
        )
    return grid


def _uncalculated(sheet: Any) -> list[str]:
    """Name the cells that a script gave a formula. openpyxl cannot tell them from empty ones."""
    cells: dict[bytes, None] = {}
    chunk = b""
    with _refusing_damage(), sheet._get_source() as xml:
        while more := xml.read(CHUNK_BYTES):
            chunk = chunk[-_LONGEST_FORMULA:] + more
            if b"<f" in chunk:
                cells |= dict.fromkeys(_UNCALCULATED.findall(chunk))
    return [cell.decode() for cell in cells]


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()
    with _refusing_damage():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > SHEET_ROWS:
                raise ValueError("a row lies beyond the end of the sheet")
            yield Line(number, [unescape_from_workbook(cell_text(v)) for v in values[:MAX_COLUMNS]])


@contextlib.contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except WildDieError:
        raise
    except Exception as error:  # openpyxl lets any error of its zip and XML parsers through
        raise WildDieError(
            f"This is not an .xlsx workbook, or it is damaged ({error}). "
            "Open it in a spreadsheet program and save it as .xlsx or CSV."
        ) from error
