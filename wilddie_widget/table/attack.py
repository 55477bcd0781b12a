"""A roll against a target who answers it first: with a defence, or by resisting damage."""

from typing import NamedTuple

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import wording_of
from wilddie_widget.rules.checks import parse_check, trait_key
from wilddie_widget.rules.variant import checks_of, damage_chart_of
from wilddie_widget.rules.wounds import DAMAGE
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from . import conditions
from .lookup import find_roll
from .request import Request
from .rollers import find_roller, find_someone
from .rolling import Thrower, roll_for, roll_group, thrown
from .rulebook import Rulebook
from .standing import Standing, as_roll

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
    target = find_roller(db, state, aim.target)
    variant = request.rulebook.asked_for(state, request.variant)
    if not aim.check.strip():
        return Defence(target)
    resists = bool(damage_chart_of(variant)) and request.declarations.get(DAMAGE.name) is True
    answer = Request(
        request.rulebook,
        aim.check,
        None,
        {},
        "Resistance" if resists else None,
        request.variant,
        aim.hidden,
        with_conditions=not resists,
    )
    if not resists and (rolled := _rolled_this_round(db, state, answer, target)):
        return Defence(target, rolled)
    try:
        value = parse_check(aim.check, target.sheet.traits if target.sheet else None)
        if checks_of(variant).most and not value.terms:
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
    request = _answered(step, request, aim, throw)
    record, _ = roll_for(step, request, roller, throw)
    by = f" by {roller.name}" if roller.sheet else ""
    step.label = f"roll {record.id}{by} against {request.target.name}"


def volley(step: Step, request: Request, characters: object, aim: Aim) -> tuple[str, ...]:
    """Roll a group against one defence, and return the notes on those who were left out."""
    return roll_group(step, _answered(step, request, aim, thrown()), characters).notes


def apply_wound(step: Step, rulebook: Rulebook, roll_id: int) -> None:
    record = find_roll(step.db, step.state, roll_id)
    words = wording_of(Standing(record, step.state, rulebook).roll)
    if record.is_applied or not (words.glossary.wounds and words.wound and record.target.sheet):
        raise WildDieError(f"Roll {roll_id} has no wound left to apply.")
    target = find_someone(step.db, step.state, record.target.name)
    conditions.inflict(step, words.glossary.wounds, target, words.wound, record)


def is_damage(rulebook: Rulebook, record: Record) -> bool:
    return wording_of(as_roll(record, rulebook.rule_of(record.row))).is_damage


def _answered(step: Step, request: Request, aim: Aim, throw: Thrower) -> Request:
    defence = defence_of(step.db, step.state, request, aim)
    if defence.to_roll:
        defence = Defence(defence.target, roll_for(step, defence.to_roll, defence.target, throw)[0])
    return defence.met_by(request)


def _rolled_this_round(
    db: Connection, state: State, answer: Request, target: Roller
) -> Record | None:
    """Return the same check, unless it was for initiative, for an attack or against damage."""
    if not (state.fight and target.sheet):
        return None
    asked = trait_key(str(answer.check)), answer.rulebook.asked_for(state, answer.variant).name
    initiatives = {each.roll_id for each in state.fight.fighters}
    for each in rolls.latest_of(db, state, target, state.fight.first_roll, _MOST_ROLLS_A_ROUND):
        is_same = each.row["code"] and (trait_key(each.row["check"]), each.row["variant"]) == asked
        if is_same and not each.target.sheet and each.id not in initiatives:
            answered = rolls.answer_to(db, state, each.id)
            if not (answered and is_damage(answer.rulebook, answered)):
                return each
    return None
