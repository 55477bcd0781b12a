"""The usual Wild Die of Star Wars D6, Revised and Expanded."""

from dataclasses import dataclass

from wilddie_widget.rules import Die, Result, Turn, Variant

from . import _d6

WILD_DIE = Die(role="wild", explodes=True)


@dataclass(frozen=True)
class D6Classic(Variant):
    """One d6 of the pool explodes on a 6, and on a 1 takes the highest die with it."""

    character_point_limit: int = _d6.character_point_limit()

    name = "d6_classic"
    title = "Classic Wild Die"
    ladder = _d6.LADDER
    extra_action = _d6.EXTRA_ACTION
    wounds = _d6.WOUNDS
    points = ("character_points", "force_points")
    declarations = (_d6.doubling("force_points"),)
    events = _d6.EVENTS
    choices = {
        "drop": "Drop it and the highest die",
        "add": "Count it",
        "complication": "Count it, with a complication",
        **_d6.CHARACTER_POINT_CHOICE,
    }
    summary = (
        ("base", "One of the d6s is wild. A 6 is added and thrown again, for as long as it shows."),
        ("base", "On a first 1 the GM drops it with the highest die, counts it, or complicates."),
        ("ruling", "Unless the GM says otherwise, the two dice are dropped. Pips stay."),
        *_d6.POINTS_SUMMARY,
    )

    def play(self, turn: Turn, *, double: bool) -> Result:
        """Add the dice, then let the Wild Die explode or the GM rule on its 1."""
        wild = turn.throw(WILD_DIE)
        if wild == 1:
            highest = turn.add_dice_and_find_highest(turn.dice - 1)
            _rule_on_one(turn, highest)
        else:
            turn.add_dice(turn.dice - 1)
            turn.add_face(WILD_DIE, wild, _d6.ON_WILD_DIE)
        _d6.add_pips(turn)
        _d6.offer_character_points(turn, self.character_point_limit, doubled=double)
        return Result(turn.succeeds(), event=_d6.WILD_EVENTS.get(wild, ""))


def _rule_on_one(turn: Turn, highest: int) -> None:
    ruling = turn.choose("GM", "drop", "add", "complication")
    if ruling == "drop":
        turn.add(-highest, "dropped")
        turn.mark("dropped", "ordinary", highest)
        turn.mark("dropped", "wild", 1)
        turn.say(f"The Wild Die's 1 is dropped{' with the highest die' if highest else ''}.")
        return
    turn.add(1, _d6.ON_WILD_DIE)
    if ruling == "complication":
        turn.say("The GM adds a complication.")
