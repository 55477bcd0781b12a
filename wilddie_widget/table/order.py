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

    @property
    def is_out(self) -> bool:
        return any(each.is_out for each in self.conditions)


def under_way(state: State) -> Fight:
    if not state.fight:
        raise WildDieError("No fight is under way. Start one first.")
    return state.fight


def places(state: State) -> list[Place]:
    """Return all who are in the fight, as a group roll ranks them, and then those with no roll."""
    return [place for place in _ranked(state) if place.roller.is_in_play]


def turns_left(state: State) -> list[Place]:
    """Return whose turn it is, and those who have yet to act in this round."""
    ranked, turn = _ranked(state), state.fight.turn if state.fight else 0
    start = next((index for index, place in enumerate(ranked) if place.number == turn), 0)
    return [place for place in ranked[start:] if place.roller.is_in_play and not place.is_out]


def status_of(state: State) -> FightStatus:
    order = [each.roller.name for each in places(state) if each.roll_id or not each.is_out]
    turn = next((each.roller.name for each in turns_left(state)), None)
    return FightStatus(order, under_way(state).round, turn)


def _ranked(state: State) -> list[Place]:
    ranked = []
    fighters = state.fight.fighters if state.fight else ()
    for number, (who, roll_id, rank, is_hidden) in enumerate(fighters, 1):
        roller, held = state.roller(*who), state.conditions.get(who, ())
        standing, initiative = (roll_id, rank[0]) if rank else (None, None)
        place = Place(number, roller, held, standing, initiative, is_hidden)
        total, victory_points = rank or (0, 0)
        ranked.append(((not rank, -total, -victory_points, number), place))
    return [place for _, place in sorted(ranked)]
