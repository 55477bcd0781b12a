"""Tables in text: any usual separator and line end, Markdown tables and JSON Lines."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.limits import MAX_LINE_LENGTH

from .encoding import WAYS_OUT, guess_encoding
from .grid import HEADER_SEARCH_LINES, Grid, HeaderScore, Line, find_header
from .records import json_lines_grid
from .source import Allowance

_ALIGNED = "  "
_SEPARATORS = (",", ";", "\t", "|", _ALIGNED)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?:```|~~~)\w*\s*")
_MARKDOWN_RULE = re.compile(r"[-:|+=\s]*")
_JSON = re.compile(r'(?:\s*+(?:```|#|//).*+)*+\s*(?P<list>\[\s*)?\{(?P<gap>\s*)"')


def read_text(
    stream: BinaryIO, encoding: str | None, allowance: Allowance, score: HeaderScore
) -> tuple[int, Grid]:
    """Give roughly the number of rows, and the grid."""
    data = stream.read()
    encoding, note = (encoding, "") if encoding else guess_encoding(data)
    stream.seek(0)
    lines = _decoded_lines(stream, encoding)
    head = list(itertools.islice(lines, HEADER_SEARCH_LINES))
    found = _JSON.match("".join(head))
    if found and (found["list"] or "\n" in found["gap"]):
        raise WildDieError("This is JSON, not JSON Lines. Put each row's object on one line.")
    lines = itertools.chain(head, lines)
    line_count = max(map(data.count, b"\n\r")) + (not data.endswith((b"\n", b"\r")))
    if found and line_count > allowance.max_rows:
        # Each line is a row, so the refusal need not wait for the slow parsing of JSON.
        records = list(itertools.islice(lines, allowance.max_rows + 1))
        allowance.check_rows(len(records))
        lines = iter(records)
    grid = json_lines_grid(lines) if found else _text_grid(lines, score)
    grid.encoding_note = note
    return line_count - grid.is_delimited, grid


def _decoded_lines(stream: BinaryIO, encoding: str) -> Iterator[str]:
    with io.TextIOWrapper(stream, encoding, newline="") as text:
        for number in itertools.count(1):
            try:
                line = text.readline(MAX_LINE_LENGTH + 1)
            except UnicodeError:
                raise WildDieError(
                    f"The file cannot be read as {shown(encoding)}: it has another encoding, "
                    f"mixes encodings or is damaged. Open it and {WAYS_OUT}",
                    field="encoding",
                ) from None
            if not line:
                return
            if len(line) > MAX_LINE_LENGTH:
                raise WildDieError(
                    f"Line {number} is longer than {MAX_LINE_LENGTH:,} characters. "
                    "Put each row on a line of its own."
                )
            yield line.removeprefix("\N{BYTE ORDER MARK}") if number == 1 else line


def _text_grid(lines: Iterator[str], score: HeaderScore) -> Grid:
    """Split at the separator under which the headings appear; titles would mislead a count."""
    head = list(itertools.islice(lines, HEADER_SEARCH_LINES))
    separators: tuple[str, ...] = _SEPARATORS
    if head and (declared := _SEPARATOR_LINE.fullmatch(head[0])) and declared[1] not in '"\r':
        separators, head[0] = (declared[1], *separators), "\n"
    candidates = [
        (separator, *found)
        for separator in separators
        if (found := find_header(_split_each(head, separator), score))
    ]
    lines = itertools.chain(head, lines)
    if not candidates:
        return Grid((), (Line(n, [_unfenced(line)]) for n, line in enumerate(lines, 1)))
    separator, _, header = max(candidates, key=lambda found: (found[1], len(found[2].cells)))
    # A quote in a title must not swallow the headings.
    above = _split_each(itertools.islice(lines, header.number), separator)
    below = _split_rows(lines, separator, header)
    grid = Grid((), itertools.chain(above, below), is_delimited=True)
    grid.start_below(header)
    return grid


def _unfenced(line: str) -> str:
    return "" if _CODE_FENCE.fullmatch(line) else line


def _split_each(lines: Iterable[str], separator: str) -> Iterator[Line]:
    return (Line(number, _split(line, separator)) for number, line in enumerate(lines, 1))


def _split(line: str, separator: str) -> list[str]:
    line = _unfenced(line)
    if separator in ("|", _ALIGNED) and _MARKDOWN_RULE.fullmatch(line):
        return []
    if separator == _ALIGNED:
        return re.split(r"\s{2,}", line.strip())
    if separator == "|" and line.lstrip().startswith("|"):
        cells = re.split(r"(?<!\\)\|", line.strip())[1:]
        return [cell.strip().replace(r"\|", "|") for cell in cells]
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _split_rows(lines: Iterator[str], separator: str, header: Line) -> Iterator[Line]:
    if separator in ("|", _ALIGNED):
        for number, line in enumerate(lines, header.number + 1):
            cells = _split(line, separator)
            has_gap = separator == _ALIGNED and any(cells) and len(cells) != len(header.cells)
            yield Line(number, cells, "its cells do not line up with the headings" * has_gap)
        return
    for row in _quoted_rows(lines, separator, header):
        if len(row.cells) != 1:
            yield row
            continue
        # A spreadsheet that expects another separator saves the whole row as one cell.
        cells = _split(row.cells[0], separator)
        yield row._replace(cells=cells) if len(cells) in (0, len(header.cells)) else row


def _quote_dittos(line: str, separator: str, header: Line) -> str:
    """Keep ditto marks that were typed bare, in a row that is whole, from opening a quote."""
    if line.count(separator) != len(header.cells) - 1:
        return line
    cells = line.split(separator)
    if any('"' in cell and cell.strip() != '"' for cell in cells):
        return line
    return separator.join(cell.replace('"', '"' * 4) for cell in cells)


def _quoted_rows(lines: Iterator[str], separator: str, header: Line) -> Iterator[Line]:
    taken: list[str] = []
    number = header.number + 1

    def recorded() -> Iterator[str]:
        for line in lines:
            may_have_ditto = '"' in line and not taken
            taken.append(_quote_dittos(line, separator, header) if may_have_ditto else line)
            yield taken[-1]

    try:
        for cells in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                # A stray quote would swallow the rows below it without a word.
                next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            yield Line(number, cells)
            number += len(taken)
            taken.clear()
    except csv.Error:
        raise WildDieError(
            f'Line {number} has a quote (") that is not closed, or a cell that is far too long.'
        ) from None
