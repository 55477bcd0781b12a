"""Rows of rolls, which can add their own odds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wilddie_widget.chance.exact import success_by_difficulty
from wilddie_widget.errors import WildDieError
from wilddie_widget.progress import progress
from wilddie_widget.results import Row, Rows, history_columns
from wilddie_widget.results.replay import Recall, call_key
from wilddie_widget.rules import Variant
from wilddie_widget.variants.registry import BUILT_IN

_ALWAYS_SHOWN = {"id", "check", "total", "outcome"}
_NEVER_SHOWN = {"time", "skill", "dice", "success", "first_total", "working"}


class History(Rows):
    """One row a roll.

    Attributes:
        variants: The classes that its rolls were made by, under their names.
        further_points: The kinds of points that it has a column for, besides the six.
    """

    further_points: tuple[str, ...] = ()

    def __init__(
        self,
        rows: Iterable[Row] = (),
        notes: Iterable[str] = (),
        variants: Mapping[str, type[Variant]] = BUILT_IN,
        further_points: Iterable[str] = (),
    ) -> None:
        self.further_points = tuple(further_points)
        super().__init__(rows, history_columns(self.further_points), notes)
        self.variants = dict(variants)

    def with_odds(self) -> "History":
        """Return a copy with `p_success`: each roll's chance before its dice fell.

        That is with the default choices, no spend after the roll and a full deck. It is None for an
        unjudged roll, and for one whose odds cannot be worked out, which `notes` explains.
        """
        copies = ({**row, "p_success": None} for row in self)
        result = History(copies, self.notes, self.variants, self.further_points)
        result.columns["p_success"] = float
        alike: defaultdict[tuple[object, bool], list[Row]] = defaultdict(list)
        for row in result:
            alike[call_key(row), row["difficulty"] is None].append(row)

        recall = Recall(self.variants)
        judged = [rows for rows in alike.values() if any(map(_is_judged, rows))]
        with progress(sum(map(len, judged)), "Working out odds") as advance:
            for rows in judged:
                try:
                    call = recall.call(rows[0])
                    chances = success_by_difficulty(call, {row["difficulty"] for row in rows})
                except WildDieError as error:
                    result.notes += (f"No odds for {len(rows):,} of the rolls: {error}",)
                else:
                    for row in rows:
                        row["p_success"] = chances.get(row["difficulty"])
                advance(len(rows))
        return result

    def _shown_columns(self) -> list[str]:
        """Leave out what is empty or follows from the rest, so that the table fits a page."""
        rows = self._sample()
        filled = {name for row in rows for name, value in row.items() if value}
        shown = (filled - _NEVER_SHOWN) | _ALWAYS_SHOWN
        return [name for name in super()._shown_columns() if name in shown]


def further_points_of(rows: object) -> tuple[str, ...]:
    """Return the further kinds of points of a history. Other rows do not say."""
    return rows.further_points if isinstance(rows, History) else ()


def _is_judged(row: Row) -> bool:
    return any(row[name] is not None for name in ("difficulty", "goal", "success"))
