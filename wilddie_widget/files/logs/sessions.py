"""Which game session a hand-kept roll belongs to."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import Memo, cell_number, is_blank, is_number, keyword, plain

from .dates import date_in
from .report import Report

_NUMBER_IN_A_NAME = re.compile(r"[^\d/]*(\d{1,3})(?: ?[-:(,] ?\D.*|[^\d!]*)")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
_DAY_OF_A_MONTH = re.compile(
    rf"\b\d\d?(?:st|nd|rd|th)?[-. ]*(?:of )?{_MONTH}\b|\b{_MONTH}[-. ]*\d\d?(?!\d)", re.IGNORECASE
)


def session_number(text: str) -> int | None:
    """Find the number in "3", "Session 3" or "S3: The heist", but not in "14 Mar"."""
    text = _DAY_OF_A_MONTH.sub("", plain(text).replace(date_in(text), "")).strip(" -:,()")
    if is_number(text):
        with suppress(WildDieError):
            return cell_number(text)
    found = _NUMBER_IN_A_NAME.fullmatch(text)
    return int(found[1]) if found else None


def is_named_as_a_session(sheet: str) -> bool:
    return session_number(sheet) is not None or bool(
        date_in(sheet) or _DAY_OF_A_MONTH.search(sheet)
    )


def sheet_sessions(names: Sequence[str], report: Report) -> list[int]:
    """Give the number in each sheet's name. Those without one follow the highest, in order."""
    own = [*map(session_number, names)]
    spare = count(max((number for number in own if number is not None), default=0) + 1)
    numbers = [next(spare) if number is None else number for number in own]
    sheets, is_guess = Counter(numbers), any(number is not None for number in own)
    for name, number, written in zip(names, numbers, own, strict=True):
        if len(names) > 1 and (written is None or sheets[number] > 1):
            notes = report.warnings if is_guess else report.remarks
            notes.append(f"Sheet {shown(name)} was taken to be session {number}.")
    return numbers


class SessionColumn:
    """Reads down a column in which a session may be written only once, or by name."""

    def __init__(self, warnings: list[str]) -> None:
        self.current: int | None = None
        self._highest = 0
        self._warnings = warnings
        self._numbers = Memo(self._number)

    def read(self, cell: str) -> None:
        if (number := self._numbers[cell]) is not None:
            self.current, self._highest = number, max(number, self._highest)

    def _number(self, cell: str) -> int | None:
        if is_blank(cell) or keyword(cell) == "session":
            return None
        if (number := session_number(cell)) is None:
            number = self._highest + 1
            self._warnings.append(f"The session {shown(cell)} was given the number {number}.")
        return number
