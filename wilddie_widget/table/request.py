"""What a user asks to roll, and all that the roll would depend on."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import as_flag
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.conditions import Condition, Hindered, listed
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import NOBODY, Roller, State

from .lookup import other_side
from .rollers import find_roller
from .rulebook import Rulebook

_PLAIN = {str, int, type(None)}


class Situation(NamedTuple):
    """A call, the points that can pay for it, and the cards that it cannot draw."""

    call: Call
    purse: Purse
    drawn: Drawn


class Request(NamedTuple):
    """It has not been checked yet. Without a `variant`, it is for the one in play.

    Its difficulty may be the total of a roll that it `opposes`, whose roller is the `target`.
    """

    rulebook: Rulebook
    check: object
    difficulty: object
    declarations: Mapping[str, object]
    label: object = None
    variant: object = None
    hidden: object = False
    with_conditions: bool = True
    opposes: int | None = None
    target: Roller = NOBODY

    def against_present_total(self, db: Connection, state: State) -> "Request":
        """Replace a difficulty that is the other side's roll by its total."""
        other = other_side(db, state, self.difficulty)
        return self.against(other) if other else self

    def against(self, other: Record) -> "Request":
        return self._replace(difficulty=other.row["total"], opposes=other.id, target=other.roller)

    def situation(self, state: State, roller: Roller) -> Situation:
        """Check the request for a roller."""
        variant, sheet = self.rulebook.asked_for(state, self.variant), roller.sheet
        traits = sheet.traits if sheet else {}
        declarations, with_conditions = self._apart_from_conditions(variant)
        held = state.conditions_of(roller) if with_conditions else ()
        if type(self.check) in _PLAIN and type(self.difficulty) in _PLAIN and not declarations:
            call = _plain_call(variant, self.check, self.difficulty, held, *traits.items())
        else:
            call = make_call(variant, self.check, self.difficulty, declarations, traits, held)
        purse = dict(sheet.points) if sheet else None
        return Situation(call, purse, state.drawn_from(deck_of(variant)))

    def excuse(self, state: State, roller: Roller) -> str:
        """Name the conditions that keep a roller from this roll, or return ""."""
        if held := state.conditions_of(roller):
            try:
                self.situation(state, roller)
            except Hindered as hindered:
                return hindered.causes
            except WildDieError:  # Who is out need not have the trait.
                return listed([each for each in held if each.is_out and self.with_conditions])
        return ""

    def _apart_from_conditions(self, variant: Variant) -> tuple[Mapping[str, object], bool]:
        """Take `conditions=` out of the keywords, unless that is one of the rule's own."""
        given, name = self.declarations, "conditions"
        if name not in given or any(each.name == name for each in variant.declarations):
            return given, self.with_conditions
        others = {key: value for key, value in given.items() if key != name}
        return others, as_flag(given[name], name) and self.with_conditions


def situation_of(db: Connection, state: State, request: Request, character: object) -> Situation:
    roller = find_roller(db, state, character)
    return request.against_present_total(db, state).situation(state, roller)


@lru_cache(maxsize=256)
def _plain_call(
    variant: Variant,
    check: object,
    difficulty: object,
    conditions: tuple[Condition, ...],
    *traits: tuple[str, str],
) -> Call:
    """Remember recent calls, since a scene repeats the same few."""
    return make_call(variant, check, difficulty, None, dict(traits), conditions)
