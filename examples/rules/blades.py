"""Blades in the Dark, with 0 to 10 dice."""

from wilddie_widget.rules import D6, Checks, Outcome, Pool, Result, Turn, Variant


class Blades(Variant):
    """The highest die decides, and two 6s are a critical. With no dice, take the lower of two."""

    name = "blades"
    title = "Blades in the Dark"
    takes = Checks(fewest=0, most=10, pips=False)
    outcomes = (Outcome("partial_success", 0), Outcome("critical", 2))

    def play(self, turn: Turn) -> Result:
        """Look at the best two dice, and no others."""
        pool = Pool([D6] * turn.dice, highest=2) if turn.dice else Pool([D6, D6], lowest=1)
        best, *second = turn.throw_pool(pool)
        turn.add(best, "on the die that counts")
        if best == 6:
            return Result(True, "critical" if second == [6] else "success")
        return Result(True, "partial_success") if best >= 4 else Result(False)
