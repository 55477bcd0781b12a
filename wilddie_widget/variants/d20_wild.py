"""The d20 Wild Die, for Star Wars D6."""

from dataclasses import dataclass

from wilddie_widget.rules import Die, Result, Turn, Variant, option

from . import _d6

WILD_D20 = Die(20, role="wild")
SWING = 10
LOWEST_SAFE_TOTAL = 5


@dataclass(frozen=True)
class D20Wild(Variant):
    """A d20 beside the pool adds 10 on a 20 and takes 10 on a 1."""

    automatic: bool = option(False, "A 20 always succeeds and a 1 always fails")
    character_point_limit: int = _d6.character_point_limit()

    name = "d20_wild"
    title = "d20 Wild Die"
    compare_with = "d6_classic"
    ladder = _d6.LADDER
    extra_action = _d6.EXTRA_ACTION
    wounds = _d6.WOUNDS
    points = ("character_points", "force_points")
    declarations = (_d6.doubling("force_points"),)
    choices = {
        "complication": "Complication",
        "no_complication": "No complication",
        **_d6.CHARACTER_POINT_CHOICE,
    }
    summary = (
        ("rule", "Roll the check's d6s and one d20, the Wild Die. Nothing explodes."),
        ("rule", "A 20 adds 10 to the total, and a 1 takes 10. Other faces do nothing."),
        ("rule", "If a 1 leaves the total below 5, the GM may add a complication."),
        ("ruling", "The total decides, even on a 1 or a 20, and it may be negative."),
        *_d6.POINTS_SUMMARY,
    )

    def play(self, turn: Turn, *, double: bool) -> Result:
        """Add the d6s, then let the d20 swing the total."""
        turn.add_dice(turn.dice)
        _d6.add_pips(turn)
        wild = turn.throw(WILD_D20)
        event = ""
        if wild == WILD_D20.sides:
            turn.add(SWING, "for the Wild Die's 20")
            event = "bonus"
        elif wild == 1:
            turn.add(-SWING, "for the Wild Die's 1")
            event = "penalty" if turn.at_least(LOWEST_SAFE_TOTAL) else "severe_penalty"

        if event == "severe_penalty":
            ruling = turn.choose("GM", "complication", "no_complication", default="no_complication")
            if ruling == "complication":
                turn.say("The GM adds a complication.")
        _d6.offer_character_points(turn, self.character_point_limit, doubled=double)

        if self.automatic and event and turn.judged:
            turn.say(f"The {wild} decides, whatever the total.")
            return Result(event == "bonus", event=event)
        return Result(turn.succeeds(), event=event)
