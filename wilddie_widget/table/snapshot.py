"""A table at one revision. Its size, and the work of taking it, do not grow with the history."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from wilddie_widget.results import Roll
from wilddie_widget.rules import Variant
from wilddie_widget.rules.variant import damage_chart_of
from wilddie_widget.storage import rolls, search
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.filters import EVERYTHING
from wilddie_widget.storage.rolls import Group, Record
from wilddie_widget.storage.state import State
from wilddie_widget.storage.store import Status
from wilddie_widget.storage.undo import step_fingerprint, step_label

from .rulebook import Rulebook
from .standing import Standing

RECENT_ROLLS = 6
LONGEST_ORDER = 60
_MOST_UNSETTLED = 30


@dataclass(frozen=True)
class Snapshot:
    """All that is needed to show a table. No later step changes it; the rulebook may learn more.

    Attributes:
        revision: Rises with every step, undo and redo, another process's too.
        save_trouble: Why the file cannot take a step (it is gone, replaced or read-only), or "".
        undo: What `undo` would take back, or "" if nothing; and likewise `redo`.
        fingerprints: What tells each of those two steps from others of the same name.
        rolls: By id, newest first: the recent ones, the head of the group's order, each
            roller's latest in this game session, those that a watcher follows, the fight's
            unsettled hits, the latest that is not hidden, and those that all these oppose.
        group: This game session's latest group roll.
        closing_drawers: The ids of the sheets that have had this game session's closing draw.
        troopers: The highest number that has rolled from each sheet, under its id.
    """

    revision: int
    path: Path | None
    save_trouble: str
    state: State
    rulebook: Rulebook
    variant: Variant
    undo: str
    redo: str
    fingerprints: tuple[object, object]
    rolls: Mapping[int, Standing]
    group: Group | None
    closing_drawers: frozenset[int]
    troopers: Mapping[int, int]

    @property
    def saved_in(self) -> Path | None:
        """The file that takes the next step, if one does."""
        return None if self.save_trouble else self.path

    @property
    def recent(self) -> list[Standing]:
        """The latest rolls, newest first."""
        return [*self.rolls.values()][:RECENT_ROLLS]

    @property
    def last_shown_id(self) -> int | None:
        """That of the latest roll that is not hidden."""
        shown = (each.record for each in self.rolls.values() if not each.record.row["hidden"])
        return next((record.id for record in shown), None)

    @property
    def initiatives(self) -> set[int | None]:
        """The ids of the rolls that have made the fight's order."""
        return {each.roll_id for each in self.state.fight.fighters} if self.state.fight else set()

    @property
    def order(self) -> list[Standing]:
        """The first rolls of the group, highest total first."""
        return [self.rolls[roll_id] for roll_id in _head_of(self.group)]

    def open_rolls(self) -> Iterator[Roll]:
        """Yield the rolls that have an open choice, newest first."""
        return (standing.roll for standing in self.rolls.values() if standing.has_choices)


def take_snapshot(rulebook: Rulebook, db: Connection, state: State, status: Status) -> Snapshot:
    state, group = state.copy(), rolls.last_group(db, state)
    variant = rulebook.in_play(state)
    ids = {
        *search.newest_ids(db, state, EVERYTHING, None, RECENT_ROLLS),
        *rolls.latest_of_each_roller(db, state),
        *_head_of(group),
        *status.followed,
        *(rolls.unsettled(db, state, _MOST_UNSETTLED) if damage_chart_of(variant) else ()),
    }
    records = _with_their_company(db, state, rolls.with_ids(db, state, ids))
    return Snapshot(
        revision=status.revision,
        path=status.path,
        save_trouble=status.trouble,
        state=state,
        rulebook=rulebook,
        variant=variant,
        undo=step_label(db, state.steps_done),
        redo=step_label(db, state.steps_done + 1),
        fingerprints=(
            state.steps_done and step_fingerprint(db, state.steps_done),
            state.steps_kept > state.steps_done and step_fingerprint(db, state.steps_done + 1),
        ),
        rolls={each.id: Standing(each, state, rulebook) for each in records},
        group=group,
        closing_drawers=rolls.closing_drawers(db, state),
        troopers=rolls.trooper_counts(db),
    )


def _with_their_company(db: Connection, state: State, records: list[Record]) -> list[Record]:
    """Add the roll that the players saw last, and the other side of each opposed roll."""
    found = {each.id: each for each in records}

    def add(ids: Iterable[int]) -> None:
        if missing := {*ids} - found.keys():
            found.update((each.id, each) for each in rolls.with_ids(db, state, missing))

    if records and all(each.row["hidden"] for each in records[:RECENT_ROLLS]):
        add(rolls.last_shown(db, state))
    add(filter(None, [each.row["opposes"] for each in found.values()]))
    return [found[roll_id] for roll_id in sorted(found, reverse=True)]


def _head_of(group: Group | None) -> tuple[int, ...]:
    return group.order[:LONGEST_ORDER] if group else ()
