"""What the Roll tab asks of the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import read_declarations
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.fields import typed_count
from wilddie_widget.widget.labels import with_label
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.seen import SeenRoll, same_roll, same_variant, seen_roll

from .real_dice import Asked, Hand, Need, Thrown, ask_for_dice
from .result import RollView, roll_view
from .scene import Contest, Scene


@command
def roll(
    context: Context,
    variant: str,
    draft: Draft,
    label: str = "",
    thrown: Thrown | None = None,
    opposing: SeenRoll | None = None,
) -> Asked:
    """Roll the form's check; with `thrown`, from real dice. `opposing` set its difficulty.

    `variant` is the one in play as the page saw it, whatever rule the draft is under.
    """

    def make(**dice: Any) -> None:
        keywords = {"character": draft.character, "label": label, **dice, **draft.declarations}
        with same_roll(context, opposing) if opposing else nullcontext():
            made = context.table.roll(
                draft.check, draft.difficulty, variant=draft.under, **keywords
            )
        if opposing:
            answer = seen_roll(context.standing(made.id).record)
            context.part(Scene).contest = Contest(opposing, answer)

    def attempt(hand: Hand) -> None:
        hand.rehearse(situation)
        make(faces=hand.faces, wild=hand.wild, card=hand.card)

    with same_variant(context, variant), _in_its_labels(context, draft):
        # This also keeps a declaration named like a keyword of `roll` from being taken for it.
        situation = context.situation(draft)
        if thrown is not None:
            return ask_for_dice(thrown, attempt)
        make()
    return Asked()


@query
def first_need(context: Context, draft: Draft) -> Need | None:
    """Say which real dice the form's check starts with."""
    situation = context.situation(draft)
    return ask_for_dice([], lambda hand: hand.rehearse(situation)).need


@command
def roll_group(
    context: Context, variant: str, draft: Draft, label: str, counts: dict[str, str]
) -> None:
    """Roll a check for as many of each character as were typed."""
    numbers = {name: typed_count(text, name) for name, text in counts.items()}
    with same_variant(context, variant), _in_its_labels(context, draft):
        rule = context.rule(draft.under)
        declarations: dict[str, Any] = read_declarations(rule, draft.declarations)
        context.table.roll_group(
            draft.check,
            draft.difficulty,
            characters={name: number for name, number in numbers.items() if number},
            label=label or None,
            variant=draft.under,
            **declarations,
        )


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
) -> Asked:
    """Change what was typed into the form, and leave the rest as it is by now."""
    typed = {"label": label, "note": note, "difficulty": difficulty}
    changes = {name: text for name, text in typed.items() if text is not None}
    with same_roll(context, roll):
        asked = _revise(thrown or [], context.table.amend, roll.id, **changes)
    if difficulty is not None and not asked.need:
        context.part(Scene).overrule(roll.id)
    return asked


@command
def judge_again(context: Context, roll: SeenRoll, opponent: SeenRoll, thrown: Thrown) -> Asked:
    """Judge the answer of an opposed check against the other side's new total."""
    with same_roll(context, roll), same_roll(context, opponent, unchanged=True):
        total = context.standing(opponent.id).roll.total
        return _revise(thrown, context.table.amend, roll.id, difficulty=total)


@command
def void(context: Context, roll: SeenRoll) -> None:
    """Strike a roll from the history."""
    with same_roll(context, roll):
        context.table.void(roll.id)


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
