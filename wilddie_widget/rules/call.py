"""A request to roll, checked and reduced to numbers."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown, unknown_keyword
from wilddie_widget.inputs import bounded_text, whole_number
from wilddie_widget.limits import MAX_DICE, MAX_NUMBER, MAX_TEXT_LENGTH

from .checks import Check, check_text, parse_check, trait_key
from .points import Purse, point_title
from .settings import Declaration, Value, allowed_value
from .variant import Variant, option_settings


class Call(NamedTuple):
    """What is about to be rolled, after doubling.

    `check` is the text as it was given. `declarations` holds only those that were set.
    """

    variant: Variant
    check: str
    skill: str
    dice: int
    pips: int
    code: str
    difficulty: int | None
    goal: int | None
    declarations: Mapping[str, Value]


def make_call(
    variant: Variant,
    check: object,
    difficulty: object = None,
    declarations: Mapping[str, object] | None = None,
    traits: Mapping[str, str] | None = None,
) -> Call:
    """Check a request to roll against a variant and the roller's traits."""
    declared = read_declarations(variant, declarations or {})
    text = check_text(check)
    value = parse_check(text, traits, double=declared.get("double") is True)
    return _call(variant, text, value, read_difficulty(variant, difficulty), declared)


def recall(
    variant: Variant,
    code: str,
    difficulty: object = None,
    declarations: Mapping[str, object] | None = None,
) -> Call:
    """Rebuild the call of a past roll from its code, which is already doubled."""
    declared = read_declarations(variant, declarations or {})
    return _call(variant, code, parse_check(code), read_difficulty(variant, difficulty), declared)


def price(call: Call, purse: Purse = None) -> dict[str, int]:
    """Return the points that a call's declarations cost, or refuse what a purse cannot pay."""
    owed: dict[str, int] = {}
    for declaration in call.variant.declarations:
        if (kind := declaration.cost) and (
            value := call.declarations.get(declaration.name)
        ) is not None:
            owed[kind] = owed.get(kind, 0) + _units(declaration, value)
            if purse is not None and (held := purse.get(kind, 0)) < owed[kind]:
                raise WildDieError(
                    f"{declaration.name} costs {_some(owed[kind], kind)}, and this character has "
                    f"{held or 'none'}. Roll without it, or award "
                    f"{'more' if held else 'one'} first.",
                    field=declaration.name,
                )
    return owed


def read_difficulty(variant: Variant, difficulty: object) -> int | None:
    """Return the number for a difficulty given as a number or by name, or None for none."""
    if isinstance(difficulty, str):
        difficulty = bounded_text(difficulty, "difficulty", MAX_TEXT_LENGTH).strip() or None
    if difficulty is None:
        return None
    if variant.uses_goal:
        raise WildDieError(
            f"{variant.title} has no difficulty. Put modifiers in the goal: 'Shoot - 2'.",
            field="difficulty",
        )
    if isinstance(difficulty, str):
        difficulty = _named_difficulty(variant, difficulty)
    return whole_number(difficulty, "difficulty", -MAX_NUMBER, MAX_NUMBER)


def read_declarations(variant: Variant, given: Mapping[str, object]) -> dict[str, Value]:
    """Return the declarations that differ from their defaults, refusing any that do not belong."""
    known = {declaration.name: declaration for declaration in variant.declarations}
    declared = {}
    for name, value in given.items():
        if name in (option.name for option in option_settings(variant)) and name not in known:
            raise WildDieError(
                f"{name} is an option of the variant, not a declaration of one roll. "
                f"Use the variant {type(variant).__name__}({name}={shown(value)}).",
                field=name,
            )
        if name not in known:
            raise unknown_keyword(variant.title, "declaration", name, known)
        if (allowed := allowed_value(known[name], value)) != known[name].default:
            declared[name] = allowed
    return declared


def settings_text(settings: Mapping[str, Value]) -> str:
    """Write options or declarations as the history does: JSON with sorted keys, or ""."""
    return json.dumps(settings, sort_keys=True) if settings else ""


def settings_from_text(text: str) -> dict[str, object]:
    """Read what `settings_text` wrote."""
    try:
        settings = json.loads(text or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise WildDieError(f'{shown(text)} is not a set of options, such as {{"double": true}}.')
    return settings


def _units(declaration: Declaration, value: Value) -> int:
    if declaration.per_unit and isinstance(value, int) and isinstance(declaration.default, int):
        return abs(value - declaration.default)
    return 1


def _some(count: int, kind: str) -> str:
    return f"{'a' if count == 1 else count} {point_title(kind, count)}"


def _named_difficulty(variant: Variant, text: str) -> int:
    key = trait_key(text.replace("_", " "))
    if re.fullmatch(r"[+-]?[0-9]+", key):
        return int(key)
    for name, number in variant.ladder.items():
        if trait_key(name) == key:
            return number
    names = f", or one of {', '.join(variant.ladder)}" if variant.ladder else ""
    raise WildDieError(
        f"{variant.title} has no difficulty {shown(text)}.{closest(text, variant.ladder)} "
        f"Give a whole number{names}.",
        field="difficulty",
    )


def _call(
    variant: Variant, text: str, value: Check, difficulty: int | None, declared: dict[str, Value]
) -> Call:
    if abs(value.pips) > MAX_NUMBER:
        what = "A goal is" if variant.uses_goal else "Pips are"
        raise WildDieError(
            f"{what} limited to ±{MAX_NUMBER:,}, and {shown(text)} comes to {shown(value.pips)}.",
            field="check",
        )
    if variant.uses_goal:
        if value.dice:
            raise WildDieError(
                f"In {variant.title} a check is the goal: numbers and traits, such as 12 or "
                f"'Dexterity + Shoot - 2'. {shown(text)} holds dice.",
                field="check",
            )
        return Call(variant, text, value.skill, 0, 0, value.code, None, value.pips, declared)
    if variant.carries_pips:
        value = value.carried()
    if value.dice < 1:
        raise WildDieError(
            f"{shown(text)} comes to less than 1D, so there is nothing to roll. "
            "Give at least one die, as in 4D+2.",
            field="check",
        )
    if value.dice > MAX_DICE:
        doubled = " when doubled" if declared.get("double") else ""
        raise WildDieError(
            f"{shown(text)} comes to too many dice{doubled}: the limit is {MAX_DICE}D.",
            field="check",
        )
    dice, pips, skill = value
    return Call(variant, text, skill, dice, pips, value.code, difficulty, None, declared)
