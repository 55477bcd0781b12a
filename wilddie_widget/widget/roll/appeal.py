"""The offer to judge an opposed roll again, once the other side's total has changed."""

from msgspec import Struct

from wilddie_widget.results import wording_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.storage.rolls import Record
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.table.standing import Standing
from wilddie_widget.widget.seen import SeenRoll, seen_roll


class Appeal(Struct):
    """A `roll` whose `opponent` has another total now. It `is_late` once its wound is applied."""

    words: str
    roll: SeenRoll
    opponent: SeenRoll
    is_late: bool


def appeal_of(now: Snapshot) -> Appeal | None:
    """Return the newest one. Of the earlier answers to a roll, only another verdict is worth it."""
    answered = set()
    for answer in now.rolls.values():
        record, row = answer.record, answer.record.row
        is_newest = row["opposes"] not in answered
        answered.add(row["opposes"])
        if not (opponent := changed_opponent(now, record)):
            continue
        is_overturned = (row["total"] >= opponent.record.row["total"]) != (row["margin"] >= 0)
        is_open = answer.can_amend or (record.is_applied and record.is_latest)
        if is_open and (is_newest or is_overturned) and row["session"] == now.state.session:
            words = _words(answer, opponent)
            return Appeal(words, seen_roll(record), seen_roll(opponent.record), record.is_applied)
    return None


def changed_opponent(now: Snapshot, record: Record) -> Standing | None:
    """Return the roll that one was judged against, if its total is no longer the difficulty."""
    opponent = now.rolls.get(record.row["opposes"])
    return (
        opponent if opponent and opponent.record.row["total"] != record.row["difficulty"] else None
    )


def _words(answer: Standing, opponent: Standing) -> str:
    ours, theirs = answer.roll, opponent.roll
    words = (
        f"{wording_of(theirs).roller} now has {number_text(theirs.total)}, but "
        f"{wording_of(ours).roller} was judged against {number_text(ours.difficulty)}."
    )
    return words + " Undo the wound to judge it again." * answer.record.is_applied
