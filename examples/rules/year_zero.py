"""Year Zero: each 6 is a success. A push throws the rest again, and then each 1 is Stress."""

from wilddie_widget.rules import D6, Checks, Die, Pool, Result, Turn, Variant


class YearZero(Variant):
    """Dice that show 6 or 1 stay on the table when the roll is pushed."""

    name = "year_zero"
    takes = Checks(pips=False, difficulty=1)
    points = ("stress",)
    choices = {"stand": "Stand", "push": "Push the roll"}

    def play(self, turn: Turn) -> Result:
        """Count the 6s and the 1s, and after a push count again."""
        sixes, ones = turn.count(Pool([D6] * turn.dice), 6, 1)
        turn.add(sixes, "for 6s")
        if (rest := turn.dice - sixes - ones) and turn.choose("player", *self.choices) == "push":
            sixes, more_ones = turn.count(Pool([Die(role="extra")] * rest), 6, 1)
            turn.add(sixes, "for the push")
            turn.gain("stress", ones + more_ones)
        return Result(turn.succeeds())
