"""Conditions as the page shows, offers and sets them."""

from collections.abc import Sequence

from msgspec import Struct

from wilddie_widget.rules import Variant
from wilddie_widget.rules.conditions import OUT, Condition
from wilddie_widget.rules.takes import code_for
from wilddie_widget.rules.variant import checks_of, wounds_of
from wilddie_widget.rules.wounds import condition_of, level_of
from wilddie_widget.table import conditions
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.fields import typed_count
from wilddie_widget.widget.protocol import command


class ConditionView(Struct):
    """A condition. If it `is_wound`, giving it again stacks it."""

    name: str
    value: str
    rounds: int | None
    words: str
    is_out: bool
    is_wound: bool
    is_actions: bool


class Held(Struct):
    """The conditions of one roller, and the number of actions that they come to."""

    name: str
    conditions: list[ConditionView]
    actions: int


def held_view(name: str, held: Sequence[Condition], variant: Variant) -> Held:
    return Held(name, [_view(each, variant) for each in held], conditions.actions_in(held))


def usual_conditions(variant: Variant) -> list[ConditionView]:
    """Return those that are one click away: the wounds of its chart, and plain modifiers."""
    takes, track = checks_of(variant), wounds_of(variant)
    by_dice = not (variant.uses_goal or takes.notation) and takes.fewest < takes.most
    one, two = (code_for(takes, n, takes.sides[0], 0) if by_dice else n for n in (1, 2))
    usual = [
        condition_of(each) for each in (track.levels if track else ()) if each.margin is not None
    ]
    usual += [Condition("Penalty", f"-{one}"), Condition("Penalty", f"-{two}")]
    usual += [Condition("Bonus", f"+{one}"), Condition("Out", OUT)]
    return [_view(each, variant) for each in usual]


@command
def set_condition(
    context: Context, name: str, condition: str, value: str | None, rounds: str = ""
) -> None:
    """Give someone a condition, for some `rounds` or for good; or without a `value` remove it."""
    lasting = typed_count(rounds, "rounds") if rounds.strip() else None
    modifier = value if value is None or value.strip() else 0  # a mere mark, such as "Burning"
    context.table.set_conditions(name, {condition: modifier}, rounds=lasting)


@command
def set_actions(context: Context, name: str, count: int) -> None:
    """Say how many actions someone takes in this round."""
    context.store.step(conditions.set_actions, context.now.rulebook, name, count)


@command
def wound(context: Context, name: str, level: str) -> None:
    """Stack a wound on someone, apart from any that a damage roll has yet to give."""
    context.store.step(conditions.wound, context.now.rulebook, name, level, settles=False)


def _view(condition: Condition, variant: Variant) -> ConditionView:
    is_wound = bool((track := wounds_of(variant)) and level_of(track, condition.name))
    is_actions = conditions.actions_in([condition]) > 1
    return ConditionView(*condition, condition.words, condition.is_out, is_wound, is_actions)
