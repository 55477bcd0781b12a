"""What a user asks to roll, and all that the roll would depend on."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import as_flag
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.conditions import KEYWORD, Condition, Hindered, listed
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record, Stage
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
    defence: str = ""
    stage: Stage = ""
    hit: int | None = None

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
        declarations, held = self._split(variant, state, roller)
        if type(self.check) in _PLAIN and type(self.difficulty) in _PLAIN and not declarations:
            call = _plain_call(variant, self.check, self.difficulty, held, *traits.items())
        else:
            call = make_call(variant, self.check, self.difficulty, declarations, traits, held)
        purse = dict(sheet.points) if sheet else None
        return Situation(call, purse, state.drawn_from(deck_of(variant)))

    def excuse(self, state: State, roller: Roller) -> str:
        """Name the conditions that keep a roller from this roll, or return ""."""
        if state.conditions_of(roller):
            try:
                self.situation(state, roller)
            except Hindered as hindered:
                return hindered.causes
            except WildDieError:  # Who is out need not have the trait.
                _, held = self._split(self.rulebook.asked_for(state, self.variant), state, roller)
                return listed([each for each in held if each.is_out])
        return ""

    def _split(
        self, variant: Variant, state: State, roller: Roller
    ) -> tuple[Mapping[str, object], tuple[Condition, ...]]:
        """Return the keywords that are the rule's, and the conditions that count."""
        given, counts = self.declarations, self.with_conditions
        if KEYWORD in given and all(each.name != KEYWORD for each in variant.declarations):
            counts &= as_flag(given[KEYWORD], KEYWORD)
            given = {name: value for name, value in given.items() if name != KEYWORD}
        return given, state.conditions_of(roller) if counts else ()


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
