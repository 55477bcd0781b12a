"""Dice as the page draws them, and the tones in which it shows how good a result is."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from wilddie_widget.rules.dice import Role, ThrownDie, as_counted

Tone = Literal["great", "good", "mixed", "neutral", "bad", "awful"]


class DieView(Struct):
    """A die that has fallen. `caption` is a word under it, and one that is `faded` adds nothing."""

    sides: int
    face: int
    role: Role
    caption: str
    faded: bool


def dice_view(dice: Sequence[ThrownDie], count_as: Sequence[int] = ()) -> list[DieView]:
    """Describe dice that have fallen. Beside one that is kept, the others fade."""
    is_one_kept = any(die.mark == "kept" for die in dice)
    return [
        _die(die, change, passed_over=is_one_kept and die.mark != "kept")
        for die, change in as_counted(dice, count_as)
    ]


def _die(die: ThrownDie, change: str, *, passed_over: bool) -> DieView:
    role = "" if die.role == "ordinary" else die.role
    mark = "" if die.mark in {"scores", "misses"} else die.mark
    is_faded = passed_over or die.mark in {"misses", "dropped"}
    caption = ", ".join(filter(None, [mark or role, change]))
    return DieView(die.sides, die.face, die.role, caption, is_faded)
