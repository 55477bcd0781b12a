"""A roll against a target who answers it first: with a defence, or by resisting damage."""

from typing import NamedTuple

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import wording_of
from wilddie_widget.rules.checks import check_text, parse_check, trait_key
from wilddie_widget.rules.conditions import listed
from wilddie_widget.rules.variant import checks_of, damage_chart_of
from wilddie_widget.rules.wounds import DAMAGE
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from . import conditions, fight
from .lookup import find_roll
from .request import Request
from .rollers import find_group, find_roller, find_someone
from .rolling import Thrower, roll_for, roll_group, thrown
from .rulebook import Rulebook
from .settling import awaits_damage, settle
from .standing import Standing

_MOST_ROLLS_A_ROUND = 20  # of one roller, among which a defence is looked for


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    """Whom a roll is against, what they answer with, and whether that answer is hidden."""

    target: str | None
    check: str
    hidden: bool = False


class Defence(NamedTuple):
    """What a roll is up against. With none of the first three, that is its own difficulty.

    Attributes:
        rolled: The target's roll of this round, which stands.
        to_roll: The roll that the target has yet to make.
        number: What a check without dice comes to.
        excuse: The conditions that keep the target from rolling.
    """

    target: Roller
    rolled: Record | None = None
    to_roll: Request | None = None
    number: int | None = None
    excuse: str = ""

    def met_by(self, request: Request) -> Request:
        """Return a request against all that is known without another roll."""
        if self.rolled:
            return request.against(self.rolled)
        difficulty = request.difficulty if self.number is None else self.number
        return request._replace(difficulty=difficulty, target=self.target)


def defence_of(db: Connection, state: State, request: Request, aim: Aim) -> Defence:
    """Find how a target answers. Damage is resisted anew each time, whatever the conditions."""
    target, resists = find_roller(db, state, aim.target), _is_damage(state, request)
    if not aim.check.strip():
        return Defence(target)
    answer = Request(
        request.rulebook,
        aim.check,
        None,
        {},
        variant=request.variant,
        hidden=aim.hidden,
        stage="defence",
    )
    if resists:
        answer = answer._replace(label="Resistance", stage="resistance", with_conditions=False)
    elif out := listed([each for each in state.conditions_of(target) if each.is_out]):
        return Defence(target, excuse=out)
    elif rolled := _rolled_this_round(db, state, answer, target):
        return Defence(target, rolled)
    try:
        value = parse_check(aim.check, target.sheet.traits if target.sheet else None)
        if checks_of(request.rulebook.asked_for(state, request.variant)).most and not value.terms:
            return Defence(target, number=value.pips)
        if excuse := answer.excuse(state, target):
            return Defence(target, excuse=excuse)
        answer.situation(state, target)
    except WildDieError as error:
        whose = f"{target.name}: " if target.sheet else ""
        raise WildDieError(f"{whose}{error}", field="defence") from None
    return Defence(target, to_roll=answer)


def attack(step: Step, request: Request, character: object, aim: Aim, throw: Thrower) -> None:
    roller = find_roller(step.db, step.state, character)
    _refuse_own_target(step, [roller], aim)
    request = _answered(step, request._replace(stage="attack"), aim, throw)
    record, _ = roll_for(step, request, roller, throw)
    by = f" by {roller.name}" if roller.sheet else ""
    step.label = f"roll {record.id}{by} against {request.target.name}"


def volley(step: Step, request: Request, characters: object, aim: Aim) -> tuple[str, ...]:
    """Roll a group against one defence, as their turn. Return the notes on those left out."""
    _refuse_own_target(step, find_group(step.db, step.state, characters), aim)
    request = _answered(step, request._replace(stage="attack"), aim, thrown())
    rows = roll_group(step, request, characters)
    fight.use_up_turns(step, {row["character"] for row in rows})
    return rows.notes


def damage(
    step: Step,
    rulebook: Rulebook,
    hit_id: int,
    check: str,
    resistance: Aim,
    throw: Thrower,
    *,
    hidden: bool,
) -> None:
    """Roll the resistance and the damage of a hit. Each is also hidden if its like was."""
    state = step.state
    hit = find_roll(step.db, state, hit_id)
    if not awaits_damage(hit):
        raise WildDieError(f"Roll {hit_id} has no damage left to roll.")
    if not check.strip():
        raise WildDieError("Pick the damage: dice such as 5D, or a trait.", field="check")
    asked = check, None, {DAMAGE.name: True}, DAMAGE.label, rulebook.rule_of(hit.row)
    request = Request(
        rulebook, *asked, hidden=hidden or hit.row["hidden"], stage="damage", hit=hit.id
    )
    request.situation(state, hit.roller)  # before any real dice are asked for
    if not resistance.check.strip():
        raise WildDieError(f"Pick what {hit.target.name} resists with.", field="defence")
    defences = rolls.with_ids(step.db, state, filter(None, [hit.row["opposes"]]))
    is_hidden = resistance.hidden or any(each.row["hidden"] for each in defences)
    aim = Aim(hit.target.name, resistance.check, is_hidden)
    settle(step, [hit.id], "damage")
    roll_for(step, _answered(step, request, aim, throw), hit.roller, throw)
    step.label = f"the damage to {hit.target.name}"


def apply_wound(step: Step, rulebook: Rulebook, roll_id: int) -> None:
    record = find_roll(step.db, step.state, roll_id)
    words = wording_of(Standing(record, step.state, rulebook).roll)
    if record.settled or not (words.glossary.wounds and words.wound and record.target.sheet):
        raise WildDieError(f"Roll {roll_id} has no wound left to apply.")
    target = find_someone(step.db, step.state, record.target.name)
    conditions.inflict(step, words.glossary.wounds, target, words.wound, record)


def _refuse_own_target(step: Step, attackers: list[Roller], aim: Aim) -> None:
    target = find_roller(step.db, step.state, aim.target)
    if target.sheet and any(each.who == target.who for each in attackers):
        raise WildDieError(
            f"{target.name} would be both attacker and target. Pick another for one of them.",
            field="characters",
        )


def _is_damage(state: State, request: Request) -> bool:
    has_chart = damage_chart_of(request.rulebook.asked_for(state, request.variant))
    return bool(has_chart and request.declarations.get(DAMAGE.name))


def _answered(step: Step, request: Request, aim: Aim, throw: Thrower) -> Request:
    defence = defence_of(step.db, step.state, request, aim)
    if defence.to_roll:
        defence = Defence(defence.target, roll_for(step, defence.to_roll, defence.target, throw)[0])
    return defence.met_by(request)._replace(defence=check_text(aim.check).strip())


def _rolled_this_round(
    db: Connection, state: State, answer: Request, target: Roller
) -> Record | None:
    """Return the same check, if it was made as a defence or for nothing in particular."""
    if not (state.fight and target.sheet):
        return None
    asked = trait_key(str(answer.check)), answer.rulebook.asked_for(state, answer.variant).name
    for each in rolls.latest_of(db, state, target, state.fight.first_roll, _MOST_ROLLS_A_ROUND):
        is_free = each.row["code"] and each.stage in ("", "defence") and not each.target.sheet
        if is_free and (trait_key(each.row["check"]), each.row["variant"]) == asked:
            return each
    return None
