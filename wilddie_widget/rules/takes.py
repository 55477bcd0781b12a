"""Which checks a rule takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES

from .dice import D6
from .notation import Term

_USUAL_POOL = 4
_USUAL_SIDES = 20


@dataclass(frozen=True, kw_only=True)
class Checks:
    """The checks that a rule takes. As it stands, those are 1D to 200D, with pips.

    Attributes:
        fewest: The fewest dice. With 0, "0D" is a check.
        most: The most dice. With 0, a check is only a modifier, such as "+2".
        sides: The kinds of dice, if not d6s. A check's are all of one, which is `turn.sides`.
        pips: Whether a check may add or subtract a number.
        notation: Whether it takes the usual notation, as `turn.pools`. That may mix all `sides`,
            or without them any dice.
        difficulty: What a check is against unless another is given.
    """

    fewest: int = 1
    most: int = MAX_DICE
    sides: Sequence[int] = ()
    pips: bool = True
    notation: bool = False
    difficulty: int | None = None

    def __post_init__(self) -> None:
        most = whole_number(self.most, "most", 0, MAX_DICE)
        sides: object = self.sides
        given = sides if isinstance(sides, Sequence) else [sides]
        given = given or ([] if self.notation else [D6.sides])
        read: dict[str, object] = {
            "most": most,
            "fewest": whole_number(self.fewest, "fewest", 0, most) if most else 0,
            "sides": tuple(whole_number(each, "sides", 2, MAX_SIDES) for each in given),
        }
        if self.difficulty is not None:
            read["difficulty"] = whole_number(
                self.difficulty, "difficulty", -MAX_NUMBER, MAX_NUMBER
            )
        for name, value in read.items():
            object.__setattr__(self, name, value)


POOLS_OF_D6 = Checks()
ANY_DICE = Checks(notation=True)
NO_DICE = Checks(most=0)


def in_die_codes(takes: Checks) -> bool:
    """Tell whether checks are pools of d6s, and so written as 4D+2."""
    return not takes.notation and takes.sides == POOLS_OF_D6.sides and takes.most > 0


def code_for(takes: Checks, dice: int, sides: int, pips: int) -> str:
    """Write a check of one kind of dice."""
    if not takes.most:
        return f"{pips:+}"
    pool = f"{dice}D" if in_die_codes(takes) else Term(dice, sides).text
    return f"{pool}{pips:+}" if pips else pool


def usual(takes: Checks) -> str:
    """Return one everyday check."""
    if not takes.sides:
        return code_for(takes, max(takes.fewest, 1), _USUAL_SIDES, 0)
    if len(takes.sides) > 1:
        return code_for(takes, max(takes.fewest, 1), takes.sides[len(takes.sides) // 2], 0)
    return code_for(takes, min(max(takes.fewest, _USUAL_POOL), takes.most), takes.sides[0], 0)
