"""What a click was about, as the page saw it.

A command runs if that still stands, whatever else has changed, and is refused otherwise. The
check is part of the step's own transaction, so no other notebook can get in between.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from operator import itemgetter

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.table.lookup import what_was_asked
from wilddie_widget.table.order import status_of
from wilddie_widget.table.revising import KEEP, Keep
from wilddie_widget.table.snapshot import Snapshot

from .context import Context

Guard = AbstractContextManager[None]

_what_fell = itemgetter("time", "faces", "wild")
_how_it_stands = itemgetter("difficulty", "chosen", "total", "extra_faces", "card")


class SeenRoll(Struct, frozen=True):
    """A number comes again after an undo, but an `identity` does not.

    `result` changes with a choice or a new difficulty.
    """

    id: int
    identity: str
    result: str


class SeenStep(Struct, frozen=True):
    """A `name` comes again after an undo, but an `identity` does not."""

    name: str
    identity: str


def seen_roll(record: Record) -> SeenRoll:
    row, roller = record.row, record.roller
    identity = _digest(roller.character_id, roller.trooper, what_was_asked(row), _what_fell(row))
    return SeenRoll(record.id, identity, _digest(_how_it_stands(row)))


def seen_steps(now: Snapshot) -> list[SeenStep | None]:
    """Return what Undo would act on, and what Redo would."""
    steps = zip((now.undo, now.redo), now.fingerprints, strict=True)
    return [SeenStep(name, _digest(marks)) if name else None for name, marks in steps]


def same_step(context: Context, seen: SeenStep) -> Guard:
    def change(now: Snapshot) -> str:
        if seen in seen_steps(now):
            return ""
        if seen.name in (now.undo, now.redo):
            return "Another step had taken the place of that one"
        return f"The last step had become {now.undo}" if now.undo else "Every step had been undone"

    return _unless(context, change)


def same_session(context: Context, session: int) -> Guard:
    def change(now: Snapshot) -> str:
        present = now.state.session
        return "" if present == session else f"The game had moved to session {present}"

    return _unless(context, change)


def same_turn(context: Context, number: int, turn: str | Keep | None = KEEP) -> Guard:
    """Require that a fight is in this round, and if a `turn` is given that it is that one's."""

    def change(now: Snapshot) -> str:
        if not now.state.fight:
            return "The fight had ended"
        status = status_of(now.state)
        if status.round != number:
            return f"The fight had moved to round {status.round}"
        return "" if turn in (KEEP, status.turn) else "The turn had passed already"

    return _unless(context, change)


def same_variant(context: Context, name: str) -> Guard:
    def change(now: Snapshot) -> str:
        return "" if now.variant.name == name else f"The variant had become {now.variant.title}"

    return _unless(context, change)


def same_roll(context: Context, seen: SeenRoll, *, unchanged: bool = False) -> Guard:
    """Require that a roll is still there, and if `unchanged` that its result is as it was."""

    def require(db: Connection, now: Snapshot) -> None:
        found = [*map(seen_roll, rolls.with_ids(db, now.state, [seen.id]))]
        if not found or found[0].identity != seen.identity:
            raise overtaken(f"That roll, #{seen.id}, had been voided or undone")
        if unchanged and found[0] != seen:
            raise overtaken(f"The result of roll {seen.id} had changed")

    return context.store.provided(require)


def overtaken(change: str) -> WildDieError:
    """Return the refusal of a click that a change got ahead of."""
    return WildDieError(f"{change}, so this click did nothing. Look again before you repeat it.")


def _unless(context: Context, change: Callable[[Snapshot], str]) -> Guard:
    def require(_: object, now: Snapshot) -> None:
        if words := change(now):
            raise overtaken(words)

    require(None, context.now)  # at once too, or the change might bring a more puzzling refusal
    return context.store.provided(require)


def _digest(*parts: object) -> str:
    """Python's own hash will do, since a page speaks to one kernel."""
    return f"{hash(repr(parts)):x}"
