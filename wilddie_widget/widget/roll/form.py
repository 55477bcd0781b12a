"""A check and a difficulty that are ready to roll, whatever the variant."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from wilddie_widget.chance.difficulty import judges_by_itself
from wilddie_widget.errors import WildDieError
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, recall
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.settings import Value
from wilddie_widget.rules.takes import usual
from wilddie_widget.rules.variant import checks_of
from wilddie_widget.table.order import turns_left
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context, Draft

from .everyday import everyday_checks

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
    """Return whose turn it is, or whoever rolled last, or else the first character."""
    for place in turns_left(now.state):
        return place.roller.name
    names = [sheet.name for sheet in now.state.active()]
    last = [each.roll.character for each in now.recent[:1] if each.roll.character in names]
    return next(iter(last + names), "")


def starting_check(variant: Variant) -> str:
    """Return an everyday check."""
    return "12" if variant.uses_goal else usual(checks_of(variant))


@lru_cache(maxsize=64)
def has_difficulty(variant: Variant) -> bool:
    """Tell whether a difficulty means anything to a variant. A goal or the faces may decide."""
    if variant.uses_goal:
        return False
    is_untried = any(
        type(each.default) is not bool and not each.values for each in variant.declarations
    )
    if is_untried or starting_difficulty(variant) is not None:
        return True
    checks = everyday_checks(variant)
    with suppress(WildDieError):
        calls = [recall(variant, check) for check in (checks[0], checks[-1])]
        calls += [
            recall(variant, checks[-1], None, declarations)
            for _, declarations in redeclared(calls[-1])
        ]
        return not all(map(judges_by_itself, calls))
    return True


def starting_difficulty(variant: Variant) -> int | None:
    """Return the variant's usual difficulty, or else an everyday one if it names any."""
    if (usual_one := read_difficulty(variant, None)) is not None:
        return usual_one
    rungs = [*variant.ladder.values()]
    return rungs[: _MIDDLING_RUNG + 1][-1] if rungs else None


def redeclared(call: Call) -> Iterator[tuple[str, dict[str, Value]]]:
    """Yield a label and the declarations for each change of one tick box or menu."""
    for each in call.variant.declarations:
        present = call.declarations.get(each.name, each.default)
        labels: dict[Value, str]
        if isinstance(each.default, bool):
            labels = {True: each.label, False: f"Without “{each.label}”"}
        else:
            labels = {value: f"{each.label} {value}" for value in each.values}
            if labels and each.default not in labels:
                labels[each.default] = f"Without “{each.label}”"
        for value, label in labels.items():
            if value != present:
                yield label, {**call.declarations, each.name: value}


def carried_check(
    context: Context, check: str, character: str | None, under: str | None = None
) -> str:
    """Keep a check only if it means something in the new variant, or `under` another rule."""
    variant = context.rule(under) if under else context.now.variant
    if not _is_another_kind_of_number(check.strip(), variant):
        with suppress(WildDieError):
            context.situation(Draft(check, None, character, {}, under, with_conditions=False))
            return check
    return starting_check(variant)


def lacking(context: Context, draft: Draft, names: list[str]) -> list[str]:
    """Name those who cannot make a check at all, unless that is all of them."""

    def lacks(name: str) -> bool:
        try:
            context.situation(replace(draft, character=name, with_conditions=False))
        except WildDieError as error:
            return error.field == "check"
        return False

    found = [*filter(lacks, names)]
    return found if len(found) < len(names) else []


def _is_another_kind_of_number(check: str, variant: Variant) -> bool:
    """Where pips carry, the goal 12 would pass for 4D. So would the modifier +2 for a goal."""
    if check.isdigit():
        return not variant.uses_goal
    is_modifier = check.lstrip("+-").isdigit()
    return is_modifier and checks_of(variant).most > 0


def takes_other_checks(old: Variant, new: Variant) -> bool:
    return (old.uses_goal, checks_of(old)) != (new.uses_goal, checks_of(new))


def carried_difficulty(difficulty: Difficulty, old: Variant, new: Variant) -> Difficulty:
    """Keep a difficulty across a change of variant, unless it is on another scale there."""
    if new.uses_goal:
        return difficulty
    if checks_of(old) != checks_of(new):
        usual_ones = {read_difficulty(each, None) for each in (old, new)}
        if usual_ones != {None} or not new.ladder:
            return starting_difficulty(new)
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
