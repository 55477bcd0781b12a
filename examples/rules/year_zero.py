"""Year Zero, with a push."""

from wilddie_widget.rules import Checks, Die, Pool, Result, Turn, Variant

FIRST, PUSHED = Die(success_on=6), Die(role="extra", success_on=6)


class YearZero(Variant):
    """Each 6 is a success. A push throws again all but the 6s and 1s, and each 1 is Stress."""

    name = "year_zero"
    title = "Year Zero"
    takes = Checks(pips=False, difficulty=1)
    points = ("stress",)
    choices = {"stand": "Stand", "push": "Push: each 1 is Stress"}

    def play(self, turn: Turn) -> Result:
        """Count the 6s and the 1s, and after a push count again."""
        sixes, ones = turn.count(Pool([FIRST] * turn.dice), 6, 1)
        turn.add(sixes, "at first")
        if (rest := turn.dice - sixes - ones) and turn.choose("player", *self.choices) == "push":
            sixes, more_ones = turn.count(Pool([PUSHED] * rest), 6, 1)
            turn.add(sixes, "for the push")
            turn.gain("stress", ones + more_ones)
        return Result(turn.succeeds())
