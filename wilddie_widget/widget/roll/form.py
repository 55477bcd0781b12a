"""A check and a difficulty that are ready to roll, whatever the variant."""

from contextlib import suppress

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import read_difficulty
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context, Draft

Difficulty = int | str | None
_MIDDLING_RUNG = 2


def starting_form(context: Context) -> dict[str, object]:
    """Return the traits of a new widget."""
    variant = context.now.variant
    return {
        "check": starting_check(variant),
        "difficulty": starting_difficulty(variant),
        "character": _starting_character(context.now),
        "tab": "roll" if context.log is None else "history",
    }


def _starting_character(now: Snapshot) -> str:
    """Return whoever rolled last, or else the first character."""
    names = [sheet.name for sheet in now.state.active()]
    last = [each.roll.character for each in now.recent[:1] if each.roll.character in names]
    return next(iter(last + names), "")


def starting_check(variant: Variant) -> str:
    """Return an everyday check."""
    return "12" if variant.uses_goal else "4D"


def everyday_checks(variant: Variant) -> list[str]:
    """Return the checks that can be picked from a list."""
    if variant.uses_goal:
        return [str(goal) for goal in range(1, 21)]
    return [f"{dice}D" for dice in range(1, 13)]


def starting_difficulty(variant: Variant) -> int | None:
    """Return an everyday difficulty, if the variant names any."""
    rungs = [*variant.ladder.values()]
    return rungs[: _MIDDLING_RUNG + 1][-1] if rungs else None


def carried_check(
    context: Context, check: str, character: str | None, under: str | None = None
) -> str:
    """Keep a check only if it means something in the new variant, or `under` another rule."""
    variant = context.rule(under) if under else context.now.variant
    # Where pips carry, the goal 12 would pass for 4D.
    if variant.uses_goal or not check.strip().isdigit():
        with suppress(WildDieError):
            context.situation(Draft(check, None, character, {}, under))
            return check
    return starting_check(variant)


def carried_difficulty(difficulty: Difficulty, old: Variant, new: Variant) -> Difficulty:
    """Keep a difficulty across a change of variant, unless it is on another scale there."""
    if not new.ladder or old.ladder == new.ladder:
        return difficulty
    try:
        number = read_difficulty(new, difficulty)
    except WildDieError:
        return starting_difficulty(new)
    if number is None:
        return None if old.ladder else starting_difficulty(new)
    is_on_scale = min(new.ladder.values()) <= number <= max(new.ladder.values())
    return difficulty if is_on_scale else starting_difficulty(new)
