"""Steps that start a fight, take it through its turns and rounds, and end it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_FIGHTERS
from wilddie_widget.rules.checks import check_text
from wilddie_widget.storage.fights import Fight, Fighter
from wilddie_widget.storage.state import Roller
from wilddie_widget.storage.step import Step

from . import conditions
from .order import FightStatus, places, status_of, turns_left, under_way
from .request import Request
from .rollers import find_group, find_sheet, find_someone, troopers
from .rolling import Thrower, refusal_of, roll_each, roll_for
from .rulebook import Rulebook
from .settling import skip_those_on


def start(
    step: Step, rulebook: Rulebook, check: object, characters: object, *, real_dice: bool = False
) -> FightStatus:
    """Roll initiative. With `real_dice`, all but the NPCs wait for theirs to be entered."""
    if fight := step.state.fight:
        raise WildDieError(f"A fight is under way, in round {fight.round}. End it first.")
    rollers = find_group(step.db, step.state, characters)
    fighters = _with_initiative(
        step, initiative_request(rulebook, check), rollers, real_dice=real_dice
    )
    began = step.state.last_roll_id + 1
    step.set_fight(Fight(check_text(check), 1, 0, began, began, fighters))
    step.label = "starting the fight"
    return status_of(step.state)


def join(
    step: Step, rulebook: Rulebook, check: object, counts: Mapping[str, int], *, real_dice: bool
) -> None:
    """Bring more into the fight. Troopers of a sheet that is in it take the next numbers."""
    state, fight = step.state, under_way(step.state)
    present = state.fighting
    rollers: list[Roller] = []
    for name, count in counts.items():
        member = Roller(find_sheet(state, name))
        if member.who in present and not member.is_npc:
            raise WildDieError(f"{member.name} is in the fight already. Give 0.", field=name)
        numbers = [trooper for sheet_id, trooper in present if sheet_id == member.character_id]
        first = max(numbers, default=0) + 1
        _refuse_a_crowd(len(present) + len(rollers) + count)
        is_one = count == 1 and not numbers
        rollers += [member] if is_one else troopers(state, member, range(first, first + count))
    if not rollers:
        raise WildDieError("Nobody joins. Give a count of 1 or more.", field="characters")
    joined = _with_initiative(
        step, initiative_request(rulebook, check), rollers, real_dice=real_dice
    )
    # Whoever is acting goes on, also if a newcomer is quicker.
    turn = next((each.number for each in turns_left(state) if each.roll_id), fight.turn)
    step.set_fight(fight._replace(turn=turn, fighters=fight.fighters + joined))
    step.label = f"{rollers[0].name if len(rollers) == 1 else len(rollers)} joining the fight"


def roll_initiative(step: Step, rulebook: Rulebook, name: object, throw: Thrower) -> None:
    """Roll for one who has no place in the order yet."""
    fight, roller = under_way(step.state), find_someone(step.db, step.state, name)
    if not any(each.who == roller.who and not each.rank for each in fight.fighters):
        raise WildDieError(f"{roller.name} is not waiting for initiative.")
    record, _ = roll_for(step, initiative_request(rulebook, fight.check), roller, throw)
    step.set_fight(_with(fight, roller, roll_id=record.id))
    step.label = f"the initiative of {roller.name}"


def next_turn(step: Step, rulebook: Rulebook) -> FightStatus:
    fight = under_way(step.state)
    match turns_left(step.state):
        case [done, following, *_]:
            fight = _with(fight, done.roller, has_acted=True)
            step.set_fight(fight._replace(turn=following.number))
            step.label = f"passing the turn to {following.roller.name}"
        case _:
            next_round(step, rulebook, None)
    return status_of(step.state)


def use_up_turns(step: Step, names: Collection[str]) -> None:
    """Have those who acted along with another's turn pass over their own."""
    if fight := step.state.fight:
        for place in turns_left(step.state)[1:]:
            if place.roller.name in names:
                fight = _with(fight, place.roller, has_acted=True)
        step.set_fight(fight)


def next_round(
    step: Step,
    rulebook: Rulebook,
    check: object,
    *,
    real_dice: bool = False,
    keep: Collection[str] = (),
) -> FightStatus:
    """Begin a round. With a `check`, all roll initiative anew, but for those named in `keep`."""
    state, fight = step.state, under_way(step.state)
    conditions.pass_a_round(step)
    fallen = {each.roller.who for each in places(state) if each.is_out}
    skip_those_on(step, lambda target: target.who in fallen)
    fighters = {each.who: Fighter(each.who, each.roll_id) for each in fight.fighters}
    if check is not None:
        rolling = [each for each in sorted(places(state)) if each.roller.name not in keep]
        for is_hidden, alike in groupby(rolling, lambda each: each.is_hidden):
            request = initiative_request(rulebook, check)._replace(hidden=is_hidden)
            rollers = [each.roller for each in alike]
            rolled = _with_initiative(step, request, rollers, real_dice=real_dice)
            fighters.update((each.who, each) for each in rolled)
    text, number = fight.check if check is None else check_text(check), fight.round + 1
    first_roll, is_anew = state.last_roll_id + 1, check is not None
    step.set_fight(Fight(text, number, 0, fight.began, first_roll, (*fighters.values(),), is_anew))
    step.label = f"starting round {number}"
    return status_of(state)


def end(step: Step) -> None:
    under_way(step.state)
    conditions.end_those_of_a_fight(step)
    skip_those_on(step, lambda target: bool(target.trooper))  # Their numbers will come again.
    step.set_fight(None)
    step.label = "ending the fight"


def _with(fight: Fight, roller: Roller, **changes: Any) -> Fight:
    changed = (
        each._replace(**changes) if each.who == roller.who else each for each in fight.fighters
    )
    return fight._replace(fighters=(*changed,))


def initiative_request(rulebook: Rulebook, check: object) -> Request:
    return Request(rulebook, check, None, {}, "Initiative", stage="initiative")


def _with_initiative(
    step: Step, request: Request, rollers: Sequence[Roller], *, real_dice: bool
) -> tuple[Fighter, ...]:
    """Roll for all who can. Those whom conditions keep from it are in the fight all the same."""
    _refuse_a_crowd(len(rollers))
    able = [roller for roller in rollers if not request.excuse(step.state, roller)]
    waiting = [roller for roller in able if real_dice and not roller.is_npc]
    for roller in waiting:
        try:
            request.situation(step.state, roller)
        except WildDieError as error:
            raise refusal_of(roller, error) from None
    rolling = [roller for roller in able if roller not in waiting]
    rows = roll_each(step, request, rolling)
    ids = {roller.who: row["id"] for roller, row in zip(rolling, rows, strict=True)}
    return tuple(Fighter(roller.who, ids.get(roller.who)) for roller in rollers)


def _refuse_a_crowd(size: int) -> None:
    if size > MAX_FIGHTERS:
        raise WildDieError(
            f"A fight has {MAX_FIGHTERS} fighters at most, and this one would have {size:,}. Let "
            "one stand for a squad.",
            field="characters",
        )
