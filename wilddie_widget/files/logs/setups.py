"""What a hand-kept row says was rolled, read through the rules."""

import re
from typing import NamedTuple

from wilddie_widget.files.cells import (
    cell_number,
    is_blank,
    is_number,
    keyword,
    optional_number,
    plain,
    tidy,
)
from wilddie_widget.files.escapes import unmark
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import (
    Call,
    make_call,
    read_difficulty,
    recall,
    settings_from_text,
    settings_text,
)
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.variants.registry import resolve_variant

_NAMES_A_TRAIT = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]|\?")
_REMARK = re.compile(r" ?\([^()]*\)$")
_NAME_AND_NUMBER = re.compile(r"[^\d(]+\((\d{1,9})\)|(\d{1,9}) ?\(\D+\)")


class Setup(NamedTuple):
    """The cells that say what was rolled."""

    variant: str
    variant_options: str
    declarations: str
    check: str
    code: str
    pips: str
    difficulty: str
    goal: str


def read_setup(setup: Setup, default: Variant | None) -> tuple[Call | None, Row]:
    """Give a call to judge the total by, if there can be one, and the history's columns for it."""
    variant = _variant(setup, default)
    declarations = settings_from_text(setup.declarations.strip())
    typed = tidy(unmark(setup.check if is_blank(setup.code) else setup.code))
    code, target = _REMARK.sub("", plain(typed)), _target(setup.difficulty)
    if variant.uses_goal:
        goals = (_target(setup.goal), target, None if "d" in code.lower() else _target(code))
        code, target = next((str(goal) for goal in goals if goal is not None), ""), None
    elif is_number(code):
        code = f"{cell_number(code)}D"
    row = {
        "variant": variant.name,
        "variant_options": settings_text(variant.options()),
        "check": tidy(unmark(setup.check)) or typed or code,
        "difficulty": read_difficulty(variant, target),
    }
    # Without the character's sheet, a check that names a trait gives no dice.
    if is_blank(code) or _NAMES_A_TRAIT.search(trait_key(code)):
        return None if variant.uses_goal else recall(variant, "1D", target, declarations), row
    if pips := optional_number(setup.pips):
        code += f"{pips:+}"
    # A code is what was thrown; a check has yet to be doubled.
    is_final = variant.uses_goal or not is_blank(setup.code)
    call = (recall if is_final else make_call)(variant, code, target, declarations)
    return call, row | {
        "code": call.code,
        "dice": call.dice or None,
        "goal": call.goal,
        "declarations": settings_text(call.declarations),
    }


def _variant(setup: Setup, default: Variant | None) -> Variant:
    name = keyword(setup.variant).replace(" ", "_")
    options = settings_from_text(setup.variant_options.strip())
    if default is None or name not in ("", default.name):
        return resolve_variant(name, options)
    return resolve_variant(type(default), options) if options else default


def _target(cell: str) -> int | str | None:
    """Read a difficulty or a goal: a number, a name, or both, as in "Easy (10)"."""
    if is_blank(cell):
        return None
    if is_number(cell):
        return cell_number(cell)
    both = _NAME_AND_NUMBER.fullmatch(plain(cell))
    return int(both[1] or both[2]) if both else plain(cell).rstrip(".")
