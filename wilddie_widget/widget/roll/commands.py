"""What the Roll tab asks of the table."""

from contextlib import suppress
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import read_declarations
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.fields import typed_count
from wilddie_widget.widget.protocol import command, query

from .real_dice import Asked, Hand, Need, Thrown, ask_for_dice
from .result import RollView, roll_view
from .scene import Contest, Scene


@command
def roll(
    context: Context,
    draft: Draft,
    label: str = "",
    thrown: Thrown | None = None,
    opposing: int | None = None,
) -> Asked:
    """Roll the form's check; with `thrown`, from real dice. `opposing` set its difficulty."""

    def make(**dice: Any) -> None:
        keywords = {"character": draft.character, "label": label, **dice, **draft.declarations}
        made = context.table.roll(draft.check, draft.difficulty, **keywords)
        if opposing is not None and opposing != made.id:
            with suppress(WildDieError):  # the other side's roll is gone
                context.part(Scene).contest = Contest(context.standing(opposing).roll, made)

    def attempt(hand: Hand) -> None:
        hand.rehearse(situation)
        make(faces=hand.faces, wild=hand.wild, card=hand.card)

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
def roll_group(context: Context, draft: Draft, label: str, counts: dict[str, str]) -> None:
    """Roll a check for as many of each character as were typed."""
    numbers = {name: typed_count(text, name) for name, text in counts.items()}
    declarations: dict[str, Any] = read_declarations(context.now.variant, draft.declarations)
    context.table.roll_group(
        draft.check,
        draft.difficulty,
        characters={name: number for name, number in numbers.items() if number},
        label=label or None,
        **declarations,
    )


@command
def dismiss_group(context: Context) -> None:
    """Put the group's order away, in every view."""
    context.part(Scene).dismiss_group()


@query
def show_roll(context: Context, roll: int) -> RollView:
    """Describe an earlier roll."""
    with context.store.lock:
        return roll_view(context.standing(roll), context.now)


@command
def choose(context: Context, roll: int, choice: str, revision: int, thrown: Thrown) -> Asked:
    """Answer a question, unless the table has changed since the page drew it."""
    context.require_revision(revision)
    return ask_for_dice(
        thrown,
        lambda hand: context.table.choose(choice, roll=roll, wild=hand.wild or None),
        continues_a_roll=True,
    )


@command
def amend(
    context: Context,
    roll: int,
    label: str,
    note: str,
    difficulty: int | str | None,
    thrown: Thrown | None = None,
) -> Asked:
    """Change a roll's words, and its difficulty if that differs."""
    changes: dict[str, Any] = {"label": label, "note": note}
    if difficulty != context.standing(roll).roll.difficulty:
        changes["difficulty"] = difficulty
        scene = context.part(Scene)
        if scene.contest and scene.contest.answer.id == roll:
            scene.contest = None  # the GM has overruled it
    return ask_for_dice(
        thrown or [],
        lambda hand: context.table.amend(roll, wild=hand.wild or None, **changes),
        continues_a_roll=True,
    )


@command
def judge_again(context: Context, roll: int, difficulty: int, thrown: Thrown) -> Asked:
    """Judge the answer of an opposed check against the other side's new total."""
    return ask_for_dice(
        thrown,
        lambda hand: context.table.amend(roll, difficulty=difficulty, wild=hand.wild or None),
        continues_a_roll=True,
    )


@command
def void(context: Context, roll: int, revision: int) -> None:
    """Strike a roll from the history."""
    context.require_revision(revision)
    context.table.void(roll)
