"""The difficulties worth asking about: a rule's named ones, or else those that its totals reach."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from wilddie_widget.chance import TooMuchWork, odds_of
from wilddie_widget.chance.charts import round_step, visible_totals
from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.difficulties import highest_difficulty
from wilddie_widget.rules.playing import play
from wilddie_widget.rules.sources import SeededSource

from .allowance import ROLL_TAB_BUDGET

_SAMPLE_ROLLS = 40
_MOST_COLUMNS = 10
_RARE = 0.1  # of the likeliest total's chance


def slider_range(call: Call) -> range:
    """Return the difficulties from one that is all but sure to one that is all but out of reach."""
    if rungs := call.variant.ladder.values():
        return range(1, max(rungs) + abs(min(rungs)) + 1)
    return _between(visible_totals(_shares(call)), call)


def table_columns(calls: Sequence[Call]) -> list[int]:
    """Return a few round difficulties that span the common totals of a sweep's calls."""
    if ladder := calls[0].variant.ladder:
        return [*ladder.values()]
    common: list[int] = []
    for shares in map(_shares, (calls[0], calls[-1])):
        common += visible_totals(shares, _RARE)
    span = _between(common, calls[0])
    step = round_step(len(span), _MOST_COLUMNS)
    return [each for each in span if each % step == 0]


def _between(totals: Sequence[int], call: Call) -> range:
    limit = highest_difficulty(call.variant)
    low, high = (max(-limit, min(end, limit)) for end in (min(totals), max(totals)))
    return range(low, high + 1)


def _shares(call: Call) -> Mapping[int, float]:
    """Return how common each total is. No figure rests on this, so a slow call is only sampled."""
    unjudged = call._replace(difficulty=None)
    with suppress(WildDieError):  # the view itself says why a rule refuses
        try:
            totals = odds_of(unjudged, budget=ROLL_TAB_BUDGET).totals
        except TooMuchWork:
            return Counter(play(unjudged, SeededSource(0, n)).total for n in range(_SAMPLE_ROLLS))
        return {total: float(chance) for total, chance in totals.items()}
    return {0: 1}
