"""What the Roll tab asks of the table."""

from collections import Counter
from contextlib import suppress
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import read_declarations
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.table.filters import HistoryFilter

from .arguments import typed_count
from .contest import Contest
from .context import Context, Draft
from .protocol import Json, command, query
from .real_dice import Hand, Thrown, ask_for_dice
from .roll_view import roll_view

_ROLLS_LOOKED_BACK = 50


@command
def roll(
    context: Context,
    draft: Draft,
    label: str = "",
    thrown: Thrown | None = None,
    opposing: int | None = None,
) -> Json:
    """Roll the form's check; with `thrown`, from real dice. `opposing` set its difficulty."""

    def make(**dice: Any) -> Json:
        who = {"character": draft.character or None, "label": label or None}
        keywords: dict[str, Any] = {**who, **dice, **draft.declarations}
        made = context.table.roll(draft.check, draft.difficulty, **keywords)
        if opposing is not None and opposing != made.id:
            with suppress(WildDieError):  # the other side's roll is gone
                context.contest = Contest(context.lens.roll(opposing), made)
        return {}

    # This also keeps a declaration named like a keyword of `roll` from being taken for it.
    call = context.call(draft)
    if thrown is None:
        return make()

    def attempt(hand: Hand) -> None:
        hand.rehearse(*call)
        make(faces=hand.faces, wild=hand.wild, card=hand.card)

    return ask_for_dice(thrown, attempt)


@query
def first_need(context: Context, draft: Draft) -> object:
    """Say which real dice the form's check starts with."""
    call = context.call(draft)
    return ask_for_dice([], lambda hand: hand.rehearse(*call)).get("need")


@command
def roll_group(context: Context, draft: Draft, label: str, counts: dict[str, str]) -> None:
    """Roll a check for as many of each character as were typed."""
    numbers = {name: typed_count(text, name) for name, text in counts.items()}
    declarations: dict[str, Any] = read_declarations(context.table.variant, draft.declarations)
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
    context.dismissed_group = context.lens.last_group()


@query
def show_roll(context: Context, roll: int) -> Json:
    """Describe an earlier roll."""
    with context.lens.lock:
        return roll_view(context.lens.roll(roll), context.lens)


@command
def choose(context: Context, roll: int, choice: str, revision: int, thrown: Thrown) -> Json:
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
) -> Json:
    """Change a roll's words, and its difficulty if that differs."""
    changes: dict[str, Any] = {"label": label, "note": note}
    if difficulty != context.lens.roll(roll).difficulty:
        changes["difficulty"] = difficulty
        if context.contest and context.contest.answer.id == roll:
            context.contest = None  # the GM has overruled it
    return ask_for_dice(
        thrown or [],
        lambda hand: context.table.amend(roll, wild=hand.wild or None, **changes),
        continues_a_roll=True,
    )


@command
def judge_again(context: Context, roll: int, difficulty: int, thrown: Thrown) -> Json:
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


@query
def closing_drawers(context: Context) -> list[str]:
    """Name those who have yet to make this game session's closing draw."""
    return [*filter(context.lens.can_draw_closing, context.table.characters)]


@query
def likely_skill(context: Context, character: str) -> str:
    """Name the trait that a character has rolled most of late, or else their first."""
    sheet = context.table.characters.get(character)
    rolls = context.lens.page(HistoryFilter(character=character), None, _ROLLS_LOOKED_BACK)
    uses = Counter(each.skill for each in rolls)
    return max(sheet.traits if sheet else [], key=uses.__getitem__, default="")


@command
def closing_draw(
    context: Context, character: str, skill: str | None, thrown: Thrown | None = None
) -> Json:
    """Make a closing draw; with `thrown`, from a real deck."""

    def attempt(hand: Hand) -> None:
        if thrown is not None and context.lens.can_draw_closing(character):
            hand.require_card(deck_of(context.table.variant), context.lens.drawn)
        context.table.closing_draw(character, skill, card=hand.card)

    return ask_for_dice(thrown or [], attempt)
