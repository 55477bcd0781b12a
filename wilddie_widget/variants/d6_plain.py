"""Plain dice: a lesson's control."""

from dataclasses import dataclass

from wilddie_widget.rules import Result, Turn, Variant

from . import _d6


@dataclass(frozen=True)
class D6Plain(Variant):
    """The d6s and pips, with no Wild Die."""

    name = "d6_plain"
    title = "Plain dice"
    compare_with = "d6_classic"
    ladder = _d6.LADDER
    extra_action = _d6.EXTRA_ACTION
    summary = (("base", "Add the dice and the pips. A total that meets the difficulty succeeds."),)

    def play(self, turn: Turn) -> Result:
        """Add the dice."""
        turn.add_dice(turn.dice)
        _d6.add_pips(turn)
        return Result(turn.succeeds())
