"""Every way that a roll can go, with whole-number weights over one denominator."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from wilddie_widget.errors import WildDieError

from .listing import Listing
from .moves import Ending
from .trail import NO_TRAIL, Topic, Trail


class Path(NamedTuple):
    """Rolls that end alike, with the weight of each total.

    In a detailed spread they also went the same way, which `trail` tells, against one `difficulty`.
    That `is_doubtful` if it stands for all the other side's totals that are too rare to list.
    """

    ending: Ending
    totals: Mapping[int, int]
    difficulty: int | None = None
    trail: Trail = NO_TRAIL
    is_doubtful: bool = False

    @property
    def mass(self) -> int:
        return sum(self.totals.values())

    def narrowed(self, topic: Topic, answers: Collection[object]) -> "Path":
        """Return the rolls that gave some of this path's answers, which are all as likely."""
        before = len(self.trail.answers[topic])
        if len(answers) == before:
            return self
        totals = {total: weight // before * len(answers) for total, weight in self.totals.items()}
        return self._replace(totals=totals, trail=self.trail.with_answers(topic, answers))


class Spread(NamedTuple):
    """Some paths. There is a `listing` if their totals go on for ever.

    No chance is further than `error` from the truth.
    """

    paths: list[Path]
    listing: Listing | None
    error: Fraction = Fraction(0)

    @property
    def is_exact(self) -> bool:
        return not self.error

    @property
    def mass(self) -> int:
        return sum(path.mass for path in self.paths)

    @property
    def has_small_tails(self) -> bool:
        """A condition may single out any ending, however rare, so each needs a small tail."""
        return self.listing is None or all(self.listing.suffices(p.totals) for p in self.paths)

    def merged(self) -> "Spread":
        """Return it without detail: one path for each ending, and for no particular difficulty."""
        return self._replace(paths=by_ending(self.paths))


def by_ending(paths: Iterable[Path]) -> list[Path]:
    weights: defaultdict[tuple[Ending, bool], Counter[int]] = defaultdict(Counter)
    for path in paths:
        weights[path.ending, path.is_doubtful].update(path.totals)
    return [Path(end, totals, is_doubtful=doubt) for (end, doubt), totals in weights.items()]


def by_total(paths: Iterable[Path]) -> dict[int, int]:
    weights: Counter[int] = Counter()
    for path in paths:
        weights.update(path.totals)
    return dict(sorted(weights.items()))


class Origin:
    """Where a spread came from, which can work it out again with more to say.

    This one cannot. It stands in for one that holds a function which no pickle takes.
    """

    def __init__(self, spread: Spread) -> None:
        self.spread = spread

    def again(self, reach: int | None = None, *, detailed: bool = False) -> Spread:
        """Return the spread with totals told apart well past `reach`, or with trails, or both."""
        found = self._anew(reach, detailed=detailed)
        lumped_from = min(first_lumped(found), first_lumped(self.spread))
        before, now = _shares(self.spread, lumped_from), _shares(found, lumped_from)
        slack = 1e-9 + self.spread.error + found.error
        if any(abs(before[each] - now[each]) > slack for each in {*before, *now}):
            raise changed_function()
        return found

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:  # noqa: ARG002
        raise WildDieError(
            "These odds were copied without a function that they rest on, so they cannot tell "
            "this. Ask for the odds again."
        )


def changed_function() -> WildDieError:
    return WildDieError(
        "A function behind these odds gives other answers than it did, perhaps since it reads a "
        "variable that has changed. Bind that, as in lambda total, k=k: total >= k, and ask for "
        "the odds again."
    )


def _shares(spread: Spread, lumped_from: float) -> defaultdict[tuple[Ending, float], float]:
    whole, shares = spread.mass, defaultdict[tuple[Ending, float], float](float)
    for path in by_ending(spread.paths):
        for total, weight in path.totals.items():
            shares[path.ending, min(total, lumped_from)] += weight / whole
    return shares


def inexact_notes(spread: Spread) -> list[str]:
    words = f"≈ Dice explode without end here, so a chance is {error_words(spread.error)}."
    return [] if spread.is_exact else [words]


def error_words(error: Fraction) -> str:
    """Return "within 1e-12 of the truth", or with the power of ten that a larger error needs."""
    digits = next(n for n in range(12, -1, -1) if error * 10**n <= 1 or not n)
    return f"within 1e-{digits} of the truth"


def first_lumped(spread: Spread) -> float:
    """Return the first total that stands for higher ones too, or else infinity."""
    return spread.listing.lumped_from if spread.listing else math.inf
