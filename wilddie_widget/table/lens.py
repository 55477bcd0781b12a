"""What the widget needs from a table, beyond the public interface."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.inputs import as_name, name_key
from wilddie_widget.results import Roll
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.playing import Played, previews
from wilddie_widget.rules.points import Purse

from . import history, records, replay, rolling
from .connection import Connection
from .filters import EVERYTHING, HistoryFilter
from .state import State
from .step import next_step
from .table import Table

_Seen = TypeVar("_Seen")


class Lens:
    """A view of a table whose cost does not grow with the history, `rows` aside.

    Hold `lock` to check `revision` and act without another thread coming between.
    """

    def __init__(self, table: Table) -> None:
        self._store = table._store
        self._rulebook = table._rulebook
        self._read = self._store.read
        self.lock = self._store.lock

    def subscribe(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call back after each change, made here or noticed in the file; return how to stop."""
        return _enlist(self._store.listeners, callback)

    def before_closing(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call back as the table closes, while it can still be read; return how to stop."""
        return _enlist(self._store.farewells, callback)

    def at_once(self, look: Callable[[], _Seen]) -> _Seen:
        """Run many reads as one: it is quicker, and no other process's step comes between."""
        return self._read(lambda _, __: look())

    @property
    def is_closed(self) -> bool:
        return self._store.is_closed

    @property
    def revision(self) -> int:
        """Rises with every step, undo and redo, another process's too."""
        return self._read(lambda _, __: self._store.revision)

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def save_trouble(self) -> str:
        """Why the file cannot take a step (it is gone, replaced or read-only), or ""."""
        return self._read(lambda _, __: self._store.backing.trouble if self._store.backing else "")

    @property
    def undo_label(self) -> str:
        """What `undo` would take back, to follow the word "Undo", or "" if nothing."""
        return self._step_label(undone=False)

    @property
    def redo_label(self) -> str:
        return self._step_label(undone=True)

    @property
    def known_variants(self) -> Mapping[str, type[Variant]]:
        return dict(self._rulebook.known)

    def recent(self, n: int) -> list[Roll]:
        """Return the latest rolls, newest first."""
        return self.page(EVERYTHING, None, n)

    def page(self, wanted: HistoryFilter, before_id: int | None, limit: int) -> list[Roll]:
        """Return the rolls that match and come before `before_id`, newest first."""
        return self._read(
            lambda db, state: [
                replay.present(db, state, self._rulebook, record)
                for record in history.page(db, state, wanted, before_id, limit)
            ]
        )

    def count(self, wanted: HistoryFilter = EVERYTHING) -> int:
        return self._read(history.count, wanted)

    def filter_values(self) -> dict[str, list[Any]]:
        """Return the characters, sessions, variants and outcomes that the history holds."""
        return self._read(history.filter_values)

    def rows(self, wanted: HistoryFilter = EVERYTHING) -> History:
        return self._rulebook.history(self._read(history.rows, wanted))

    def roll(self, roll_id: int) -> Roll:
        return self._read(self._present, roll_id)

    def open_rolls(self, limit: int | None = None) -> list[Roll]:
        """Return the rolls that have an open choice, newest first."""

        def look(db: Connection, state: State) -> list[Roll]:
            rolls = (self._present(db, state, i) for i in history.latest_of_each_roller(db, state))
            return list(islice((roll for roll in rolls if roll.questions), limit))

        return self._read(look)

    def last_group(self) -> list[int]:
        """Return the ids of this game session's latest group roll, highest total first."""
        return self._read(history.last_group)

    def previews(self, roll_id: int) -> dict[str, Played]:
        """Return what each open choice would make of a roll, for those that need no dice."""

        def look(db: Connection, state: State) -> dict[str, Played]:
            record = records.find(db, state, roll_id)
            if not (choices := replay.present(db, state, self._rulebook, record).choices):
                return {}
            call, played = replay.as_it_stands(self._rulebook, state, record)
            outcomes = previews(call, played, played.questions)
            return {choice: outcomes[choice] for choice in choices if choice in outcomes}

        return self._read(look)

    def can_amend(self, roll_id: int) -> bool:
        """Tell whether a roll could take a new difficulty. Its words can always change."""

        def look(db: Connection, state: State) -> bool:
            record = records.find(db, state, roll_id)
            try:
                replay.stored_call(self._rulebook, record, 0)
                replay.as_it_stands(self._rulebook, state, record)
            except WildDieError:
                return False
            return replay.is_rollers_latest(db, record)

        return self._read(look)

    def can_draw_closing(self, character: str) -> bool:
        def look(db: Connection, state: State) -> bool:
            try:
                rolling.closing_rule(db, state, self._rulebook, state.find(character))
            except WildDieError:
                return False
            return True

        return self._read(look)

    @property
    def drawn(self) -> Drawn:
        return self._read(lambda _, state: state.drawn)

    def count_as(self, roll_id: int) -> tuple[int, ...]:
        def look(db: Connection, state: State) -> tuple[int, ...]:
            record = records.find(db, state, roll_id)
            return replay.as_it_stands(self._rulebook, state, record)[1].count_as

        return self._read(look)

    def knows(self, name: object) -> bool:
        """Tell whether a character has or once had this name."""
        return self._read(lambda _, state: name_key(as_name(name)) in state.names)

    def call(
        self,
        check: object,
        difficulty: object = None,
        character: object = None,
        declarations: Mapping[str, object] | None = None,
    ) -> tuple[Call, Purse, Drawn]:
        """Check a roll without making it, and return all that its odds depend on."""
        request = rolling.Request(self._rulebook, check, difficulty, declarations or {})
        return self._read(rolling.situation, request, character)

    def _present(self, db: Connection, state: State, roll_id: int) -> Roll:
        return replay.present(db, state, self._rulebook, records.find(db, state, roll_id))

    def _step_label(self, *, undone: bool) -> str:
        found = self._read(next_step, undone=undone)
        return found[1] if found else ""


def _enlist(
    callbacks: list[Callable[[], object]], callback: Callable[[], object]
) -> Callable[[], None]:
    def withdraw() -> None:
        with suppress(ValueError):
            callbacks.remove(callback)

    callbacks.append(callback)
    return withdraw
