"""The statistics themselves, which know nothing of games."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import NormalDist

ALPHA = 0.05
POWER = 0.8

_NORMAL_QUANTILES = [NormalDist().inv_cdf((n + 0.5) / 200) for n in range(200)]


def holm(p_values: Sequence[float]) -> list[float]:
    """Raise p-values so that the chance of any false alarm among them all is at most `ALPHA`."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for passed, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - passed) * p_values[place])
        adjusted[place] = min(highest, 1.0)
    return adjusted


def normal_p_value(z: float) -> float:
    """Return the chance that a standard normal falls at least as far from 0, on either side."""
    return math.erfc(abs(z) / math.sqrt(2))


def normal_band(tests: int) -> float:
    """Return how far from 0 chance keeps all of so many z-scores, 95% of the time."""
    return -NormalDist().inv_cdf(ALPHA / 2 / max(tests, 1))


def chi_square_test(counts: Mapping[int, int], sides: int) -> tuple[float, float]:
    """Return Pearson's statistic and its p-value for equally likely faces, seen or unseen."""
    from scipy.special import chdtrc

    throws = sum(counts.values())
    # In whole numbers to the last step, so that nothing cancels however many throws there are.
    statistic = (sides * sum(count**2 for count in counts.values()) - throws**2) / throws
    return statistic, float(chdtrc(sides - 1, statistic))


@lru_cache(maxsize=1024)
def detectable_bias(throws: int, sides: int, tests: int) -> float:
    """Return the excess of one face that the chi-square test finds four times in five.

    0.25 is a face that falls a quarter more often than it should, at the even cost of the others.
    """
    from scipy.special import chdtri

    critical = float(chdtri(sides - 1, ALPHA / max(tests, 1)))
    missed, found = 1e-6, sides - 1.0
    while found > missed * 1.0001:
        middle = math.sqrt(missed * found)
        if _power(middle, throws, sides, critical) < POWER:
            missed = middle
        else:
            found = middle
    return found


def face_band(throws: int, sides: int) -> tuple[int, int]:
    """Return the counts between which every face of a fair die stays, 95% of the time."""
    return count_band({1 / sides: throws}, ALPHA / sides)


def count_band(trials: Mapping[float, int], alpha: float = ALPHA) -> tuple[int, int]:
    """Return the counts of hits that chance falls outside at most `alpha` of the time.

    `trials` maps a chance of a hit to the number of independent trials that had it.
    """
    import numpy as np

    first, weights = 0, np.ones(1)
    for chance, n in trials.items():
        if not 0 < chance < 1:
            first += n * round(chance)
            continue
        # Counts further from the mean than this have no weight that a float can add to 1.
        reach = 9 * math.sqrt(n * chance * (1 - chance)) + 25
        hits = np.arange(max(0, int(n * chance - reach)), min(n, int(n * chance + reach)) + 1)
        ratios = (n - hits[:-1]) / hits[1:] * (chance / (1 - chance))
        logs = np.append(0, np.log(ratios).cumsum())
        weights = np.convolve(weights, np.exp(logs - logs.max()))
        weights /= weights.sum()
        kept = np.flatnonzero(weights > 1e-16)
        first, weights = first + int(hits[0] + kept[0]), weights[kept[0] : kept[-1] + 1]
    low, high = np.searchsorted(weights.cumsum(), [alpha / 2, 1 - alpha / 2])
    return first + int(low), first + int(high)


def _power(excess: float, throws: int, sides: int, critical: float) -> float:
    """Return the chance that chi-square passes `critical` when one face has this excess.

    The statistic is a term for that face's count, plus a scaled chi-square among the other faces.
    The usual noncentral formula ignores how much more that count varies, and flatters small logs.
    """
    import numpy as np
    from scipy.special import chdtrc

    share = (1 + excess) / sides
    counts = throws * share + np.array(_NORMAL_QUANTILES) * math.sqrt(throws * share * (1 - share))
    own_term = (counts * sides - throws) ** 2 / (throws * (sides - 1))
    if sides == 2:
        return float(np.mean(own_term > critical))
    scale = np.maximum(throws - counts, 1e-9) * sides / (throws * (sides - 1))
    return float(np.mean(chdtrc(sides - 2, np.maximum(critical - own_term, 0) / scale)))
