"""A step: the only way that a campaign is written."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from itertools import zip_longest
from time import time

from wilddie_widget.inputs import name_key
from wilddie_widget.rules.cards import NONE_DRAWN, Deck, Drawn
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.rules.points import POINTS

from .connection import Connection
from .fights import (
    Conditions,
    Fight,
    TableRows,
    condition_rows,
    fight_rows,
    fighter_rows,
    load_fight,
)
from .points import stored_points
from .rolls import Record
from .state import Sheet, State
from .undo import Changes


class Step:
    """Each write goes to the rows and to `state`, and can be undone under the name `label`.

    `on_failure` takes back what the step has changed outside the campaign.
    """

    __slots__ = ("_changes", "db", "label", "on_failure", "state", "time")

    def __init__(self, db: Connection, state: State) -> None:
        self.db = db
        self.state = state
        self.label = ""
        self.time = _timestamp(int(time()))
        self.on_failure: Callable[[], None] | None = None
        self._changes = Changes(db, state)

    def finish(self) -> bool:
        """Put the step on the undo list if it changed anything, and say whether it did."""
        if self.state.has_unsaved_kinds and self._changes:
            self._save_kinds()
        return self._changes.record(self.label)

    def set_session(self, session: int) -> None:
        self.state.session = session
        self._save_campaign()

    def set_variant(self, name: str, options: str) -> None:
        self.state.variant, self.state.variant_options = name, options
        self._save_campaign()

    def extend_kinds(self, kinds: tuple[str, ...]) -> None:
        if kinds != self.state.kinds:
            self.state.extend_kinds(kinds)
            self._save_kinds()

    def claim_name(self, name: str) -> None:
        if name not in self.state.claimed_names:
            self._changes.add("claimed_names", (None, name))
            self.state.claimed_names |= {name}

    def track(self, kind: str) -> None:
        if kind not in self.state.tracked:
            self.state.tracked |= {kind}
            self._save_kinds()

    def set_drawn(self, deck: Deck, drawn: Drawn) -> None:
        self._save_deck(deck.cards, drawn)

    def restore_decks(self) -> None:
        for cards in self.state.decks:
            self._save_deck(cards, NONE_DRAWN)

    def add_roll(self, record: Record) -> None:
        self.state.last_roll_id = self._changes.add("rolls", record.stored())
        if details := record.details(self.state):
            self._changes.add("roll_details", details)

    def rewrite_roll(self, record: Record) -> None:
        self._changes.replace("rolls", record.id, record.stored())
        self._changes.replace("roll_details", record.id, record.details(self.state))
        self._after_changing(record.id)

    def void_roll(self, roll_id: int) -> None:
        self._changes.replace("rolls", roll_id, None)
        self._changes.replace("roll_details", roll_id, None)
        self._changes.replace("voided", roll_id, (roll_id,))
        self._after_changing(roll_id)

    def add_group(self, first_roll: int, last_roll: int) -> None:
        self._changes.add("groups", (None, first_roll, last_roll))

    def set_conditions(self, conditions: Conditions) -> None:
        held = {who: each for who, each in conditions.items() if each}
        self._save_list("conditions", condition_rows(self.state.conditions), condition_rows(held))
        self.state.conditions = held

    def set_fight(self, fight: Fight | None) -> None:
        self._save_list("fight", fight_rows(self.state.fight), fight_rows(fight))
        self._save_list("fighters", fighter_rows(self.state.fight), fighter_rows(fight))
        self.state.fight = fight and load_fight(self.db)

    def add_sheet(self, name: str) -> Sheet:
        sheet = Sheet(len(self.state.sheets) + 1, name, False, dict.fromkeys(self.state.kinds, 0))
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

    def set_npc(self, sheet: Sheet, *, npc: bool) -> None:
        sheet.npc = npc
        self._save_details(sheet)

    def add_points(self, sheet: Sheet, kind: str, change: int, roll_id: int | None) -> None:
        """Change a count of points, and enter that in the ledger."""
        sheet.points[kind] += change
        if kind in POINTS:
            self._save_sheet(sheet)
        else:
            self._save_details(sheet)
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

    def _save_details(self, sheet: Sheet) -> None:
        points = stored_points(sheet.points, self.state.further)
        npc = None if sheet.npc is None else int(sheet.npc)
        self._changes.replace("character_details", sheet.id, (sheet.id, points, npc))

    def _save_list(self, table: str, before: TableRows, after: TableRows) -> None:
        """Write a table whose ids are places in a list."""
        for place, (old, new) in enumerate(zip_longest(before, after), 1):
            if old != new:
                self._changes.replace(table, place, (place, *new) if new else None)

    def _after_changing(self, roll_id: int) -> None:
        self.state.tallies.forget(roll_id)
        if (fight := self.state.fight) and any(each.roll_id == roll_id for each in fight.fighters):
            self.state.fight = load_fight(self.db)

    def _save_kinds(self) -> None:
        state = self.state
        for place, kind in enumerate(state.kinds, 1):
            if kind in state.tracked or kind not in POINTS:
                self._changes.replace("kinds", place, (place, kind, int(kind in state.tracked)))
        state.has_unsaved_kinds = False

    def _save_deck(self, cards: tuple[str, ...], drawn: Drawn) -> None:
        self.state.decks[cards] = drawn
        piles = [" ".join(sorted(pile)) for pile in drawn]
        if place := [*self.state.decks].index(cards):
            self._changes.replace("own_decks", place, (place, " ".join(cards), *piles))
        else:
            self._changes.replace("deck", 1, (1, *piles))

    def _know_name(self, sheet: Sheet) -> None:
        self.state.names[name_key(sheet.name)] = sheet
        self.state.tallies.forget()

    def _enter(self, sheet: Sheet, entry: tuple[str, int, int, int | None, str]) -> None:
        self._changes.add("ledger", (None, self.time, self.state.session, sheet.id, *entry))


@lru_cache(maxsize=1)
def _timestamp(second: int) -> str:
    return datetime.fromtimestamp(second, UTC).isoformat()
