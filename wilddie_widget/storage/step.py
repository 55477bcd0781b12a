"""A step: the only way that a campaign is written."""

from datetime import UTC, datetime
from functools import lru_cache
from time import time

from wilddie_widget.inputs import name_key
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.rules.points import POINTS

from .connection import Connection
from .rolls import Record
from .state import Sheet, State
from .undo import Changes


class Step:
    """Each write goes to the rows and to `state`, and can be undone under the name `label`."""

    __slots__ = ("_changes", "db", "label", "state", "time")

    def __init__(self, db: Connection, state: State) -> None:
        self.db = db
        self.state = state
        self.label = ""
        self.time = _timestamp(int(time()))
        self._changes = Changes(db)

    def finish(self) -> bool:
        """Put the step on the undo list if it changed anything, and say whether it did."""
        return self._changes.record(self.state, self.label)

    def set_session(self, session: int) -> None:
        self.state.session = session
        self._save_campaign()

    def set_variant(self, name: str, options: str) -> None:
        self.state.variant, self.state.variant_options = name, options
        self._save_campaign()

    def set_drawn(self, drawn: Drawn) -> None:
        self.state.drawn = drawn
        self._changes.replace("deck", 1, (1, *(" ".join(sorted(pile)) for pile in drawn)))

    def add_roll(self, record: Record) -> None:
        self.state.last_roll_id = self._changes.add("rolls", record.stored())

    def rewrite_roll(self, record: Record) -> None:
        self._changes.replace("rolls", record.id, record.stored())
        self.state.tallies.forget(record.id)

    def void_roll(self, roll_id: int) -> None:
        self._changes.replace("rolls", roll_id, None)
        self._changes.replace("voided", roll_id, (roll_id,))
        self.state.tallies.forget(roll_id)

    def add_group(self, first_roll: int, last_roll: int) -> None:
        self._changes.add("groups", (None, first_roll, last_roll))

    def add_sheet(self, name: str) -> Sheet:
        sheet = Sheet(len(self.state.sheets) + 1, name, False, dict.fromkeys(POINTS, 0))
        self._changes.add("characters", sheet.row())
        self.state.sheets[sheet.id] = sheet
        self._know_name(sheet)
        return sheet

    def rename(self, sheet: Sheet, name: str) -> None:
        self._changes.add("former_names", (None, sheet.id, sheet.name))
        sheet.name = name
        self._save_sheet(sheet)
        self._know_name(sheet)

    def retire(self, sheet: Sheet) -> None:
        sheet.retired = True
        self._save_sheet(sheet)

    def add_points(self, sheet: Sheet, kind: str, change: int, roll_id: int | None) -> None:
        """Change a count of points, and enter that in the ledger."""
        sheet.points[kind] += change
        self._save_sheet(sheet)
        self._enter(sheet, (kind, change, sheet.points[kind], roll_id, ""))

    def write_trait(
        self, sheet: Sheet, name: str, value: str | None, pips: tuple[int, int], roll_id: int | None
    ) -> None:
        """Store a trait, or with None its removal, and enter its `pips` before and after."""
        if (key := trait_key(name)) in sheet.ever_had:
            trait_id = sheet.ever_had[key][0]
            self._changes.replace("traits", trait_id, (trait_id, sheet.id, name, value))
        else:
            sheet.ever_had[key] = (self._changes.add("traits", (None, sheet.id, name, value)), name)
        before, after = pips
        self._enter(sheet, (name, after - before, after, roll_id, value or ""))

    def _save_campaign(self) -> None:
        state = self.state
        row = (1, str(state.seed), state.session, state.variant, state.variant_options)
        self._changes.replace("campaign", 1, row)

    def _save_sheet(self, sheet: Sheet) -> None:
        self._changes.replace("characters", sheet.id, sheet.row())

    def _know_name(self, sheet: Sheet) -> None:
        self.state.names[name_key(sheet.name)] = sheet
        self.state.tallies.forget()

    def _enter(self, sheet: Sheet, entry: tuple[str, int, int, int | None, str]) -> None:
        self._changes.add("ledger", (None, self.time, self.state.session, sheet.id, *entry))


@lru_cache(maxsize=1)
def _timestamp(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat()
