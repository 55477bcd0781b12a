"""Where the History tab finds its rolls: in a table, or in a log that is only read."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.inputs import name_key
from wilddie_widget.results import HISTORY_COLUMNS, Roll, Row, Rows
from wilddie_widget.results.replay import Recall, replay, reproduces
from wilddie_widget.rules import Variant
from wilddie_widget.table.filters import EVERYTHING, MENUS, SEARCHED, HistoryFilter, folded
from wilddie_widget.table.lens import Lens
from wilddie_widget.table.state import unnumbered
from wilddie_widget.variants.registry import BUILT_IN

_MOST_FILTERS_KEPT = 16

Entry = tuple[int, Roll]
"""A roll, after the key that finds it again. Keys rise with time."""

# A table's checks name their skills, but a log keeps them apart.
_searched = itemgetter(*SEARCHED, "skill")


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
        self._keys = {menu: _keys_by_value(self._rows, menu) for menu in MENUS}
        self._keys["character"], self._names = _by_roller(self._keys["character"])
        self._matching = lru_cache(_MOST_FILTERS_KEPT)(self._search)

    def entries(self, wanted: HistoryFilter, before: int | None, limit: int) -> list[Entry]:
        keys = self._matching(wanted)
        end = len(keys) if before is None else bisect_left(keys, before)
        recall = Recall(self.known_variants)
        return [
            (key, Roll(self._rows[key], glossary=recall.glossary(self._rows[key])))
            for key in reversed(keys[max(end - limit, 0) : end])
        ]

    def count(self, wanted: HistoryFilter = EVERYTHING) -> int:
        return len(self._matching(wanted))

    def rows(self, wanted: HistoryFilter) -> History:
        rows = (dict(self._rows[key]) for key in self._matching(wanted))
        found = History(rows, variants=self.known_variants)
        found.columns.update(self._columns)
        return found

    def filter_values(self) -> dict[str, list[Any]]:
        values = {menu: sorted(filter(None, keys)) for menu, keys in self._keys.items()}
        return values | {"character": self._names}

    def roll(self, key: int) -> Roll:
        """Return a roll, with dice and arithmetic if its faces give the result that it records."""
        if not 0 <= key < len(self._rows):
            raise WildDieError("This log has no such roll. Pick one from the list.")
        row, past = self._rows[key], Recall(self.known_variants)
        with suppress(WildDieError):
            played = replay(row, past.call(row))
            if reproduces(row, past.call(row), played):
                return Roll(row, played.dice, played.working, (), past.glossary(row))
        return Roll(row, glossary=past.glossary(row))

    @cached_property
    def _texts(self) -> list[str]:
        return [folded("\n".join(_searched(row))) for row in self._rows]

    def _menus_keys(self, wanted: HistoryFilter) -> list[Sequence[int]]:
        """Return, for each menu that a filter has set, the keys that it lets through."""
        picked = wanted.picked
        if "character" in picked:
            picked["character"] = name_key(picked["character"])
        return [self._keys[menu].get(value, []) for menu, value in picked.items()]

    def _search(self, wanted: HistoryFilter) -> Sequence[int]:
        """Return the keys that match, in order."""
        menus = sorted(self._menus_keys(wanted), key=len) or [range(len(self._rows))]
        keys = menus[0]
        for others in map(set, menus[1:]):
            keys = [key for key in keys if key in others]
        if text := wanted.sought:
            texts = self._texts
            keys = [key for key in keys if text in texts[key]]
        return keys


def _keys_by_value(rows: list[Row], column: str) -> dict[Any, list[int]]:
    keys = defaultdict(list)
    for key, row in enumerate(rows):
        keys[row[column]].append(key)
    return keys


def _by_roller(by_name: dict[str, list[int]]) -> tuple[dict[str, list[int]], list[str]]:
    """Return the keys under each `name_key`, a sheet's with its troopers', and the names to offer.

    A log has no sheets, so it offers a name that stands before several numbers as one more.
    """
    keys: defaultdict[str, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    stems: Counter[str] = Counter()
    for name, own in by_name.items():
        stem, number = unnumbered(name)
        for each in {name, stem}:
            keys[name_key(each)] += own
        spellings.setdefault(name_key(name), name)
        stems[stem] += bool(number)
    sheets = {name_key(stem): stem for stem, troopers in stems.items() if troopers > 1}
    offered = [name for key, name in sorted((sheets | spellings).items()) if key]
    return {key: sorted(found) for key, found in keys.items()}, offered
