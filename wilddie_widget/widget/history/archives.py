"""Where the History tab finds its rolls: in a table, or in a log that is only read."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import Any

from wilddie_widget.analysis.past import PastRolls
from wilddie_widget.chance import History
from wilddie_widget.errors import WildDieError
from wilddie_widget.results import HISTORY_COLUMNS, Roll, Row, Rows
from wilddie_widget.results.roll import history_row
from wilddie_widget.rules import Variant
from wilddie_widget.table.history import EVERYTHING, SEARCHED, HistoryFilter
from wilddie_widget.table.lens import Lens
from wilddie_widget.variants.registry import BUILT_IN

_MENUS = ("character", "session", "variant", "outcome")

Entry = tuple[int, Roll]
"""A roll, after the key that finds it again. Keys rise with time."""

_searched = itemgetter("character", *SEARCHED)
_what_happened = itemgetter("faces", "wild", "extra_faces", "card", "total", "success", "outcome")


class TableArchive(Lens):
    """A table's rolls, keyed by their ids."""

    notes: Sequence[str] = ()

    def entries(self, wanted: HistoryFilter, before: int | None, limit: int) -> list[Entry]:
        """Return the rolls that match and whose keys are below `before`, newest first."""
        return [(roll.id, roll) for roll in self.page(wanted, before, limit)]


class LogArchive:
    """The same view of a log. Its keys are positions, since joined logs repeat their ids."""

    revision = 0

    def __init__(self, log: Rows) -> None:
        if not HISTORY_COLUMNS.keys() <= (log[0] if log else log.columns).keys():
            raise WildDieError(
                "These rows are not a history of rolls. Give the widget what read_log returns, "
                "or a table's history."
            )
        self.notes = log.notes
        self.known_variants: Mapping[str, type[Variant]] = getattr(log, "variants", BUILT_IN)
        self._columns = log.columns
        self._rows = list(log)
        # A spreadsheet may have been sorted by anything before it was saved.
        if len({row["id"] for row in log} - {None}) == len(log):
            self._rows.sort(key=itemgetter("id"))
        self._keys = {name: _keys_by_value(self._rows, name) for name in _MENUS}

    def entries(self, wanted: HistoryFilter, before: int | None, limit: int) -> list[Entry]:
        keys = self._candidates(wanted)
        end = len(keys) if before is None else bisect_left(keys, before)
        newest_first = (keys[place] for place in reversed(range(end)))
        found = islice(self._matching(wanted, newest_first), limit)
        return [(key, Roll(self._rows[key])) for key in found]

    def count(self, wanted: HistoryFilter = EVERYTHING) -> int:
        if wanted == EVERYTHING:
            return len(self._rows)
        return sum(1 for _ in self._matching(wanted, self._candidates(wanted)))

    def rows(self, wanted: HistoryFilter) -> History:
        keys = self._matching(wanted, self._candidates(wanted))
        found = History((dict(self._rows[key]) for key in keys), variants=self.known_variants)
        found.columns.update(self._columns)
        return found

    def filter_values(self) -> dict[str, list[Any]]:
        values = {name: sorted(filter(None, keys)) for name, keys in self._keys.items()}
        values["character"].sort(key=str.casefold)
        return values

    def roll(self, key: int) -> Roll:
        """Return a roll, with dice and arithmetic if its faces give the result that it records."""
        if not 0 <= key < len(self._rows):
            raise WildDieError("This log has no such roll. Pick one from the list.")
        row, past = self._rows[key], PastRolls(self.known_variants)
        with suppress(WildDieError):
            played = past.replay(row, chosen=row["chosen"].split())
            if _what_happened(history_row(past.call(row), played)) == _what_happened(row):
                return Roll(row, played.dice, played.working)
        return Roll(row)

    @cached_property
    def _texts(self) -> list[str]:
        return [folded("\n".join(_searched(row))) for row in self._rows]

    def _candidates(self, wanted: HistoryFilter) -> Sequence[int]:
        """Return the keys that the narrowest of a filter's menus lets through, in order."""
        choices: list[Sequence[int]] = [range(len(self._rows))]
        choices += [self._keys[name].get(value, []) for name, value in _picked(wanted).items()]
        return min(choices, key=len)

    def _matching(self, wanted: HistoryFilter, keys: Iterable[int]) -> Iterable[int]:
        if text := folded(wanted.text.strip()):
            texts = self._texts
            keys = (key for key in keys if text in texts[key])
        if picked := _picked(wanted).items():
            return (key for key in keys if picked <= self._rows[key].items())
        return keys


def folded(text: str) -> str:
    """Return text as a search sees it: without case, and with an id as words."""
    return text.casefold().replace("_", " ")


def _picked(wanted: HistoryFilter) -> dict[str, object]:
    return {name: value for name in _MENUS if (value := getattr(wanted, name))}


def _keys_by_value(rows: list[Row], column: str) -> dict[Any, list[int]]:
    keys = defaultdict(list)
    for key, row in enumerate(rows):
        keys[row[column]].append(key)
    return keys
