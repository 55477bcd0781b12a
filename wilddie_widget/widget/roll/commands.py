"""What the Roll tab asks of the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from wilddie_widget.errors import WildDieError
from wilddie_widget.storage.step import Step
from wilddie_widget.table import attack, rolling
from wilddie_widget.table.lookup import find_roll
from wilddie_widget.table.request import Request
from wilddie_widget.table.revising import judge_anew
from wilddie_widget.table.rollers import named_roller
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.fields import typed_counts
from wilddie_widget.widget.labels import with_label
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.seen import SeenRoll, same_roll, same_variant

from .form import lacking
from .matchup import matchup_of
from .real_dice import Asked, Need, Thrown, ask_for_dice, ask_for_rolls
from .result import RollView, roll_view
from .scene import Scene

T = TypeVar("T")


@command
def roll(
    context: Context,
    variant: str,
    draft: Draft,
    label: str = "",
    thrown: Thrown | None = None,
    opposing: SeenRoll | None = None,
    *,
    hidden: bool = False,
) -> Asked:
    """Roll the form's check; with `thrown`, from real dice. `opposing` set its difficulty.

    `variant` is the one in play as the page saw it, whatever rule the draft is under.
    """
    request, who = context.request(draft, label, hidden=hidden), draft.character
    step = context.store.step
    with same_variant(context, variant), _in_its_labels(context, draft):
        context.situation(draft)  # for a refusal in the form's own terms
        if aim := draft.aim:
            return ask_for_rolls(
                thrown, lambda throw: step(attack.attack, request, who, aim, throw), named=True
            )
        with same_roll(context, opposing) if opposing else nullcontext():
            return ask_for_rolls(
                thrown, lambda throw: step(_against, opposing, rolling.roll, request, who, throw)
            )


@query
def first_need(context: Context, draft: Draft) -> Need | None:
    """Say which real dice the form's check starts with, or else its target's defence."""
    state, own, other, target, _ = matchup_of(context, draft)
    first = (other, target) if other else (own, named_roller(state, draft.character))
    ids = state.seed, state.last_roll_id + 1
    return ask_for_rolls([], lambda throw: throw(*first, *ids), named=bool(draft.aim)).need


@command
def roll_group(
    context: Context,
    variant: str,
    draft: Draft,
    label: str,
    counts: dict[str, str],
    opposing: SeenRoll | None = None,
    *,
    hidden: bool = False,
) -> tuple[str, ...]:
    """Roll a check for as many of each character as were typed, and say who was left out."""
    request, characters = context.request(draft, label, hidden=hidden), typed_counts(counts)
    with same_variant(context, variant), _in_its_labels(context, draft):
        if draft.aim:
            return context.store.step(attack.volley, request, characters, draft.aim)
        with same_roll(context, opposing) if opposing else nullcontext():
            return context.store.step(
                _against, opposing, rolling.roll_group, request, characters
            ).notes


@query
def lacking_the_check(context: Context, draft: Draft, names: list[str]) -> list[str]:
    """Name those who cannot make a check at all, unless that is all of them."""
    return lacking(context, draft, names)


@command
def dismiss_group(context: Context, member: int) -> None:
    """Put away, in every view, the order that lists the roll `member`."""
    if (group := context.now.group) and member in group.span:
        context.part(Scene).dismiss_group()


@query
def show_roll(context: Context, roll: int) -> RollView:
    """Describe an earlier roll."""
    with context.store.lock:
        return roll_view(context.standing(roll), context.now)


@command
def choose(context: Context, roll: SeenRoll, choice: str, thrown: Thrown) -> Asked:
    """Answer a question."""
    with same_roll(context, roll, unchanged=True):
        return _revise(thrown, context.table.choose, choice, roll=roll.id)


@command
def amend(
    context: Context,
    roll: SeenRoll,
    label: str | None = None,
    note: str | None = None,
    difficulty: str | None = None,
    thrown: Thrown | None = None,
    *,
    hidden: bool | None = None,
) -> Asked:
    """Change what was typed into the form, and leave the rest as it is by now."""
    typed = {"label": label, "note": note, "difficulty": difficulty, "hidden": hidden}
    changes = {name: text for name, text in typed.items() if text is not None}
    with same_roll(context, roll):
        asked = _revise(thrown or [], context.table.amend, roll.id, **changes)
    if hidden is False and roll.id not in context.now.rolls:
        context.part(Scene).spotlight = roll.id  # too old for the scene to notice by itself
        context.store.touch()
    return asked


@command
def judge_again(context: Context, roll: SeenRoll, opponent: SeenRoll, thrown: Thrown) -> Asked:
    """Judge an answer against the other side's new total, and with it all others to that roll."""
    with same_roll(context, roll), same_roll(context, opponent, unchanged=True):
        step, asked = context.store.step, (context.now.rulebook, roll.id, opponent.id)
        return ask_for_dice(thrown, lambda hand: step(judge_anew, *asked, hand.wild or None))


@command
def void(context: Context, roll: SeenRoll) -> None:
    """Strike a roll from the history."""
    with same_roll(context, roll):
        context.table.void(roll.id)


def _against(
    step: Step, other: SeenRoll | None, work: Callable[..., T], request: Request, *args: object
) -> T:
    """Roll against the other side's total as it is by now, if there is another side."""
    if other:
        request = request.against(find_roll(step.db, step.state, other.id))
    return work(step, request, *args)


@contextmanager
def _in_its_labels(context: Context, draft: Draft) -> Iterator[None]:
    """Word a refusal under another rule with that rule's labels, not those of the one in play."""
    try:
        yield
    except WildDieError as error:
        if not draft.under:
            raise
        rule, kinds = context.rule(draft.under), context.now.state.kinds
        message = with_label(str(error), error.field, rule, kinds)
        raise WildDieError(message, field=error.field) from None


def _revise(thrown: Thrown, step: Callable[..., object], what: object, **keywords: object) -> Asked:
    """Take a step that changes a roll, which may call for more of its real dice."""
    return ask_for_dice(thrown, lambda hand: step(what, wild=hand.wild or None, **keywords))
