"""Finding the roll that a user means."""

from operator import itemgetter

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_integer
from wilddie_widget.results import Roll, Row
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import State

what_was_asked = itemgetter(
    "session", "variant", "variant_options", "check", "code", "declarations", "physical"
)


def latest_roll(db: Connection, state: State) -> Record:
    if record := rolls.last_throw(db, state):
        return record
    raise WildDieError("There is no roll yet. Roll first.", field="roll")


def find_roll(db: Connection, state: State, roll: object, field: str = "roll") -> Record:
    """Return the roll that a `Roll` or an id stands for, as it is now."""
    roll_id = roll.id if isinstance(roll, Roll) else as_integer(roll)
    if roll_id is None:
        raise WildDieError(f"Give a Roll or its id, not {shown(roll)}.", field=field)
    if not 1 <= roll_id <= state.last_roll_id:
        problem = "is not in this table's history: it was undone, or never rolled"
    elif not (found := rolls.with_ids(db, state, [roll_id])):
        problem = "was voided"
    elif isinstance(roll, Roll) and not _has_become(db, roll.to_dict(), found[0]):
        problem = "is now another roll: the one given was undone, or belongs to another table"
    else:
        return found[0]
    raise WildDieError(f"Roll {shown(roll_id)} {problem}. Pick one from the history.", field=field)


def other_side(db: Connection, state: State, difficulty: object) -> Record | None:
    """Return the roll that a difficulty stands for, as it is now. Any other gives None."""
    if not isinstance(difficulty, Roll):
        return None
    record = find_roll(db, state, difficulty, "difficulty")
    if record.row["total"] is None:
        raise WildDieError("A closing draw has no total to roll against.", field="difficulty")
    return record


def _has_become(db: Connection, row: Row, record: Record) -> bool:
    """Tell whether choices, amendments and renaming could have made `record` of `row`."""
    return (
        what_was_asked(row) == what_was_asked(record.row)
        and all(_starts_alike(row[key], record.row[key]) for key in ("faces", "wild", "card"))
        and row["character"] in rolls.names_ever_had(db, record.roller)
    )


def _starts_alike(one: object, other: object) -> bool:
    """Compare what fell as far as both go, since a choice may throw or draw more."""
    pairs = zip(str(one or "").split(), str(other or "").split(), strict=False)
    return all(mine == theirs for mine, theirs in pairs)
