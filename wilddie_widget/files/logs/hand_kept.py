"""Reading a log that people keep by hand, and filling in what follows from it."""

import re
from collections.abc import Iterator
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.cells import (
    Memo,
    is_blank,
    is_number,
    keyword,
    keywords,
    optional_truth,
    plain,
    tidy,
)
from wilddie_widget.files.escapes import unmark
from wilddie_widget.files.logs.exported import column_reader
from wilddie_widget.files.logs.headings import find_columns
from wilddie_widget.files.logs.report import Report
from wilddie_widget.files.logs.sessions import SessionColumn, session_number
from wilddie_widget.files.logs.setups import Setup, read_setup
from wilddie_widget.files.names import name_key
from wilddie_widget.files.party.words import TOTALS
from wilddie_widget.files.tables import Grid, Line
from wilddie_widget.results import HISTORY_COLUMNS, Row, blank_row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import parse_card
from wilddie_widget.rules.judging import Verdict, judge
from wilddie_widget.rules.result import PLAIN_OUTCOMES
from wilddie_widget.rules.sources import read_faces

_VERDICTS = {
    **dict.fromkeys(keywords("success, succeeded, pass, passed, hit, s"), True),
    **dict.fromkeys(keywords("failure, fail, failed, miss, missed, f"), False),
}


class HandKeptLog:
    """Reads the sheets of one log, so that a name is spelled one way throughout."""

    def __init__(self, variant: Variant | None, report: Report) -> None:
        self._variant = variant
        self._report = report
        self._setups: Memo[Setup, tuple[Call | None, Row]] = Memo(
            lambda setup: read_setup(setup, variant)
        )
        self._verdicts = Memo(self._judge)
        characters, skills = _FirstSpelling(), _FirstSpelling()
        self._readers: dict[str, Memo[str, Any]] = {
            name: Memo(_text if kind is str else column_reader(name, is_marked=False))
            for name, kind in HISTORY_COLUMNS.items()
        } | {
            "character": Memo(characters.of),
            "skill": Memo(skills.of),
            "success": Memo(_success),
            "outcome": Memo(_identifier),
            "event": Memo(_identifier),
            "card": Memo(lambda cell: "" if is_blank(cell) else parse_card(plain(cell))),
            "faces": Memo(_faces),
            "extra_faces": Memo(_faces),
        }

    def rows(self, grid: Grid) -> Iterator[Row]:
        """Give rows without ids, with times as they were typed, and sessions only where named."""
        columns = _columns(grid)
        if self._variant is None and "variant" not in columns:
            raise WildDieError(
                "This log does not say which rule it was played by. Name the variant, as in "
                "read_log(path, variant='d20_wild').",
                field="variant",
            )
        date, clock = grid.column(["date"]), columns.get("time")
        self._report.columns_not_used(grid, {*columns.values(), -1 if date is None else date})
        sessions = SessionColumn(self._report.warnings)
        for line in (_rejoined(line, grid, columns) for line in grid.lines):
            cells = {name: line.cells[index] for name, index in columns.items()}
            if date is not None and date != clock:
                cells["time"] = f"{line.cells[date]} {cells['time']}"
            session = cells.pop("session", "")
            try:
                self._report.check_shape(grid, line)
                _refuse_sum(line, columns)
                row = self._row(cells)
            except WildDieError as error:
                is_numbered = session_number(session) is not None
                sessions.read(session if is_numbered else "")
                if not (is_numbered and line.text == session):
                    self._report.left_out(grid, line, error)
            else:
                sessions.read(session)
                row["session"] = sessions.current
                yield row

    def _row(self, cells: dict[str, str]) -> Row:
        setup = Setup(*(cells.pop(name, "") for name in Setup._fields))
        given = {name: self._readers[name][cell] for name, cell in cells.items()}
        if given["total"] is None:
            raise WildDieError("it has no total")
        row = blank_row(physical=True) | self._setups[setup][1] | given
        verdict = self._verdicts[setup, row["total"], row["wild"]]
        if row["success"] is None:
            row["success"] = _VERDICTS.get(row["outcome"], verdict.success)
        if row["success"] != verdict.success:  # the log wins, and the rule's details are void
            verdict = Verdict(verdict.total, event=verdict.event)
        if row["outcome"] in _VERDICTS or not row["outcome"]:
            row["outcome"] = verdict.outcome or PLAIN_OUTCOMES[row["success"]]
        row["total"], row["event"] = verdict.total, row["event"] or verdict.event
        if row["first_total"] is None:
            row["first_total"] = verdict.total
        if row["victory_points"] is None:
            row["victory_points"] = verdict.victory_points
        if row["initiative_modifier"] is None:
            row["initiative_modifier"] = verdict.initiative_modifier
        return row

    def _judge(self, key: tuple[Setup, int, int | None]) -> Verdict:
        setup, total, wild = key
        call = self._setups[setup][0]
        return Verdict(total) if call is None else judge(call, total, wild)


class _FirstSpelling:
    """Makes "oren tal " the "Oren Tal" of an earlier row."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def of(self, cell: str) -> str:
        name = tidy(unmark(cell))
        return self._spellings.setdefault(name_key(plain(name).rstrip(".")), name)


def _columns(grid: Grid) -> dict[str, int]:
    """Find the columns. Result may hold totals or verdicts, which only its cells can tell."""
    columns = find_columns(grid)
    if any(is_number(line.cells[columns["total"]]) for line in grid.peek()):
        return columns
    other = find_columns(grid, result_is_verdict=True)
    return other if "total" in other else columns


def _refuse_sum(line: Line, columns: dict[str, int]) -> None:
    first = next((index for index, cell in enumerate(line.cells) if cell.strip()), 0)
    labels = {first, columns.get("character", first)} - {columns.get("difficulty")}
    if any(keyword(line.cells[index]) in TOTALS for index in labels):
        raise WildDieError("it sums up the rows above")


def _rejoined(line: Line, grid: Grid, columns: dict[str, int]) -> Line:
    """Mend a last column of notes that holds the separator without quotes."""
    last = len(grid.headings) - 1
    if not grid.is_delimited or len(line.cells) <= last + 1 or columns.get("note") != last:
        return line
    if is_number(line.cells[last]):  # more likely, an earlier cell was split
        return line
    note = ", ".join(filter(str.strip, line.cells[last:]))
    return line._replace(cells=[*line.cells[:last], note])


def _text(cell: str) -> str:
    return "\n".join(map(tidy, unmark(cell).strip().splitlines()))


def _identifier(cell: str) -> str:
    return "" if is_blank(cell) else keyword(cell).replace(" ", "_")


def _success(cell: str) -> bool | None:
    """Read a verdict in words. Anything else, such as "the guard falls", leaves it to the total."""
    try:
        return _VERDICTS[keyword(cell)] if keyword(cell) in _VERDICTS else optional_truth(cell)
    except WildDieError:
        return None


def _faces(cell: str) -> str:
    text = "" if is_blank(cell) else re.sub(r"[;+()\[\]]", " ", plain(cell))
    return " ".join(map(str, read_faces(text, "faces")))
