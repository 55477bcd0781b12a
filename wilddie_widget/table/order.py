"""The order of a fight, and whose turn it is."""

from dataclasses import dataclass
from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.conditions import Condition
from wilddie_widget.storage.fights import Fight
from wilddie_widget.storage.state import Roller, State


@dataclass(frozen=True)
class FightStatus:
    """A copy of where a fight stands.

    Attributes:
        order: The names, from the highest initiative down. Who was out at the last roll for it has
            no place.
        round: The round's number, from 1.
        turn: Whose turn it is, or None once nobody is left to act in this round.
    """

    order: list[str]
    round: int
    turn: str | None


class Place(NamedTuple):
    """One line of the order. `number` is the fighter's, in the order of joining."""

    number: int
    roller: Roller
    conditions: tuple[Condition, ...]
    roll_id: int | None
    initiative: int | None
    is_hidden: bool
    has_acted: bool

    @property
    def is_out(self) -> bool:
        return any(each.is_out for each in self.conditions)


def under_way(state: State) -> Fight:
    if not state.fight:
        raise WildDieError("No fight is under way. Start one first.")
    return state.fight


def places(state: State) -> list[Place]:
    """Return all who are in the fight, as a group roll ranks them, and then those with no roll."""
    ranked = []
    for number, each in enumerate(state.fight.fighters if state.fight else (), 1):
        if (roller := state.roller(*each.who)).is_in_play:
            roll_id, initiative = (each.roll_id, each.rank[0]) if each.rank else (None, None)
            held = state.conditions_of(roller)
            place = Place(number, roller, held, roll_id, initiative, each.is_hidden, each.has_acted)
            total, victory_points = each.rank or (0, 0)
            ranked.append(((not each.rank, -total, -victory_points, number), place))
    return [place for _, place in sorted(ranked)]


def turns_left(state: State) -> list[Place]:
    """Return whose turn it is, and then all who have yet to act, however the order has changed."""
    turn = state.fight.turn if state.fight else 0
    left = [place for place in places(state) if not (place.has_acted or place.is_out)]
    return sorted(left, key=lambda place: place.number != turn)


def status_of(state: State) -> FightStatus:
    order = [each.roller.name for each in places(state) if each.roll_id or not each.is_out]
    turn = next((each.roller.name for each in turns_left(state)), None)
    return FightStatus(order, under_way(state).round, turn)
