"""Fading Suns, second edition, as published."""

from dataclasses import dataclass

from wilddie_widget.rules import Result, Turn

from ._fading_suns import BASE_SUMMARY, BOTCH_FACE, D20, RollsUnderGoal, failure, success


@dataclass(frozen=True)
class FadingSuns1d20(RollsUnderGoal):
    """One d20 against the goal."""

    name = "fading_suns_1d20"
    title = "Fading Suns 1d20"
    compare_with = "fading_suns_2d20"
    summary = (
        ("base", "Roll one d20. The goal itself is a critical, and a 20 is a botch."),
        *BASE_SUMMARY,
        ("ruling", "For any goal above 18, the critical is an 18."),
    )

    def play(self, turn: Turn) -> Result:
        """Read the die against the goal."""
        face = turn.throw(D20)
        if not self._succeeds(face, turn.goal):
            turn.mark("misses", "ordinary", face)
            turn.say(f"The {face} fails against a goal of {turn.goal}.")
            return failure("botch" if face == BOTCH_FACE else "failure")
        turn.say(f"The {face} succeeds against a goal of {turn.goal}.")
        outcome = "critical" if face == self._goal_face(turn.goal) else "success"
        return success(turn, outcome, face, face // 3)
