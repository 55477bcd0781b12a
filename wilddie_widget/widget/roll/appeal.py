"""The offer to judge an opposed roll again, once the other side's total has changed."""

from msgspec import Struct

from wilddie_widget.results import wording_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.storage.rolls import Record
from wilddie_widget.table.settling import is_current
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.table.standing import Standing
from wilddie_widget.widget.seen import SeenRoll, seen_roll


class Appeal(Struct):
    """A `roll` whose `opponent` has another total now."""

    words: str
    roll: SeenRoll
    opponent: SeenRoll


def appeal_of(now: Snapshot) -> Appeal | None:
    """Return the newest one of this game session or fight. A success has more at stake."""
    for answer in sorted(now.rolls.values(), key=lambda each: not each.record.row["success"]):
        opponent = changed_opponent(now, answer.record)
        if opponent and answer.can_amend and is_current(now.state, answer.record):
            return Appeal(
                _words(answer, opponent), *map(seen_roll, (answer.record, opponent.record))
            )
    return None


def changed_opponent(now: Snapshot, record: Record) -> Standing | None:
    """Return the roll that one was judged against, if its total is no longer the difficulty."""
    opponent = now.rolls.get(record.row["opposes"])
    return (
        opponent if opponent and opponent.record.row["total"] != record.row["difficulty"] else None
    )


def _words(answer: Standing, opponent: Standing) -> str:
    ours, theirs = answer.roll, opponent.roll
    return (
        f"{wording_of(theirs).roller} now has {number_text(theirs.total)}, but "
        f"{wording_of(ours).roller} was judged against {number_text(ours.difficulty)}."
    )
