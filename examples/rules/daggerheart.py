"""Daggerheart, whose checks are only a modifier. An Experience costs a Hope, and adds 2."""

from wilddie_widget.rules import Checks, Declaration, Die, Event, Result, Turn, Variant


class Daggerheart(Variant):
    """Add two d12s, Hope and then Fear. The higher one colours the roll; a pair is a critical."""

    name = "daggerheart"
    takes = Checks(most=0)
    points = ("hope",)
    events = (Event("hope", "with Hope"), Event("fear", "with Fear"))
    declarations = (
        Declaration("experiences", "Experiences", 0, low=0, high=3, cost="hope", per_unit=True),
    )

    def play(self, turn: Turn, *, experiences: int) -> Result:
        """Add both dice, and see which is the higher."""
        hope, fear = turn.throw(Die(12)), turn.throw(Die(12))
        turn.add(hope, "for Hope")
        turn.add(fear, "for Fear")
        turn.add(turn.pips)
        turn.add(2 * experiences, "for Experience")
        turn.gain("hope", int(hope >= fear))
        if hope == fear:
            return Result(True, "critical")
        return Result(turn.succeeds(), event="hope" if hope > fear else "fear")
