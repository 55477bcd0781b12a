"""D6 Legend, which counts successes."""

from dataclasses import dataclass

from wilddie_widget.rules import Result, Turn

from ._d6 import WILD_EVENTS
from ._legend import CountsSuccesses


@dataclass(frozen=True)
class D6Legend(CountsSuccesses):
    """Count successes. A Wild Die's 6 is thrown again, and its first 1 cancels a success."""

    name = "d6_legend"
    title = "D6 Legend"
    compare_with = "card_chart"
    points = ("fate_points",)
    summary = (
        ("base", "Each die that shows 3 or more is a success. The total is never below 0."),
        ("base", "A Wild Die's 6 scores and is thrown again. Its first 1 cancels a success."),
        ("ruling", "Every three pips make a die, and the rest do nothing."),
        ("ruling", "Before the roll, a Fate Point doubles the check."),
    )

    def play(self, turn: Turn, *, wild_dice: int, **_: object) -> Result:
        """Count the pool, with every Wild Die a standard one."""
        wild = self._count_pool(turn, wild_dice, self._standard_wild_die())
        turn.raise_to(0)
        return Result(turn.succeeds(), event=WILD_EVENTS.get(wild, ""))
