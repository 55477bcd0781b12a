"""The later stages of an attack, and the checks that each stage was last made with."""

from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.checks import parse_check
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.table import attack, settling
from wilddie_widget.table.attack import Aim
from wilddie_widget.table.order import places
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.roll.real_dice import Asked, Thrown, ask_for_rolls
from wilddie_widget.widget.seen import SeenRoll, same_roll

_ANSWERS = {"attack": "defence", "damage": "resistance"}


class _Use(NamedTuple):
    roller: Roller
    check: str


class Habits(Struct):
    """The check that a fighter is likely to make at each stage, or "" if there is no telling.

    An NPC `hides` if the last such roll from its sheet was hidden. `has_attacked` is of this round.
    """

    attack: str
    defence: str
    damage: str
    resistance: str
    hides: bool
    has_attacked: bool


@command
def roll_damage(
    context: Context,
    hit: SeenRoll,
    check: str,
    resistance: Aim,
    thrown: Thrown | None = None,
    *,
    hidden: bool = False,
) -> Asked:
    """Roll the target's resistance and the damage of a hit; with `thrown`, from real dice."""
    step, asked = context.store.step, (context.now.rulebook, hit.id, check, resistance)
    with same_roll(context, hit, unchanged=True):
        return ask_for_rolls(
            thrown, lambda throw: step(attack.damage, *asked, throw, hidden=hidden), named=True
        )


@command
def apply_wound(context: Context, roll: SeenRoll) -> None:
    """Give a damage roll's target the wound that it deals."""
    with same_roll(context, roll, unchanged=True):
        context.store.step(attack.apply_wound, context.now.rulebook, roll.id)


@command
def skip_sequel(context: Context, roll: SeenRoll) -> None:
    """Leave a hit without its damage, or damage without its wound."""
    with same_roll(context, roll, unchanged=True):
        context.store.step(settling.skip, roll.id)


@query
def habits(context: Context) -> dict[str, Habits]:
    """Say what each fighter would roll. It follows from the history, so it outlasts the kernel."""
    return context.store.read(_habits)


def _habits(db: Connection, state: State) -> dict[str, Habits]:
    uses: dict[str, list[_Use]] = {stage: [] for stage in (*_ANSWERS, *_ANSWERS.values())}
    aimed = rolls.aimed(db, state)
    for each in aimed:
        if answer := _ANSWERS.get(each.stage):
            uses[each.stage].append(_Use(each.roller, each.row["check"]))
            uses[answer].append(_Use(each.target, each.defence))
    answers = rolls.with_ids(db, state, filter(None, (each.row["opposes"] for each in aimed)))
    in_order = sorted([*aimed, *answers], key=lambda each: each.id)
    hides = {each.roller.character_id: each.row["hidden"] for each in in_order}
    of_this_round = [each for each in aimed if state.fight and each.id >= state.fight.first_roll]
    attackers = {each.roller.who for each in of_this_round if each.stage == "attack"}
    fighters = [each.roller for each in places(state)]
    return {
        each.name: Habits(
            **{
                stage: _likely(each, made, is_shared=stage != "defence")
                for stage, made in uses.items()
            },
            hides=each.is_npc and hides.get(each.character_id, False),
            has_attacked=each.who in attackers,
        )
        for each in fighters
    }


def _likely(roller: Roller, uses: list[_Use], *, is_shared: bool) -> str:
    """Take their own last check, or else one from the same sheet, or else a trait of anyone's.

    Troopers share their weapons and armour, but not their cover.
    """
    own = [check for user, check in uses if user.who == roller.who]
    alike = [check for user, check in uses if is_shared and user.sheet is roller.sheet]
    traits = (_first_trait(*each) for each in uses if each.check)
    for check in chain(own, alike, traits):
        if _first_trait(roller, check) is not None:
            return check or ""
    return ""


def _first_trait(roller: Roller, check: str | None) -> str | None:
    """Return "" for a check that names none, and None for one that a roller cannot make."""
    with suppress(WildDieError):
        if check:
            return parse_check(check, roller.sheet.traits if roller.sheet else None).skill
    return None
