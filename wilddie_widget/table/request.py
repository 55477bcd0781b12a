"""What a user asks to roll, and all that the roll would depend on."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.state import Roller, State

from .lookup import opposed
from .rollers import find_roller
from .rulebook import Rulebook

_PLAIN = {str, int, type(None)}


class Situation(NamedTuple):
    """A call, the points that can pay for it, and the cards that it cannot draw."""

    call: Call
    purse: Purse
    drawn: Drawn


class Request(NamedTuple):
    """It has not been checked yet. Without a `variant`, it is for the one in play."""

    rulebook: Rulebook
    check: object
    difficulty: object
    declarations: Mapping[str, object]
    label: object = None
    variant: object = None

    def against_present_total(self, db: Connection, state: State) -> "Request":
        """Replace a difficulty that is the other side's roll by its total."""
        total = opposed(db, state, self.difficulty)
        return self if total is self.difficulty else self._replace(difficulty=total)

    def situation(self, state: State, roller: Roller) -> Situation:
        """Check the request for a roller."""
        variant, sheet = self.rulebook.asked_for(state, self.variant), roller.sheet
        traits = sheet.traits if sheet else {}
        if type(self.check) in _PLAIN and type(self.difficulty) in _PLAIN and not self.declarations:
            call = _plain_call(variant, self.check, self.difficulty, *traits.items())
        else:
            call = make_call(variant, self.check, self.difficulty, self.declarations, traits)
        purse = dict(sheet.points) if sheet else None
        return Situation(call, purse, state.drawn_from(deck_of(variant)))


def situation_of(db: Connection, state: State, request: Request, character: object) -> Situation:
    roller = find_roller(db, state, character)
    return request.against_present_total(db, state).situation(state, roller)


@lru_cache(maxsize=256)
def _plain_call(
    variant: Variant, check: object, difficulty: object, *traits: tuple[str, str]
) -> Call:
    """Remember recent calls, since a scene repeats the same few."""
    return make_call(variant, check, difficulty, None, dict(traits))
