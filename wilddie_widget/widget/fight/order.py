"""The order of a fight as the page shows it, and the clicks that move it on."""

from functools import partial

from msgspec import Struct

from wilddie_widget.table import fight
from wilddie_widget.table.order import places, turns_left, under_way
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.fields import typed_counts
from wilddie_widget.widget.protocol import command
from wilddie_widget.widget.roll.form import lacking
from wilddie_widget.widget.roll.real_dice import Asked, Thrown, ask_for_rolls
from wilddie_widget.widget.seen import same_turn, same_variant


class FighterView(Struct):
    """A line of the order. One who `is_waiting` could roll initiative, but has no `roll` yet."""

    name: str
    roll: int | None
    initiative: int | None
    is_waiting: bool
    is_out: bool
    has_acted: bool


class FightView(Struct):
    """`check` is that of initiative. Nobody is `following` in a round's last turn."""

    check: str
    is_anew: bool
    round: int
    turn: str | None
    following: str | None
    order: list[FighterView]


def fight_view(now: Snapshot) -> FightView | None:
    if not (stored := now.state.fight):
        return None
    turn, following, *_ = *(each.roller.name for each in turns_left(now.state)[:2]), None, None
    excuse = partial(fight.initiative_request(now.rulebook, stored.check).excuse, now.state)
    order = [
        FighterView(
            each.roller.name,
            each.roll_id,
            each.initiative,
            is_waiting=not (each.roll_id or excuse(each.roller)),
            is_out=each.is_out,
            has_acted=each.has_acted,
        )
        for each in places(now.state)
    ]
    return FightView(stored.check, stored.is_anew, stored.round, turn, following, order)


@command
def start_fight(
    context: Context, variant: str, check: str, counts: dict[str, str], *, real_dice: bool
) -> None:
    """Roll initiative for as many of each character as were typed."""
    with same_variant(context, variant):
        rulebook, characters = context.now.rulebook, typed_counts(counts)
        context.store.step(fight.start, rulebook, check, characters, real_dice=real_dice)


@command
def join_fight(context: Context, check: str, counts: dict[str, str], *, real_dice: bool) -> None:
    """Bring so many more of each character into the fight."""
    rulebook, characters = context.now.rulebook, typed_counts(counts)
    context.store.step(fight.join, rulebook, check, characters, real_dice=real_dice)


@command
def roll_initiative(context: Context, name: str, thrown: Thrown | None = None) -> Asked:
    """Roll for one who has no place in the order; with `thrown`, from real dice."""
    step, rulebook = context.store.step, context.now.rulebook
    return ask_for_rolls(
        thrown, lambda throw: step(fight.roll_initiative, rulebook, name, throw), named=True
    )


@command
def next_turn(context: Context, number: int, turn: str | None) -> None:
    """End this `turn` of round `number`."""
    with same_turn(context, number, turn):
        context.table.next_turn()


@command
def next_round(context: Context, number: int, *, anew: bool, real_dice: bool) -> None:
    """End round `number`, and if `anew` roll initiative again for all who have its trait."""
    with same_turn(context, number):
        state, rulebook = context.now.state, context.now.rulebook
        check = under_way(state).check if anew else None
        names = [each.roller.name for each in places(state)]
        keep = lacking(context, Draft(check, None, None, {}), names) if check else []
        context.store.step(fight.next_round, rulebook, check, real_dice=real_dice, keep=keep)


@command
def end_fight(context: Context, number: int) -> None:
    """End the fight, which is in round `number`."""
    with same_turn(context, number):
        context.table.end_fight()
