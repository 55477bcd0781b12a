"""What the variants that count successes have in common."""

from dataclasses import dataclass

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules import Declaration, Die, Turn, Variant, option

from . import _d6


@dataclass(frozen=True)
class CountsSuccesses(Variant):
    """A pool in which each high face is one success, and some of the dice are wild."""

    success_on: int = option(3, "Lowest face that succeeds", low=2, high=6)

    carries_pips = True
    events = _d6.EVENTS
    extra_action = _d6.EXTRA_ACTION
    ladder = {
        "Very Easy": 1,
        "Easy": 2,
        "Moderate": 3,
        "Difficult": 4,
        "Very Difficult": 5,
        "Extremely Difficult": 6,
        "Heroic": 7,
    }
    declarations = (
        _d6.doubling("fate_points"),
        Declaration("wild_dice", "Wild Dice", 1, low=1, high=200),
    )

    def _standard_wild_die(self) -> Die:
        return Die(role="wild", success_on=self.success_on, explodes=True, first_one=-1)

    def _count_pool(self, turn: Turn, wild_dice: int, first_wild_die: Die) -> int:
        """Add every die of the check, and return the first Wild Die's first face."""
        if wild_dice > turn.dice:
            raise WildDieError(
                f"{wild_dice} Wild Dice do not fit in a pool of {turn.dice}. "
                f"Declare {turn.dice} or fewer.",
                field="wild_dice",
            )
        turn.add_dice(turn.dice - wild_dice, Die(success_on=self.success_on))
        wild = turn.throw(first_wild_die)
        turn.add_face(first_wild_die, wild, _d6.ON_WILD_DIE)
        others = "on the other Wild Die" if wild_dice == 2 else "on the other Wild Dice"
        turn.add_dice(wild_dice - 1, self._standard_wild_die(), others)
        return wild
