"""Advantages and Complications, paid for in Hero Points."""

from dataclasses import dataclass
from typing import NamedTuple

from wilddie_widget.rules import Die, Event, Outcome, Result, Turn, Variant, option

from . import _d6

WILD_DIE = Die(role="wild")
EVENTS = {6: "advantage", 1: "complication"}


class Ending(NamedTuple):
    """What a choice makes of a roll."""

    success: bool
    outcome: str
    hero_points: int


# The first choice of each is its default.
ADVANTAGE_ON_A_PASS = {
    "exceptional": Ending(True, "exceptional_success", 1),
    "ordinary": Ending(True, "success", 2),
}
COMPLICATION_ON_A_PASS = {
    "partial": Ending(True, "partial_success", 1),
    "fail": Ending(False, "failure", 2),
    "no_complication": Ending(True, "success", 0),
}
COMPLICATION_ON_A_FAILURE = {
    "worsen": Ending(False, "worsened_failure", 1),
    "no_complication": Ending(False, "failure", 0),
}


@dataclass(frozen=True)
class HeroPoints(Variant):
    """The Wild Die's 6 is an Advantage and its 1 a Complication, and both can earn Hero Points."""

    must_beat: bool = option(False, "The total must exceed the difficulty")

    name = "hero_points"
    title = "Hero Points"
    compare_with = "d6_classic"
    extra_action = _d6.EXTRA_ACTION
    ladder = {
        "Very Easy": 5,
        "Easy": 10,
        "Average": 15,
        "Difficult": 20,
        "Very Difficult": 25,
        "Extremely Difficult": 30,
        "Near Impossible": 35,
        "Mythical": 40,
    }
    points = ("hero_points",)
    declarations = (_d6.doubling("hero_points"),)
    outcomes = (
        Outcome("worsened_failure", -2),
        Outcome("partial_success", 0),
        Outcome("exceptional_success", 2),
    )
    events = (
        Event("advantage", "with an Advantage"),
        Event("complication", "with a Complication"),
    )
    choices = {
        "exceptional": "Exceptional",
        "ordinary": "Ordinary",
        "partial": "Success with a catch",
        "fail": "Make it fail",
        "worsen": "Make it worse",
        "no_complication": "No complication",
    }
    summary = (
        ("rule", "One of the d6s is the Wild Die. Test the total first, then read it."),
        ("rule", "A 6 on a pass: the player takes flair and 1 Hero Point, or no flair and 2."),
        ("rule", "A 6 on a failure explodes. If the roll still fails, it earns 1 Hero Point."),
        ("rule", "A 1 on a pass: the GM may add a catch for 1 Hero Point, or fail it for 2."),
        ("rule", "A 1 on a failure: the GM may make it worse for 1 Hero Point."),
        ("ruling", "The Wild Die is added even on a 1 or a 6, and the explosion is always taken."),
        ("ruling", "With no difficulty, nothing explodes and no points are earned."),
        ("base", "Before the roll, a Hero Point doubles the check."),
    )

    def play(self, turn: Turn, **_: object) -> Result:
        """Test the total, then read the Wild Die."""
        turn.add_dice(turn.dice - 1)
        _d6.add_pips(turn)
        wild = turn.throw(WILD_DIE)
        turn.add(wild, _d6.ON_WILD_DIE)
        if self.must_beat and turn.judged:
            turn.say("It has to exceed the difficulty.")
        passed, event = self._passes(turn), EVENTS.get(wild, "")
        if passed is None or not event:
            return Result(passed, event=event)

        if event == "complication":
            endings = COMPLICATION_ON_A_PASS if passed else COMPLICATION_ON_A_FAILURE
            ending = endings[turn.choose("GM", *endings)]
        elif passed:
            ending = ADVANTAGE_ON_A_PASS[turn.choose("player", *ADVANTAGE_ON_A_PASS)]
        else:
            turn.mark("explodes", "wild", wild)
            turn.add_dice(1, _d6.EXPLODING_D6, "as it explodes")
            rescued = self._passes(turn)
            ending = Ending(True, "success", 0) if rescued else Ending(False, "failure", 1)
        turn.gain("hero_points", ending.hero_points)
        return Result(ending.success, ending.outcome, event)

    def _passes(self, turn: Turn) -> bool | None:
        return turn.succeeds(margin=int(self.must_beat))
