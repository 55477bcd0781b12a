"""The small part of a campaign that every call needs, cached between calls."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wilddie_widget.inputs import name_key
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.rules.points import POINTS

from .connection import Connection
from .tallies import Tallies

_TROOPER_NUMBER = re.compile("[1-9][0-9]{0,5}")
_LAST_ROLL_ID = """SELECT max(
    coalesce((SELECT max(id) FROM rolls), 0), coalesce((SELECT max(id) FROM voided), 0)
)"""


@dataclass(slots=True)
class Sheet:
    """A character as stored. `ever_had` finds a trait's id and spelling, also once removed."""

    id: int
    name: str
    retired: bool
    points: dict[str, int]
    traits: dict[str, str] = field(default_factory=dict)
    ever_had: dict[str, tuple[int, str]] = field(default_factory=dict)

    def row(self) -> tuple[object, ...]:
        return (self.id, self.name, int(self.retired), *self.points.values())

    def copy(self) -> "Sheet":
        held = dict(self.points), dict(self.traits), dict(self.ever_had)
        return Sheet(self.id, self.name, self.retired, *held)


class Roller(NamedTuple):
    """Who rolls: nobody, a character, or one of the numbered troopers who share a sheet."""

    sheet: Sheet | None = None
    trooper: int = 0

    @property
    def character_id(self) -> int:
        return self.sheet.id if self.sheet else 0

    @property
    def name(self) -> str:
        return numbered(self.sheet.name, self.trooper) if self.sheet else ""


NOBODY = Roller()


def numbered(name: str, trooper: int) -> str:
    return f"{name} {trooper}" if trooper else name


def unnumbered(name: str) -> tuple[str, int]:
    """Split a name such as "Trooper 3" into a sheet's name and its number, or else 0."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and _TROOPER_NUMBER.fullmatch(number) else (name, 0)


@dataclass(slots=True)
class State:
    """A step changes this along with the rows; if the step fails, it is loaded anew."""

    seed: int
    session: int
    variant: str
    variant_options: str
    drawn: Drawn
    last_roll_id: int
    steps_done: int
    steps_kept: int
    sheets: dict[int, Sheet] = field(default_factory=dict)
    names: dict[str, Sheet] = field(default_factory=dict)
    """Every name that a character has or had; a present name wins over a former one."""
    tallies: Tallies = field(default_factory=Tallies)

    def active(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets.values() if not sheet.retired]

    def roller(self, character_id: int, trooper: int) -> Roller:
        return Roller(self.sheets.get(character_id), trooper)

    def as_trooper(self, name: str) -> Roller | None:
        """Read a name such as "Trooper 3", unless a character has that very name."""
        key = name_key(name)
        stem, number = unnumbered(key)
        if key in self.names or stem not in self.names:
            return None
        return Roller(self.names[stem], number)

    def copy(self) -> "State":
        """Return the state as it is now, which no later step will change."""
        sheets = {sheet_id: sheet.copy() for sheet_id, sheet in self.sheets.items()}
        names = {key: sheets[sheet.id] for key, sheet in self.names.items()}
        return replace(self, sheets=sheets, names=names)


def load_state(db: Connection) -> State:
    ((_, seed, session, variant, options),) = db.execute("SELECT * FROM campaign")
    ((_, discards, removed),) = db.execute("SELECT * FROM deck")
    ((last_roll_id,),) = db.execute(_LAST_ROLL_ID)
    ((kept,),) = db.execute("SELECT coalesce(max(id), 0) FROM steps")
    ((done,),) = db.execute("SELECT coalesce(min(id) - 1, ?) FROM steps WHERE undone", (kept,))
    drawn = Drawn(frozenset(discards.split()), frozenset(removed.split()))
    state = State(int(seed), session, variant, options, drawn, last_roll_id, done, kept)
    for sheet_id, name, retired, *points in db.execute("SELECT * FROM characters ORDER BY id"):
        balances = dict(zip(POINTS, points, strict=True))
        state.sheets[sheet_id] = Sheet(sheet_id, name, bool(retired), balances)
    for trait_id, sheet_id, name, value in db.execute("SELECT * FROM traits ORDER BY id"):
        sheet = state.sheets[sheet_id]
        sheet.ever_had[trait_key(name)] = (trait_id, name)
        if value is not None:
            sheet.traits[name] = value
    for _, sheet_id, name in db.execute("SELECT * FROM former_names ORDER BY id"):
        state.names[name_key(name)] = state.sheets[sheet_id]
    state.names.update((name_key(sheet.name), sheet) for sheet in state.sheets.values())
    return state
