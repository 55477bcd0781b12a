"""Refusing rows that a format would cut or break, or that `read_log` could not read back."""

import csv
import json
import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.limits import MAX_LINE_LENGTH
from wilddie_widget.results import Row, Rows

from .escapes import mark_as_text, workbook_text

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_BATCH = 500
_DIGITS = 15  # that a spreadsheet keeps
_WORKBOOK_CELL = 32_767
_FITS_ANYWHERE = 2_000  # characters in every cell of a row, however they are escaped


def check_writable(rows: Rows, file_format: str) -> None:
    """Refuse the first row that cannot be written whole."""
    # A batch stays in the processor's cache while each of its columns is looked at.
    batches = (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))
    if all(
        _is_plain([*filter(None, set(map(itemgetter(name), batch)))], kind)
        for batch in batches
        for name, kind in rows.columns.items()
    ):
        return
    for number, row in enumerate(rows, 1):
        faults = (_fault(name, row[name], file_format) for name in rows.columns)
        if fault := next(filter(None, faults), "") or _fault_of_line(row, file_format):
            which = f"Row {number:,}" + (f" (id {shown(row['id'])})" if row.get("id") else "")
            raise WildDieError(f"{which} cannot be written: {fault}.")


def _is_plain(values: Sequence[Any], kind: type) -> bool:
    """Tell, far more quickly than `_fault` would, that a column has none."""
    if kind is not str:
        return bool(max(map(abs, values), default=0) < 10**_DIGITS)
    is_short = max(map(len, values), default=0) <= _FITS_ANYWHERE
    return is_short and not _HALF_A_CHARACTER.search("".join(values))


def _fault(name: str, value: object, file_format: str) -> str:
    if isinstance(value, int) and abs(value) >= 10**_DIGITS:
        return f"its {name} has more than {_DIGITS} digits. Correct it"
    if not isinstance(value, str):
        return ""
    if found := _HALF_A_CHARACTER.search(value):
        return f"its {name} holds {shown(found[0])}, which is not text. Remove it"
    match file_format:
        case "xlsx":  # Excel counts an emoji as two
            length, limit = len(workbook_text(value).encode("utf-16-le")) // 2, _WORKBOOK_CELL
        case "csv":
            length, limit = len(mark_as_text(value)), csv.field_size_limit()
        case _:
            return ""
    return _too_long(f"its {name}", length, f"a cell of .{file_format}", limit)


def _fault_of_line(row: Row, file_format: str) -> str:
    match file_format:
        case "jsonl":
            length = len(f"{json.dumps(row)}\n")
        case "csv":
            cells = [mark_as_text(str(value)) for value in row.values()]
            length = sum(len(cell) + cell.count('"') + len('"",') for cell in cells)
        case _:
            return ""
    return _too_long("it", length, "a line", MAX_LINE_LENGTH)


def _too_long(what: str, length: int, where: str, limit: int) -> str:
    if length <= limit:
        return ""
    return (
        f"{what} takes {length:,} characters, and the limit for {where} is {limit:,}. "
        "Shorten it, or write .parquet"
    )
