"""The later stages of an attack, and the checks that each stage was last made with."""

from contextlib import suppress

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.checks import parse_check
from wilddie_widget.rules.wounds import DAMAGE
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.table import attack
from wilddie_widget.table.attack import Aim
from wilddie_widget.table.order import places
from wilddie_widget.table.request import Request
from wilddie_widget.table.rulebook import Rulebook
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.roll.real_dice import Asked, Thrown, ask_for_rolls
from wilddie_widget.widget.seen import SeenRoll, overtaken, same_roll

_ATTACKS_RECALLED = 80
_STAGES = {False: ("attack", "defence"), True: ("damage", "resistance")}


class Habits(Struct):
    """The check that a fighter is likely to make at each stage, or "" if there is no telling."""

    attack: str
    defence: str
    damage: str
    resistance: str


@command
def roll_damage(
    context: Context, hit: SeenRoll, check: str, resistance: str, thrown: Thrown | None = None
) -> Asked:
    """Roll the target's resistance and the damage of a hit. Each is hidden if its like was."""

    def require(db: Connection, now: Snapshot) -> None:
        if not rolls.with_ids(db, now.state, [hit.id])[0].is_latest:
            raise overtaken(f"The roller of #{hit.id} had rolled again")

    with same_roll(context, hit, unchanged=True), context.store.provided(require):
        standing = context.standing(hit.id)
        record, defence = standing.record, context.now.rolls.get(standing.record.row["opposes"])
        if not resistance.strip():
            raise WildDieError(f"Pick what {record.target.name} resists with.", field="defence")
        asked = check, None, {DAMAGE.name: True}, DAMAGE.label, standing.variant
        request = Request(standing.rulebook, *asked, hidden=record.row["hidden"])
        request.situation(standing.state, record.roller)  # before any real dice are asked for
        aim = Aim(record.target.name, resistance, bool(defence and defence.roll.hidden))
        step, who = context.store.step, record.roller.name
        return ask_for_rolls(
            thrown, lambda throw: step(attack.attack, request, who, aim, throw), named=True
        )


@command
def apply_wound(context: Context, roll: SeenRoll) -> None:
    """Give a damage roll's target the wound that it deals."""
    with same_roll(context, roll, unchanged=True):
        context.store.step(attack.apply_wound, context.now.rulebook, roll.id)


@query
def habits(context: Context) -> dict[str, Habits]:
    """Say what each fighter would roll. It follows from the history, so it outlasts the kernel."""
    return context.store.read(_habits, context.now.rulebook)


def _habits(db: Connection, state: State, rulebook: Rulebook) -> dict[str, Habits]:
    aimed = rolls.aimed(db, state, _ATTACKS_RECALLED)
    opposed = filter(None, (each.row["opposes"] for each in aimed))
    answers = {each.id: each for each in rolls.with_ids(db, state, opposed)}
    made: dict[str, list[Record]] = {stage: [] for stage in Habits.__struct_fields__}
    for record in aimed:
        own, theirs = _STAGES[attack.is_damage(rulebook, record)]
        made[own].append(record)
        if answer := answers.get(record.row["opposes"]):
            made[theirs].append(answer)
    return {
        each.roller.name: Habits(*(_likely(each.roller, *stage) for stage in made.items()))
        for each in places(state)
    }


def _likely(roller: Roller, stage: str, made: list[Record]) -> str:
    """Take their own last check, or else one from the same sheet, or else a trait of anyone's.

    Troopers share their weapons and armour, but not their cover.
    """
    own = [each for each in made if each.roller.who == roller.who]
    if stage != "defence":
        own += [each for each in made if each.roller.character_id == roller.character_id]
    checks = [*(each.row["check"] for each in own), *(each.row["skill"] for each in made)]
    for check in dict.fromkeys(filter(None, checks)):
        with suppress(WildDieError):
            parse_check(check, roller.sheet.traits if roller.sheet else None)
            return str(check)
    return ""
