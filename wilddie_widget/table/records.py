"""A roll as the `rolls` table holds it."""

from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_integer
from wilddie_widget.results import HISTORY_COLUMNS, Roll, Row
from wilddie_widget.rules.dice import Mark, Role, ThrownDie
from wilddie_widget.rules.glossary import glossary_of
from wilddie_widget.rules.turn import Question

from .connection import Connection
from .rulebook import Rulebook
from .state import Roller, State, numbered

IS_A_THROW = "code != ''"
"""The SQL condition that leaves out closing draws, which have no dice and close no choices."""

_ROLES: dict[str, Role] = {"o": "ordinary", "w": "wild", "x": "extra"}
_MARKS: dict[str, Mark] = {
    "s": "scores",
    "m": "misses",
    "c": "cancels",
    "e": "explodes",
    "d": "dropped",
    "k": "kept",
}
_LETTERS: dict[str, str] = {word: letter for letter, word in (_ROLES | _MARKS).items()}

# The table has the history's columns in order, with an id for the character, and then these three.
_TROOPER, _THROWN, _WORKING = range(len(HISTORY_COLUMNS), len(HISTORY_COLUMNS) + 3)
_CHARACTER = list(HISTORY_COLUMNS).index("character")
_FLAGS = [place for place, kind in enumerate(HISTORY_COLUMNS.values()) if kind is bool]
_history_values = itemgetter(*HISTORY_COLUMNS)
_what_was_asked = itemgetter(
    "session", "variant", "variant_options", "check", "code", "declarations", "physical"
)


class Record(NamedTuple):
    """A roll's history row, with what shows it even where its variant's class is missing."""

    row: Row
    roller: Roller
    thrown: tuple[ThrownDie, ...]
    working: str

    @property
    def id(self) -> int:
        return int(self.row["id"])

    def stored(self) -> tuple[object, ...]:
        values = list(_history_values(self.row))
        values[_CHARACTER] = self.roller.character_id
        for place in _FLAGS:
            if values[place] is not None:
                values[place] = int(values[place])  # sqlite3 is slow to bind a bool
        return (*values, self.roller.trooper, " ".join(map(_token, self.thrown)), self.working)

    def as_roll(self, rulebook: Rulebook, questions: tuple[Question, ...] = ()) -> Roll:
        variant = rulebook.look_up(self.row["variant"], self.row["variant_options"])
        return Roll(self.row, self.thrown, self.working, questions, glossary_of(variant))


def read_row(state: State, stored: tuple[Any, ...]) -> Row:
    row = dict(zip(HISTORY_COLUMNS, stored, strict=False))
    row["character"] = state.roller(stored[_CHARACTER], stored[_TROOPER]).name
    row["physical"] = bool(row["physical"])
    if row["success"] is not None:
        row["success"] = bool(row["success"])
    return row


def read_dice(text: str) -> tuple[ThrownDie, ...]:
    return tuple(map(_die, text.split()))


def select(db: Connection, state: State, clauses: str, *values: object) -> list[Record]:
    return [
        Record(
            read_row(state, stored),
            state.roller(stored[_CHARACTER], stored[_TROOPER]),
            read_dice(stored[_THROWN]),
            stored[_WORKING],
        )
        for stored in db.execute(f"SELECT * FROM rolls {clauses}", values).fetchall()
    ]


def latest(db: Connection, state: State) -> Record:
    for record in select(db, state, f"WHERE {IS_A_THROW} ORDER BY id DESC LIMIT 1"):
        return record
    raise WildDieError("There is no roll yet. Roll first.", field="roll")


def find(db: Connection, state: State, roll: object, field: str = "roll") -> Record:
    """Return the roll that a `Roll` or an id stands for, as it is now."""
    roll_id = roll.id if isinstance(roll, Roll) else as_integer(roll)
    if roll_id is None:
        raise WildDieError(f"Give a Roll or its id, not {shown(roll)}.", field=field)
    if not 1 <= roll_id <= state.last_roll_id:
        problem = "is not in this table's history: it was undone, or never rolled"
    elif not (found := select(db, state, "WHERE id = ?", roll_id)):
        problem = "was voided"
    elif isinstance(roll, Roll) and not _has_become(db, roll.to_dict(), found[0]):
        problem = "is now another roll: the one given was undone, or belongs to another table"
    else:
        return found[0]
    raise WildDieError(f"Roll {shown(roll_id)} {problem}. Pick one from the history.", field=field)


def _has_become(db: Connection, row: Row, record: Record) -> bool:
    """Tell whether choices, amendments and renaming could have made `record` of `row`."""
    return (
        _what_was_asked(row) == _what_was_asked(record.row)
        and all(_starts_alike(row[key], record.row[key]) for key in ("faces", "wild", "card"))
        and row["character"] in _names_ever_had(db, record.roller)
    )


def _starts_alike(one: object, other: object) -> bool:
    """Compare what fell as far as both go, since a choice may throw or draw more."""
    pairs = zip(str(one or "").split(), str(other or "").split(), strict=False)
    return all(mine == theirs for mine, theirs in pairs)


def _names_ever_had(db: Connection, roller: Roller) -> set[str]:
    query = "SELECT name FROM former_names WHERE character_id = ?"
    former = db.execute(query, (roller.character_id,))
    return {roller.name, *(numbered(name, roller.trooper) for (name,) in former)}


@cache
def _token(die: ThrownDie) -> str:
    """Write a die as its role, sides, face and mark: "w6:6e" is a wild d6 whose 6 explodes."""
    return f"{_LETTERS[die.role]}{die.sides}:{die.face}{_LETTERS.get(die.mark, '')}"


@cache
def _die(token: str) -> ThrownDie:
    mark = _MARKS.get(token[-1], "")
    sides, face = token[1 : -1 if mark else None].split(":")
    return ThrownDie(int(sides), int(face), _ROLES[token[0]], mark)
