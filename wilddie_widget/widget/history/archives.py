"""Where the History tab finds its rolls: in a table, or in a log that is only read."""

from collections.abc import Iterator, Mapping, Sequence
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

MENUS = ("character", "session", "variant", "outcome")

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
        self._counted = (EVERYTHING, len(log))

    def entries(self, wanted: HistoryFilter, before: int | None, limit: int) -> list[Entry]:
        end = len(self._rows) if before is None else min(before, len(self._rows))
        keys = islice(self._matching(wanted, range(end - 1, -1, -1)), limit)
        return [(key, Roll(self._rows[key])) for key in keys]

    def count(self, wanted: HistoryFilter = EVERYTHING) -> int:
        if wanted == EVERYTHING:
            return len(self._rows)
        counted, count = self._counted
        if counted != wanted:
            count = sum(1 for _ in self._matching(wanted, range(len(self._rows))))
            self._counted = (wanted, count)
        return count

    def rows(self, wanted: HistoryFilter) -> History:
        keys = self._matching(wanted, range(len(self._rows)))
        found = History((dict(self._rows[key]) for key in keys), variants=self.known_variants)
        found.columns.update(self._columns)
        return found

    def filter_values(self) -> Mapping[str, Sequence[Any]]:
        return self._values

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
    def _values(self) -> dict[str, list[Any]]:
        return {name: sorted(filter(None, {row[name] for row in self._rows})) for name in MENUS}

    def _matching(self, wanted: HistoryFilter, keys: range) -> Iterator[int]:
        equal = {name: value for name in MENUS if (value := getattr(wanted, name))}.items()
        found = (key for key in keys if equal <= self._rows[key].items())
        if not (text := wanted.text.strip().casefold()):
            return found
        return (key for key in found if _mentions(self._rows[key], text))


def _mentions(row: Row, text: str) -> bool:
    searched = "\n".join(_searched(row)).casefold()
    return text in searched or text.replace(" ", "_") in searched
