"""Tables whose columns are already named: DataFrames, Parquet and JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.cells import Memo, cell_text
from wilddie_widget.libraries import require
from wilddie_widget.limits import MAX_COLUMNS

from .grid import HEADER_SEARCH_LINES, Grid, HeaderScore, Line, grid_of
from .source import Allowance

_BATCH_ROWS = 10_000
_NO_RECORD = re.compile(r"\s*(?:```|#|//|$)")


def read_frame(native: Any, allowance: Allowance, score: HeaderScore) -> tuple[int, Grid]:
    """Give the number of rows and the grid. Its first row is row 1."""
    frame = _open_frame(native)
    allowance.check_rows(len(frame))
    header = Line(0, [cell_text(name) for name in frame.columns])
    rows = itertools.chain.from_iterable(
        zip(*map(_column_text, frame[start : start + _BATCH_ROWS].iter_columns()), strict=True)
        for start in range(0, len(frame), _BATCH_ROWS)
    )
    lines = itertools.chain([header], itertools.starmap(Line, enumerate(rows, 1)))
    return len(frame), grid_of(lines, score, unit="row")


def frame_columns(native: Any, names: Iterable[str]) -> dict[str, list[Any]]:
    """Give those of the named columns that a DataFrame has, with None for what is missing."""
    frame = _open_frame(native)
    series = [frame[name] for name in names if name in frame.columns]
    return {
        column.name: [
            None if is_null else value
            for value, is_null in zip(column.to_list(), column.is_null().to_list(), strict=True)
        ]
        for column in series
    }


def frame_headings(native: Any) -> list[Any]:
    return list(_open_frame(native).columns)


def _open_frame(native: Any) -> Any:
    require("narwhals", "Reading a DataFrame")
    import narwhals as nw

    try:
        # pandas keeps the names in the index after `set_index` or `groupby`.
        if nw.dependencies.is_pandas_dataframe(native) and _has_telling_index(native):
            native = native.rename_axis([n or "" for n in native.index.names]).reset_index()
        frame = nw.from_native(native)
        return frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    except (TypeError, ValueError) as error:
        raise WildDieError(f"Cannot read this as a DataFrame: {error}") from None


def _has_telling_index(frame: Any) -> bool:
    names = frame.index.names
    is_labelled = any(names) or frame.index.inferred_type == "string"
    return is_labelled and not any(name in frame.columns for name in names)


def _column_text(column: Any) -> list[str]:
    values = column.to_list()
    # As keys, False and 0 are one, and pandas can hold both in a column.
    is_mixed = len(set(map(type, values)) & {bool, int, float}) > 1
    try:
        texts = list(map(cell_text if is_mixed else Memo(cell_text).__getitem__, values))
    except TypeError:  # lists and dicts cannot be looked up
        texts = list(map(cell_text, values))
    for index in column.is_null().arg_true().to_list():
        texts[index] = ""
    return texts


def read_parquet(stream: BinaryIO, allowance: Allowance, score: HeaderScore) -> tuple[int, Grid]:
    require("pyarrow", "Parquet")
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(stream)
        allowance.check_rows(file.metadata.num_rows)
        allowance.check_size(parquet_size(file.metadata), packed=True)
        table = file.read(use_threads=False)
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise WildDieError(f"This Parquet file is damaged or cut short: {error}") from None
    return read_frame(table, allowance, score)


def parquet_size(metadata: Any) -> int:
    """Give the size of a Parquet file's data when unpacked."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return sum(group.total_byte_size for group in groups)


def json_lines_grid(lines: Iterator[str]) -> Grid:
    records = enumerate(({} if _NO_RECORD.match(line) else _json_object(line) for line in lines), 1)
    head = list(itertools.islice(records, HEADER_SEARCH_LINES))
    keys = list(dict.fromkeys(key for _, record in head for key in record or ()))[:MAX_COLUMNS]
    return Grid(
        keys,
        (
            Line(number, [""] * len(keys), "it is not a complete JSON object")
            if record is None
            else Line(number, list(map(cell_text, map(record.get, keys))))
            for number, record in itertools.chain(head, records)
        ),
    )


def _json_object(line: str) -> dict[str, object] | None:
    try:
        record = json.loads(line.rstrip(", \r\n"))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
