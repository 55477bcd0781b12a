"""Writing rows as CSV, xlsx, JSON Lines or Parquet."""

import contextlib
import csv
import io
import json
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from wilddie_widget.errors import WildDieError, shown, warn
from wilddie_widget.files.tables.records import parquet_size
from wilddie_widget.files.tables.workbook import SHEET_ROWS, unpacked_size
from wilddie_widget.libraries import require
from wilddie_widget.progress import progress
from wilddie_widget.results import Row, Rows

from .atomic import replacing
from .cells import Memo, cell_text
from .escapes import mark_as_text, workbook_text
from .tables import LOG_FILE
from .writable import check_writable

EXPORT_FORMATS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
    "parquet": "application/vnd.apache.parquet",
}
"""Each format, by its file extension, and its media type."""

_BATCH_ROWS = 1000
_MIN_COLUMN_WIDTH = 10
_TIME_COLUMN_WIDTH = 26

_Batches = Iterable[list[Row]]


def export_rows(rows: Rows, path: str | os.PathLike[str]) -> Path:
    """Write the format that the extension names. If that fails, any earlier file stays whole."""
    try:
        path = Path(path)
    except TypeError:
        raise WildDieError(
            f"Give the path of a file, such as 'rolls.csv', not {shown(path)}.", field="path"
        ) from None
    with replacing(path) as stream:
        _write(rows, path.suffix, stream)
    with contextlib.suppress(OSError), path.expanduser().open("rb") as written:
        _warn_if_too_large(len(rows), path.suffix, written)
    return path


def export_bytes(rows: Rows, file_format: str) -> bytes:
    """Give the content of the file that `export_rows` would write, for a download."""
    stream = io.BytesIO()
    _write(rows, file_format, stream)
    _warn_if_too_large(len(rows), file_format, stream)
    return stream.getvalue()


def _warn_if_too_large(rows: int, extension: str, written: BinaryIO) -> None:
    """Measure a file as `read_log` will."""
    try:
        LOG_FILE.check_rows(rows)
        LOG_FILE.check_size(written.seek(0, os.SEEK_END))
        match _format(extension):
            case "xlsx":
                with zipfile.ZipFile(written) as archive:
                    LOG_FILE.check_size(unpacked_size(archive))
            case "parquet":
                metadata = require("pyarrow.parquet", "Parquet").read_metadata(written)
                LOG_FILE.check_size(parquet_size(metadata))
    except WildDieError:
        warn(
            f"The export was written, but read_log will refuse it: a log has at most "
            f"{LOG_FILE.max_rows:,} rows and, unpacked, {LOG_FILE.max_bytes // 10**6} MB. To read "
            "these rolls again, keep the campaign file, which has no such limit."
        )


def _format(extension: str) -> str:
    return extension.lower().removeprefix(".")


def _write(rows: Rows, extension: str, stream: BinaryIO) -> None:
    writer = _WRITERS.get(_format(extension))
    if writer is None:
        raise WildDieError(
            f"Cannot export as {shown(extension)}. End the name with one of "
            f"{', '.join(f'.{name}' for name in EXPORT_FORMATS)}.",
            field="path",
        )
    if writer is _write_workbook and len(rows) >= SHEET_ROWS:
        raise WildDieError(f"A sheet holds {SHEET_ROWS - 1:,} rows at most. Use CSV or Parquet.")
    check_writable(rows, _format(extension))
    with progress(len(rows), "Writing") as advance:
        writer(rows, _batches(rows, advance), stream)


def _batches(rows: list[Row], advance: Callable[[int], None]) -> Iterator[list[Row]]:
    for start in range(0, len(rows), _BATCH_ROWS):
        batch = rows[start : start + _BATCH_ROWS]
        yield batch
        advance(len(batch))


def _write_csv(rows: Rows, batches: _Batches, stream: BinaryIO) -> None:
    spellings = {
        name: Memo(mark_as_text if kind is str else cell_text)
        for name, kind in rows.columns.items()
    }
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    stream.write(_csv_text([rows.columns]).encode("utf-8-sig"))
    for batch in batches:
        cells = ([spelled[row[name]] for row in batch] for name, spelled in spellings.items())
        stream.write(_csv_text(zip(*cells, strict=True)).encode())


def _csv_text(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _write_json_lines(_: Rows, batches: _Batches, stream: BinaryIO) -> None:
    # ASCII only, since some readers take U+2028 and its like for the end of a line.
    stream.writelines(
        "".join(f"{json.dumps(row)}\n" for row in batch).encode() for batch in batches
    )


def _write_parquet(rows: Rows, batches: _Batches, stream: BinaryIO) -> None:
    pa, parquet = require("pyarrow", "Parquet"), require("pyarrow.parquet", "Parquet")
    types = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}
    schema = pa.schema([(name, types[kind]) for name, kind in rows.columns.items()])
    parts = [pa.RecordBatch.from_pylist(batch, schema) for batch in batches]
    parquet.write_table(pa.Table.from_batches(parts, schema), stream)


def _write_workbook(rows: Rows, batches: _Batches, stream: BinaryIO) -> None:
    book = require("openpyxl", "A workbook").Workbook(write_only=True)
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet("Rolls")
    sheet.freeze_panes = "A2"
    # Without a stated size, openpyxl reads the whole sheet twice.
    sheet.calculate_dimension = lambda: f"A1:{get_column_letter(len(rows.columns))}{len(rows) + 1}"
    for index, name in enumerate(rows.columns, 1):
        width = _TIME_COLUMN_WIDTH if name == "time" else max(len(name) + 2, _MIN_COLUMN_WIDTH)
        sheet.column_dimensions[get_column_letter(index)].width = width
    # An abandoned sheet must be closed too, or it complains when it is collected.
    with contextlib.closing(sheet):
        sheet.append(list(rows.columns))
        for batch in batches:
            for row in batch:
                sheet.append([_workbook_cell(sheet, row[name]) for name in rows.columns])
    book.save(stream)


def _workbook_cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = workbook_text(value)
    if not text.startswith(("=", "#", "+", "-", "@", "'")):
        return text or None
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell.quotePrefix = True  # so that it stays text when someone edits it
    return cell


_WRITERS = {
    "csv": _write_csv,
    "xlsx": _write_workbook,
    "jsonl": _write_json_lines,
    "parquet": _write_parquet,
}
