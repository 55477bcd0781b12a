"""The checks that the form offers in a list."""

from wilddie_widget.rules import Variant
from wilddie_widget.rules.checks import parse_check
from wilddie_widget.rules.takes import code_for, usual
from wilddie_widget.rules.variant import checks_of

_LARGEST_EVERYDAY_POOL = 12
_EVERYDAY_MODIFIERS = range(-2, 7)
_EVERYDAY_NOTATION = (
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "d4+d8"),
    *("2d20kh1", "2d20kl1", "4d6dl1", "3d6!", "8d10>=7"),
)


def everyday_checks(variant: Variant) -> list[str]:
    """Return checks to pick from, the least first."""
    if variant.uses_goal:
        return [str(goal) for goal in range(1, 21)]
    takes = checks_of(variant)
    if not takes.most:
        return [
            code_for(takes, 0, 0, pips) for pips in _EVERYDAY_MODIFIERS if takes.pips or not pips
        ]
    if not takes.sides:
        sizes = range(takes.fewest, takes.most + 1)
        listed = [check for check in _EVERYDAY_NOTATION if parse_check(check).dice in sizes]
        return listed or [usual(takes)]
    if takes.notation or len(takes.sides) > 1:
        return [code_for(takes, max(takes.fewest, 1), sides, 0) for sides in takes.sides]
    largest = min(takes.most, max(takes.fewest, _LARGEST_EVERYDAY_POOL))
    return [code_for(takes, dice, takes.sides[0], 0) for dice in range(takes.fewest, largest + 1)]
