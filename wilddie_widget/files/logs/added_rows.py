"""Telling the rolls in a log from the sums and remarks that were added to it."""

from collections.abc import Mapping, Sequence

from wilddie_widget.files.cells import Memo, is_blank, is_number
from wilddie_widget.files.sums import names_a_sum

_RECORDED = ("variant", "outcome", "time")
_WHO_AND_WHAT = ("variant", "character", "code", "check", "skill", "goal")
_DETAILS = ("code", "goal", "difficulty", "faces", "wild")
_ENDINGS = ("total", "first_total", "card", "faces")


class ExportedRolls:
    """Tells the rolls among the rows of an export, or of some of its columns."""

    def __init__(self, columns: Mapping[str, int], *, is_whole: bool) -> None:
        self._columns = columns
        self._is_whole = is_whole
        self._is_word = Memo(_is_word)
        self._is_label = Memo(names_a_sum)

    def has(self, cells: Sequence[str]) -> bool:
        # Nobody types these beside a sum, so such a roll may even be labelled Total.
        if self._word_in("physical", cells) or sum(self._word_in(n, cells) for n in _RECORDED) > 1:
            return True
        if any(map(self._is_label.__getitem__, cells)):
            return False
        if not self._is_whole:
            return self._filled(_WHO_AND_WHAT, cells) or not self._places(_WHO_AND_WHAT)
        words = sum(self._word_in(name, cells) for name in {*_RECORDED, *_WHO_AND_WHAT})
        # A sum of every column has numbers under the details too, and under physical.
        is_detailed = self._filled(_DETAILS, cells) and not self._filled(["physical"], cells)
        return self._filled(_ENDINGS, cells) and words + is_detailed > 1

    def _word_in(self, name: str, cells: Sequence[str]) -> bool:
        return name in self._columns and self._is_word[cells[self._columns[name]]]

    def _filled(self, names: Sequence[str], cells: Sequence[str]) -> bool:
        return not all(is_blank(cells[index]) for index in self._places(names))

    def _places(self, names: Sequence[str]) -> list[int]:
        return [self._columns[name] for name in names if name in self._columns]


class RollsAbove:
    """Follows a log kept by hand. A sum there lacks something that every roll above it says."""

    def __init__(self) -> None:
        self._always_said: set[str] = set(_WHO_AND_WHAT)
        self._running = [0]
        self._last_sum = 0
        self._is_void, self._is_label = Memo(_is_void), Memo(names_a_sum)

    def add(self, cells: Mapping[str, str], total: int) -> None:
        self._always_said -= self._unsaid(cells)
        if total:  # zeros would make a lone roll pass for a sum
            self._running.append(self._running[-1] + total)

    def are_summed_by(self, cells: Mapping[str, str], line: Sequence[str]) -> bool:
        """Tell whether a row is labelled as a sum, or holds that of all, or of all since one."""
        rolls = len(self._running) - 1
        if not (rolls and self._unsaid(cells)):
            return False
        labels = [cell for cell in line if cell != cells.get("difficulty")]
        starts = [start for start in (0, self._last_sum) if rolls - start > 1]
        sums = [str(self._running[-1] - self._running[start]) for start in starts]
        is_sum = cells["total"].strip() in sums or any(map(self._is_label.__getitem__, labels))
        if is_sum:
            self._last_sum = rolls
        return is_sum

    def _unsaid(self, cells: Mapping[str, str]) -> set[str]:
        return {name for name in self._always_said if self._is_void[cells.get(name, "")]}


def _is_word(cell: str) -> bool:
    return not (_is_void(cell) or is_number(cell))


def _is_void(cell: str) -> bool:
    return is_blank(cell) or names_a_sum(cell)
