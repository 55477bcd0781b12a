"""Odds against another roll: those at each of its totals, in proportion to that total's chance."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction

from wilddie_widget.rules.call import Call
from wilddie_widget.rules.difficulties import Opposition

from .listing import Listing
from .moves import Ending

EndingWeights = Mapping[Ending, Mapping[int, int]]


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


def has_exact_odds(call: Call) -> bool:
    return doubtful_difficulty(call) is None


def with_doubt(
    sure: EndingWeights, doubtful: EndingWeights, listing: Listing | None
) -> tuple[EndingWeights, Listing]:
    """Put the rolls whose difficulty is in doubt into the tail, so that it bounds the error."""
    if listing is None:
        end = 1 + max(max(totals) for each in (sure, doubtful) for totals in each.values())
        listing = Listing(end, end)
    weights = defaultdict(Counter, {ending: Counter(totals) for ending, totals in sure.items()})
    for ending, totals in doubtful.items():
        weights[ending][listing.lumped_from] += sum(totals.values())
    return weights, listing


def _first_unlisted(opposition: Opposition) -> int:
    return max(opposition.weights) + 1
