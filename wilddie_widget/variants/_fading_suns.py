"""What the two Fading Suns variants have in common."""

from dataclasses import dataclass
from typing import Final

from wilddie_widget.rules import Die, Outcome, Result, Turn, Variant, option

D20 = Die(20)
BOTCH_FACE = 20
CRITICALS = ("critical", "blessed_critical")
BASE_SUMMARY: Final = (
    ("base", "A die succeeds at or under the goal. A 1 always does; 19 and 20 never do."),
    (
        "base",
        "A success earns a victory point for every 3 on the die, at least 1. Criticals double.",
    ),
)


@dataclass(frozen=True)
class RollsUnderGoal(Variant):
    """A d20 succeeds at or under the goal, and the higher it is the better."""

    nineteen_fails: bool = option(True, "A 19 always fails")

    uses_goal = True
    outcomes = (
        Outcome("terrible_botch", -3),
        Outcome("embarrassing_botch", -2),
        Outcome("botch", -2),
        Outcome("tainted_success", 0),
        Outcome("critical", 2),
        Outcome("blessed_critical", 3),
    )

    def _goal_face(self, goal: int) -> int:
        """Return the best face there is. Below a goal of 1, no die shows it."""
        return min(goal, 18 if self.nineteen_fails else 19)

    def _succeeds(self, face: int, goal: int) -> bool:
        return face == 1 or face <= self._goal_face(goal)


def success(turn: Turn, outcome: str, face: int, earned: int) -> Result:
    """Make `face` the total, and work out the victory points from the `earned` that it gives."""
    points = max(1, earned)
    bonus = max(0, (turn.goal - 18) // 3)
    words = f"The {face} is worth {points} victory point{'' if points == 1 else 's'}"
    if bonus:
        points += bonus
        words += f", plus {bonus} for the high goal"
    if outcome in CRITICALS:
        points *= 2
        words += f", doubled to {points}"
    turn.add(face)
    turn.say(f"{words}.")
    return Result(True, outcome, victory_points=points, initiative_modifier=0)


def failure(outcome: str) -> Result:
    """Return a failure or a botch, which is worth nothing."""
    return Result(False, outcome, victory_points=0, initiative_modifier=0)
