"""The later stages of an attack, and the checks that each stage was last made with."""

from contextlib import suppress

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.checks import parse_check
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.table import attack
from wilddie_widget.table.attack import Aim
from wilddie_widget.table.order import places
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.roll.real_dice import Asked, Thrown, ask_for_rolls
from wilddie_widget.widget.seen import SeenRoll, same_roll


class Habits(Struct):
    """The check that a fighter is likely to make at each stage, or "" if there is no telling."""

    attack: str
    defence: str
    damage: str
    resistance: str


@command
def roll_damage(
    context: Context, hit: SeenRoll, check: str, resistance: Aim, thrown: Thrown | None = None
) -> Asked:
    """Roll the target's resistance and the damage of a hit; with `thrown`, from real dice."""
    step, asked = context.store.step, (context.now.rulebook, hit.id, check, resistance)
    with same_roll(context, hit, unchanged=True):
        return ask_for_rolls(thrown, lambda throw: step(attack.damage, *asked, throw), named=True)


@command
def apply_wound(context: Context, roll: SeenRoll) -> None:
    """Give a damage roll's target the wound that it deals."""
    with same_roll(context, roll, unchanged=True):
        context.store.step(attack.apply_wound, context.now.rulebook, roll.id)


@query
def habits(context: Context) -> dict[str, Habits]:
    """Say what each fighter would roll. It follows from the history, so it outlasts the kernel."""
    return context.store.read(_habits)


def _habits(db: Connection, state: State) -> dict[str, Habits]:
    recent = rolls.of_attacks(db, state)
    made = {
        stage: [each for each in recent if each.stage == stage]
        for stage in Habits.__struct_fields__
    }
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
