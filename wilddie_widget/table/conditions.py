"""Steps that give a roller conditions, wounds among them, and end those that are timed."""

import re
from collections.abc import Iterable, Mapping, Sequence

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import as_text, whole_number
from wilddie_widget.limits import MAX_CONDITIONS, MAX_NAME_LENGTH, MAX_NUMBER
from wilddie_widget.rules.checks import parse_check, summed
from wilddie_widget.rules.conditions import Condition, condition_key, read_value
from wilddie_widget.rules.takes import in_die_codes
from wilddie_widget.rules.variant import checks_of, extra_action_of, wounds_of
from wilddie_widget.rules.wounds import (
    Wound,
    WoundTrack,
    condition_of,
    level_named,
    levels_held,
    stacked,
)
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from .missing_rule import playable
from .rollers import find_someone
from .rulebook import Rulebook
from .settling import damage_dealing, settle

MOST_ACTIONS = 9
_ACTIONS = re.compile(r"([2-9]) actions")


def conditions_by_name(state: State) -> dict[str, dict[str, str]]:
    return {
        roller.name: {each.name: each.value for each in held}
        for who, held in state.conditions.items()
        if (roller := state.roller(*who)).is_in_play
    }


def set_conditions(step: Step, name: object, given: object, rounds: object) -> None:
    roller = find_someone(step.db, step.state, name)
    if not isinstance(given, Mapping):
        raise WildDieError(
            f"Conditions are a dict, such as {{'Prone': '-1D'}}, not {shown(given)}.",
            field="conditions",
        )
    lasting = None if rounds is None else whole_number(rounds, "rounds", 1, MAX_NUMBER)
    changes = [_read(*each, lasting) for each in given.items()]
    if len({each.key for each in changes}) < len(changes):
        raise WildDieError(
            "A condition is given twice, since case does not matter. Keep one.", field="conditions"
        )
    added, ended = ([each for each in changes if bool(each.value) is has] for has in (True, False))
    _refuse_a_slip(step.state, roller, ended)
    _change(step, roller, added, [each.key for each in ended])
    words = [*(each.words for each in added), *(f"no more {each.name}" for each in ended)]
    step.label = f"{', '.join(words)} for {roller.name}"


def set_actions(step: Step, rulebook: Rulebook, name: object, count: object) -> None:
    """Say how many actions someone takes this round, which the variant may charge for."""
    roller, variant = find_someone(step.db, step.state, name), rulebook.in_play(step.state)
    actions = whole_number(count, "actions", 1, MOST_ACTIONS)
    if not (each := extra_action_of(variant)):
        raise WildDieError(f"{variant.title} counts no actions. Add a condition instead.")
    cost = summed([parse_check(each)] * (actions - 1))
    value = cost.code if in_die_codes(checks_of(variant)) else cost.notation
    earlier = [each.key for each in step.state.conditions_of(roller) if actions_in([each]) > 1]
    _change(step, roller, [Condition(f"{actions} actions", value, 1)] * (actions > 1), earlier)
    step.label = f"{actions} action{'s' * (actions > 1)} for {roller.name}"


def actions_in(conditions: Iterable[Condition]) -> int:
    counts = (_ACTIONS.fullmatch(each.key) for each in conditions)
    return next((int(found[1]) for found in counts if found), 1)


def wound(
    step: Step, rulebook: Rulebook, name: object, level: object, *, settles: bool = True
) -> str:
    """Give a wound. If it `settles`, it counts as that of a damage roll which deals the same."""
    state = step.state
    roller, variant = find_someone(step.db, state, name), playable(rulebook.in_play(state))
    if not (track := wounds_of(variant)):
        raise WildDieError(
            f"{variant.title} has no wound track. Give the wound as a condition, with "
            "set_conditions.",
            field="variant",
        )
    if not isinstance(level, str) or level:  # The effect of a roll that dealt none is "".
        dealt = level_named(track, level)
        damage = damage_dealing(step, roller, dealt.name) if settles else None
        inflict(step, track, roller, dealt, damage)
    return "".join(each.name for each in levels_held(track, state.conditions_of(roller))[-1:])


def inflict(
    step: Step, track: WoundTrack, roller: Roller, dealt: Wound, damage: Record | None
) -> None:
    """Stack a wound on those that someone has. It closes its `damage` roll and the resistance."""
    held = step.state.conditions_of(roller)
    level = stacked(track, held, dealt)
    replaced = [each for each in levels_held(track, held) if not (each.rounds or level.rounds)]
    _change(step, roller, [condition_of(level)], [condition_key(each.name) for each in replaced])
    if damage:
        settle(step, [damage.id, damage.row["opposes"]], "wound")
    step.label = f"{condition_of(level).name} for {roller.name}"


def pass_a_round(step: Step) -> None:
    def after(held: Sequence[Condition]) -> tuple[Condition, ...]:
        return tuple(
            each._replace(rounds=each.rounds and each.rounds - 1)
            for each in held
            if each.rounds != 1
        )

    step.set_conditions({who: after(held) for who, held in step.state.conditions.items()})


def end_those_of_a_fight(step: Step) -> None:
    """End the timed conditions, and all those of numbered troopers."""
    step.set_conditions(
        {
            (sheet_id, trooper): tuple(each for each in held if not (trooper or each.rounds))
            for (sheet_id, trooper), held in step.state.conditions.items()
        }
    )


def _read(given: object, value: object, rounds: int | None) -> Condition:
    """Read one entry. A condition that is to end has no value."""
    name = " ".join(as_text(given, "name", MAX_NAME_LENGTH).split())
    if not condition_key(name):
        raise WildDieError("A condition needs a name, such as 'Prone'.", field="name")
    try:
        return Condition(name, "" if value is None else read_value(value), rounds)
    except WildDieError as error:
        raise WildDieError(f"The condition {shown(name)}: {error}", field="value") from None


def _refuse_a_slip(state: State, roller: Roller, ended: Sequence[Condition]) -> None:
    """Refuse a near miss, which would leave the condition standing. Any other changes nothing."""
    held = {each.key: each.name for each in state.conditions_of(roller)}
    others = [name for key, name in held.items() if all(key != each.key for each in ended)]
    for each in ended:
        if each.key not in held and (hint := closest(each.name, others, cutoff=0.7)):
            raise WildDieError(
                f"{roller.name} has no condition {shown(each.name)}.{hint}", field="conditions"
            )


def _change(step: Step, roller: Roller, added: Sequence[Condition], ended: Sequence[str]) -> None:
    held = {each.key: each for each in step.state.conditions_of(roller)}
    for key in {*ended} - {each.key for each in added}:
        held.pop(key, None)
    for each in added:
        held[each.key] = each._replace(name=held.get(each.key, each).name)
    if len(held) > MAX_CONDITIONS:
        raise WildDieError(
            f"{roller.name} can have {MAX_CONDITIONS} conditions at most. Remove one.",
            field="conditions",
        )
    step.set_conditions({**step.state.conditions, roller.who: (*held.values(),)})
