"""Dice as the page draws them, and the tones in which it shows how good a result is."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from wilddie_widget.rules.dice import Role, ThrownDie

Tone = Literal["great", "good", "mixed", "neutral", "bad", "awful"]


class DieView(Struct):
    """A die that has fallen. `caption` is a word under it, and one that is `faded` adds nothing."""

    sides: int
    face: int
    role: Role
    caption: str
    faded: bool


def dice_view(dice: Sequence[ThrownDie]) -> list[DieView]:
    """Describe dice that have fallen. Beside one that is kept, the others fade."""
    is_one_kept = any(die.mark == "kept" for die in dice)
    return [_die(die, passed_over=is_one_kept and die.mark != "kept") for die in dice]


def _die(die: ThrownDie, *, passed_over: bool) -> DieView:
    role = "" if die.role == "ordinary" else die.role
    mark = "" if die.mark in {"scores", "misses"} else die.mark
    is_faded = passed_over or die.mark in {"misses", "dropped"}
    return DieView(die.sides, die.face, die.role, mark or role, is_faded)
