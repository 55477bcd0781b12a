"""Which game session a hand-kept roll belongs to."""

import re
from collections.abc import Sequence
from contextlib import suppress

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import Memo, cell_number, is_blank, is_number, keyword, plain

_NUMBER_IN_A_NAME = re.compile(r"[^\d/]*(\d{1,3})(?: ?[-:(,] ?\D.*|[^\d!]*)")


def session_number(text: str) -> int | None:
    """Find the number in "3", "Session 3" or "S3: The heist"."""
    if is_number(text):
        with suppress(WildDieError):
            return cell_number(text)
    found = _NUMBER_IN_A_NAME.fullmatch(plain(text))
    return int(found[1]) if found else None


def sheet_sessions(names: Sequence[str]) -> list[int]:
    """Give the number in each sheet's name if they all have their own, and else its position."""
    numbers = [number for number in map(session_number, names) if number is not None]
    return numbers if len(set(numbers)) == len(names) else list(range(1, len(names) + 1))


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
