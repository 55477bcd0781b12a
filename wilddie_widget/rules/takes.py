"""Which checks a rule takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES, MAX_TEXT_LENGTH

from .checks import Check
from .dice import D6
from .notation import Term, pool_of

_LARGEST_EVERYDAY_POOL = 12
_USUAL_POOL = 4
_EVERYDAY_MODIFIERS = range(-2, 7)
_EVERYDAY_NOTATION = (
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "d4+d8"),
    *("2d20kh1", "2d20kl1", "4d6dl1", "3d6!", "8d10>=7"),
)


@dataclass(frozen=True, kw_only=True)
class Checks:
    """The checks that a rule takes. As it stands, those are 1D to 200D, with pips.

    Attributes:
        fewest: The fewest dice. With 0, "0D" is a check.
        most: The most dice. With 0, a check is only a modifier, such as "+2".
        sides: The kinds of dice. All of one check are of one kind, which is `turn.sides`.
        pips: Whether a check may add or subtract a number.
        notation: Whether it takes any dice in the usual notation instead, as `turn.pools`.
        difficulty: What a check is against unless another is given.
    """

    fewest: int = 1
    most: int = MAX_DICE
    sides: Sequence[int] = (D6.sides,)
    pips: bool = True
    notation: bool = False
    difficulty: int | None = None

    def __post_init__(self) -> None:
        most = whole_number(self.most, "most", 0, MAX_DICE)
        sides: object = self.sides
        given = sides if isinstance(sides, Sequence) and sides else [sides]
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


class OtherDice(WildDieError):
    """A check holds dice that its rule does not take, though a rule of any dice might."""


def in_die_codes(takes: Checks) -> bool:
    """Tell whether checks are pools of d6s, and so written as 4D+2."""
    return not takes.notation and takes.sides == POOLS_OF_D6.sides and takes.most > 0


def code_for(takes: Checks, dice: int, sides: int, pips: int) -> str:
    """Write a check of one kind of dice."""
    if not takes.most:
        return f"{pips:+}"
    pool = f"{dice}D" if in_die_codes(takes) else Term(dice, sides).text
    return f"{pool}{pips:+}" if pips else pool


def everyday(takes: Checks) -> list[str]:
    """Return checks to pick from, the least first."""
    if takes.notation:
        return [*_EVERYDAY_NOTATION]
    if not takes.most:
        return [
            code_for(takes, 0, 0, pips) for pips in _EVERYDAY_MODIFIERS if takes.pips or not pips
        ]
    if len(takes.sides) > 1:
        return [code_for(takes, max(takes.fewest, 1), sides, 0) for sides in takes.sides]
    largest = min(takes.most, max(takes.fewest, _LARGEST_EVERYDAY_POOL))
    return [code_for(takes, dice, takes.sides[0], 0) for dice in range(takes.fewest, largest + 1)]


def usual(takes: Checks) -> str:
    """Return one everyday check."""
    if takes.notation:
        return "d20"
    if len(takes.sides) > 1:
        return everyday(takes)[len(takes.sides) // 2]
    return code_for(takes, min(max(takes.fewest, _USUAL_POOL), takes.most), takes.sides[0], 0)


def fitted(takes: Checks, check: Check, named: str, title: str) -> tuple[Check, str]:
    """Return a check with its `dice` and `terms` as a rule throws them, and its code.

    A refusal calls the check `named`, and the rule `title`.
    """
    if takes.notation:
        check = check._replace(dice=sum(term.dice for term in check.terms))
    else:
        check = check._replace(terms=(Term(check.dice, _sides(takes, check, title)),))
    _refuse_wrong_size(takes, check, named, title)
    if check.pips and not takes.pips:
        raise WildDieError(
            f"{title} adds no numbers to a check, and {named} has {check.pips:+}. Give only "
            f"dice, such as {usual(takes)}.",
            field="check",
        )
    if not takes.notation:
        return check, code_for(takes, check.dice, check.terms[0].sides, check.pips)
    for term in check.terms:
        pool_of(term)
    if len(code := check.notation) > MAX_TEXT_LENGTH:
        raise WildDieError(
            f"{named} comes to too many terms. Write like dice as one, as in 3d6.",
            field="check",
        )
    return check, code


def _sides(takes: Checks, check: Check, title: str) -> int:
    """Return the sides that all the dice of a check have."""
    sides = check.terms[0].sides if check.terms else takes.sides[0]
    for term in check.terms:
        if not takes.most:
            wanted = "its own dice. A check is only a modifier, such as +2"
            raise OtherDice(f"{shown(term.text)} is not needed: {title} throws {wanted}.")
        if not (term.is_plain and term.sides == sides and sides in takes.sides):
            what = "another kind of die" if term.is_plain else "more than a plain throw"
            *others, last = (f"d{each}s" for each in takes.sides)
            kinds = f"{', '.join(others)} or {last}, unmixed" if others else last
            raise OtherDice(
                f"{shown(term.text)} is {what}. {title} takes {kinds}, as in {usual(takes)}."
            )
    return sides


def _refuse_wrong_size(takes: Checks, check: Check, named: str, title: str) -> None:
    def dice(count: int) -> str:
        return f"{count}D" if in_die_codes(takes) else f"{count} {'die' if count == 1 else 'dice'}"

    if check.dice < takes.fewest:
        why = ", so there is nothing to roll" if takes.fewest == 1 else f", the least in {title}"
        raise WildDieError(
            f"{named} comes to less than {dice(takes.fewest)}{why}. Give dice, as in "
            f"{usual(takes)}.",
            field="check",
        )
    if check.dice > takes.most:
        problem = f"{named} comes to too many dice: the limit is {dice(takes.most)}"
        if takes.most < MAX_DICE:
            raise OtherDice(f"{problem} in {title}.")
        raise WildDieError(f"{problem}.", field="check")
