"""What a hand-kept row says was rolled, read through the rules."""

import re
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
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
from wilddie_widget.rules.call import Call, make_call, recall, settings_from_text, settings_text
from wilddie_widget.rules.checks import is_notation, trait_key
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.takes import code_for, in_die_codes, usual
from wilddie_widget.rules.variant import checks_of
from wilddie_widget.variants.registry import resolve_variant

_NAMES_A_TRAIT = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]|\?")
_REMARK = re.compile(r" ?\([^()]*\)$")
_NAME_AND_NUMBER = re.compile(r"[^\d(]+\((\d{1,9})\)|(\d{1,9}) ?\(\D+\)")
_AROUND_A_TARGET = re.compile(
    r"^(?:vs?\.?|versus|against|dc|tn|>=|≥) ?(?=\d)|(?<=\d)\+$", re.IGNORECASE
)
_SHORTEST_ABBREVIATION = 3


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


def read_setup(setup: Setup, default: Variant | None) -> tuple[Call | None, Row, list[str]]:
    """Give a call to judge the total by, if there can be one, its history columns, and doubts."""
    variant = _variant(setup, default)
    declarations = settings_from_text(setup.declarations.strip())
    typed = tidy(unmark(setup.check if is_blank(setup.code) else setup.code))
    code, target, doubts = _REMARK.sub("", plain(typed)), None, []
    takes = checks_of(variant)
    if variant.uses_goal:
        goals = map(_target, (setup.goal, setup.difficulty, "" if "d" in code.lower() else code))
        code = next((str(goal) for goal in goals if goal is not None), "")
    else:
        if is_number(code) and takes.most and len(takes.sides) == 1 and not takes.notation:
            code = code_for(takes, cell_number(code), takes.sides[0], 0)
        try:
            target = _difficulty(variant, setup.difficulty)
        except WildDieError:
            hint = closest(setup.difficulty, variant.ladder)
            doubts.append(f"its difficulty {shown(setup.difficulty)} was left empty.{hint}")
    row = {
        "variant": variant.name,
        "variant_options": settings_text(variant.options()),
        "check": tidy(unmark(setup.check)) or typed or code,
        "difficulty": target,
    }
    # Without the character's sheet, a check that names a trait gives no dice.
    is_dice = takes.notation and is_notation(code)
    if is_blank(code) or (_NAMES_A_TRAIT.search(trait_key(code)) and not is_dice):
        least = f"{takes.fewest}D" if in_die_codes(takes) else usual(takes)
        call = None if variant.uses_goal else recall(variant, least, target, declarations)
        return call, row, doubts
    if pips := optional_number(setup.pips):
        code += f"{pips:+}"
    # A code is what was thrown; a check has yet to be doubled.
    is_final = variant.uses_goal or not is_blank(setup.code)
    call = (recall if is_final else make_call)(variant, code, target, declarations)
    row |= {
        "code": call.code,
        "dice": call.dice or None,
        "goal": call.goal,
        "declarations": settings_text(call.declarations),
    }
    return call, row, doubts


def _variant(setup: Setup, default: Variant | None) -> Variant:
    name = keyword(setup.variant).replace(" ", "_")
    options = settings_from_text(setup.variant_options.strip())
    if default is None or name not in ("", default.name):
        return resolve_variant(name, options)
    return resolve_variant(type(default), options) if options else default


def _difficulty(variant: Variant, cell: str) -> int | None:
    """Read a difficulty, whose name may be cut short, as in "Mod"."""
    target = _target(cell)
    if isinstance(target, str) and len(target) >= _SHORTEST_ABBREVIATION:
        names = [name for name in variant.ladder if trait_key(name).startswith(trait_key(target))]
        target = names[0] if len(names) == 1 else target
    return read_difficulty(variant, target)


def _target(cell: str) -> int | str | None:
    """Read a difficulty or a goal: a number, a name, or both, as in "Easy (10)"."""
    cell = _AROUND_A_TARGET.sub("", plain(cell))
    if is_blank(cell):
        return None
    if is_number(cell):
        return cell_number(cell)
    both = _NAME_AND_NUMBER.fullmatch(cell)
    return int(both[1] or both[2]) if both else cell.rstrip(".")
