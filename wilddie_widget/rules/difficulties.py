"""What a check is rolled against: a number, a name, a sum of those, or another roll's odds."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import bounded_text, whole_number
from wilddie_widget.limits import MAX_NUMBER, MAX_TEXT_LENGTH, MAX_TOTAL

from .checks import trait_key
from .takes import in_die_codes
from .variant import Variant, checks_of

_NUMBER = re.compile(r"[+-]?[0-9]+")
_SUM = re.compile(r"((?:[+-]?[0-9]+\+)*)(.*?)((?:\+?[+-][0-9]+)*)")
_BAND = re.compile(r"[0-9]+[-\u2013][0-9]+(-[0-9]+)?")


class Opposition(NamedTuple):
    """A difficulty that is yet to be rolled, with the weight of each total.

    The weight `unlisted` is that of the totals above all these, where dice explode.
    """

    title: str
    weights: Mapping[int, int]
    unlisted: int


def read_difficulty(variant: Variant, difficulty: object) -> int | None:
    """Return the number for a difficulty, or else the usual one."""
    if isinstance(difficulty, str):
        difficulty = bounded_text(difficulty, "difficulty", MAX_TEXT_LENGTH).strip() or None
    if difficulty is None:
        return None if variant.uses_goal else checks_of(variant).difficulty
    if variant.uses_goal:
        raise WildDieError(
            f"{variant.title} has no difficulty. Put modifiers in the goal: 'Shoot - 2'.",
            field="difficulty",
        )
    if isinstance(difficulty, str):
        difficulty = _added_up(variant, difficulty)
    limit = highest_difficulty(variant)
    return whole_number(difficulty, "difficulty", -limit, limit)


def highest_difficulty(variant: Variant) -> int:
    return MAX_NUMBER if in_die_codes(checks_of(variant)) else MAX_TOTAL


def _added_up(variant: Variant, text: str) -> int:
    ladder = {trait_key(name): number for name, number in reversed([*variant.ladder.items()])}
    key = trait_key(text.replace("_", " "))
    if key in ladder and not _NUMBER.fullmatch(key):  # A name may hold a sign of its own.
        return ladder[key]
    if _BAND.fullmatch(text):
        raise WildDieError(
            f"{shown(text)} may be a range or a subtraction. Give one number, or put spaces "
            "around the minus.",
            field="difficulty",
        )
    if (found := _SUM.fullmatch(key)) and (
        found[2] in ladder or _NUMBER.fullmatch(found[2] or key)
    ):
        named = ladder.get(found[2])
        numbers = key if named is None else found[1] + found[3]
        return (named or 0) + sum(map(int, _NUMBER.findall(numbers)))
    names = f", or one of {', '.join(variant.ladder)}" if variant.ladder else ""
    raise WildDieError(
        f"{variant.title} has no difficulty {shown(text)}.{closest(text, variant.ladder)} "
        f"Give a whole number{names}. Further numbers may be added, as in "
        f"'{next(iter(variant.ladder), 10)} + 5'.",
        field="difficulty",
    )
