"""Blades in the Dark: the highest of 0 to 10 d6s decides, and two 6s are a critical."""

from wilddie_widget.rules import D6, Checks, Outcome, Pool, Result, Turn, Variant


class Blades(Variant):
    """With no dice, throw two and take the lower, which is never a critical."""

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
