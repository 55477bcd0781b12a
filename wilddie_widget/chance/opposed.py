"""Odds against another roll: those at each of its totals, in proportion to that total's chance."""

from collections.abc import Mapping
from fractions import Fraction

from wilddie_widget.rules.call import Call
from wilddie_widget.rules.difficulties import Opposition


def difficulties_of(call: Call) -> Mapping[int, int]:
    """Return the weight of each difficulty. Totals that are not listed count as the next one."""
    if not (opposition := call.opposition):
        return {call.difficulty or 0: 1}
    if not opposition.unlisted:
        return opposition.weights
    return {**opposition.weights, _first_unlisted(opposition): opposition.unlisted}


def averaged(chances: Mapping[int, Fraction], weights: Mapping[int, int]) -> Fraction:
    """Return the chance against a roll, given that against each of its totals."""
    mass = sum(chances[total] * weight for total, weight in weights.items())
    return Fraction(mass, sum(weights.values()))


def doubtful_difficulty(call: Call) -> int | None:
    """Return the difficulty that stands for totals which are not listed, if there are any."""
    opposition = call.opposition
    return _first_unlisted(opposition) if opposition and opposition.unlisted else None


def doubt_of(call: Call) -> Fraction:
    """Return the chance of that difficulty."""
    unlisted = call.opposition.unlisted if call.opposition else 0
    return Fraction(unlisted, sum(difficulties_of(call).values()))


def has_exact_odds(call: Call) -> bool:
    return doubtful_difficulty(call) is None


def _first_unlisted(opposition: Opposition) -> int:
    return max(opposition.weights) + 1
