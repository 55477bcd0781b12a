"""Reading a log that people keep by hand, and filling in what follows from it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import (
    Memo,
    is_blank,
    is_number,
    keyword,
    keywords,
    optional_truth,
    plain,
    tidy,
    whole_number,
)
from wilddie_widget.files.escapes import unmark
from wilddie_widget.files.logs.exported import column_reader
from wilddie_widget.files.logs.headings import find_columns
from wilddie_widget.files.logs.judging import judge
from wilddie_widget.files.logs.report import Report
from wilddie_widget.files.party.words import TOTALS
from wilddie_widget.files.tables import Grid, Line
from wilddie_widget.results import HISTORY_COLUMNS, Row, blank_row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import (
    Call,
    read_difficulty,
    recall,
    settings_from_text,
    settings_text,
)
from wilddie_widget.rules.cards import parse_card
from wilddie_widget.rules.sources import read_faces
from wilddie_widget.variants.registry import resolve_variant

_VERDICTS = {
    **dict.fromkeys(keywords("success, succeeded, pass, passed, hit, s"), True),
    **dict.fromkeys(keywords("failure, fail, failed, miss, missed, f"), False),
}
_OUTCOMES = {True: "success", False: "failure", None: "unjudged"}
_NAMES_A_TRAIT = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]")
_SESSION_NUMBER = re.compile(r"\D*(\d{1,3})(?: ?[-:(,] ?\D.*|\D*)")


class _Setup(NamedTuple):
    """The cells that say what was rolled. Logs repeat them, so each is worked out once."""

    variant: str
    variant_options: str
    declarations: str
    check: str
    difficulty: str
    goal: str


def session_number(text: str) -> int | None:
    """Find the number in "3", "Session 3" or "S3: The heist"."""
    if is_number(text):
        text = re.sub(r"[.,]0+$", "", plain(text))
        return int(number) if (number := float(text.replace(",", "."))).is_integer() else None
    found = _SESSION_NUMBER.fullmatch(plain(text))
    return int(found[1]) if found else None


class HandKeptLog:
    """Reads the sheets of one log, so that a name is spelled one way throughout."""

    def __init__(self, variant: Variant | None, report: Report) -> None:
        self._variant = variant
        self._report = report
        self._setups = Memo(self._read_setup)
        self._verdicts = Memo(self._judge)
        self._sessions = Memo(session_number)
        characters, skills = _FirstSpelling(), _FirstSpelling()
        self._readers: dict[str, Memo[str, Any]] = {
            name: Memo(_text if kind is str else column_reader(name, is_marked=False))
            for name, kind in HISTORY_COLUMNS.items()
        } | {
            "character": Memo(characters.of),
            "skill": Memo(skills.of),
            "success": Memo(_success),
            "card": Memo(lambda cell: "" if is_blank(cell) else parse_card(plain(cell))),
            "faces": Memo(_faces),
            "extra_faces": Memo(_faces),
        }

    def rows(self, grid: Grid) -> Iterator[Row]:
        """Give rows without ids, with times as they were typed, and sessions only where named."""
        columns = find_columns(grid)
        if self._variant is None and "variant" not in columns:
            raise WildDieError(
                "This log does not say which rule it was played by. Name the variant, as in "
                "read_log(path, variant='d20_wild').",
                field="variant",
            )
        date, clock = grid.column(["date"]), columns.get("time")
        self._report.columns_not_used(grid, {*columns.values(), -1 if date is None else date})
        session = None
        for line in grid.lines:
            line = _rejoined(line, grid, columns)  # noqa: PLW2901
            cells = {name: line.cells[index] for name, index in columns.items()}
            if date is not None and date != clock:
                cells["time"] = f"{line.cells[date]} {cells['time']}"
            # People write the session once, beside its first roll or on a row of its own.
            written = cells.pop("session", "")
            session = self._sessions[written] or session
            try:
                self._report.check_shape(grid, line)
                row = self._row(cells)
            except WildDieError as error:
                if line.text != written or not self._sessions[written]:
                    self._report.left_out(grid, line, error)
                continue
            if written and not self._sessions[written] and not is_blank(written):
                self._report.warnings.append(
                    f"{grid.place(line.number)}: its session {shown(written)} is not a number "
                    "from 1, so the roll was put with the one above it."
                )
            row["session"] = session
            yield row

    def _row(self, cells: dict[str, str]) -> Row:
        setup = _Setup(*(cells.pop(name, "") for name in _Setup._fields))
        given = {name: self._readers[name][cell] for name, cell in cells.items()}
        if given["total"] is None:
            raise WildDieError("it has no total")
        if keyword(cells.get("character", "")) in TOTALS:
            raise WildDieError("it sums up the rows above")
        row = blank_row(physical=True) | self._setups[setup][1] | given
        row["total"], success, event = self._verdicts[setup, row["total"], row["wild"]]
        if row["success"] is None:
            row["success"] = _VERDICTS.get(row["outcome"].casefold(), success)
        if row["outcome"].casefold() in _VERDICTS or not row["outcome"]:
            row["outcome"] = _OUTCOMES[row["success"]]
        if row["first_total"] is None:
            row["first_total"] = row["total"]
        row["event"] = row["event"] or event
        return row

    def _read_setup(self, setup: _Setup) -> tuple[Call | None, Row]:
        variant = self._variant_of(setup)
        check, target = _text(setup.check), _target(setup.difficulty)
        code, declarations = plain(check), settings_from_text(setup.declarations.strip())
        if variant.uses_goal:
            goals = (_target(setup.goal), target, None if "d" in code.lower() else _target(code))
            code, target = next((str(goal) for goal in goals if goal is not None), ""), None
        elif is_number(code):
            code = f"{whole_number(code)}D"
        row = {
            "variant": variant.name,
            "variant_options": settings_text(variant.options()),
            "check": check or code,
            "difficulty": read_difficulty(variant, target),
        }
        # Without the character's sheet, a check that names a trait gives no dice.
        is_known = not (is_blank(code) or _NAMES_A_TRAIT.search(code))
        if variant.uses_goal and not is_known:
            return None, row
        call = recall(variant, code if is_known else "1D", target, declarations)
        row["declarations"] = settings_text(call.declarations)
        if is_known:
            row |= {"code": call.code, "dice": call.dice or None, "goal": call.goal}
        return call, row

    def _variant_of(self, setup: _Setup) -> Variant:
        name = keyword(setup.variant).replace(" ", "_")
        options = settings_from_text(setup.variant_options.strip())
        if self._variant is None or name not in ("", self._variant.name):
            return resolve_variant(name, options)
        return resolve_variant(type(self._variant), options) if options else self._variant

    def _judge(self, key: tuple[_Setup, int, int | None]) -> tuple[int, bool | None, str]:
        setup, total, wild = key
        call = self._setups[setup][0]
        return (total, None, "") if call is None else judge(call, total, wild)


class _FirstSpelling:
    """Makes "oren tal " the "Oren Tal" of an earlier row."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def of(self, cell: str) -> str:
        name = tidy(unmark(cell))
        return self._spellings.setdefault(plain(name).casefold().rstrip("."), name)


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


def _target(cell: str) -> int | str | None:
    """Read a difficulty or a goal: a number, a name, or both, as in "Easy (10)"."""
    if is_blank(cell):
        return None
    if is_number(cell):
        return whole_number(cell)
    both = re.fullmatch(r"[^\d(]+\((\d{1,9})\)|(\d{1,9}) ?\(\D+\)", plain(cell))
    return int(both[1] or both[2]) if both else plain(cell).rstrip(".")


def _success(cell: str) -> bool | None:
    """Read a verdict in words. Anything else, such as "the guard falls", leaves it to the total."""
    try:
        return _VERDICTS[keyword(cell)] if keyword(cell) in _VERDICTS else optional_truth(cell)
    except WildDieError:
        return None


def _faces(cell: str) -> str:
    text = "" if is_blank(cell) else re.sub(r"[;+()\[\]]", " ", plain(cell))
    return " ".join(map(str, read_faces(text, "faces")))
