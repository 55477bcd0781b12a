"""Every way that a roll can go, with whole-number weights over one denominator."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from wilddie_widget.errors import WildDieError

from .listing import Listing
from .moves import Ending
from .trail import NO_TRAIL, Topic, Trail


class Path(NamedTuple):
    """Rolls that end alike, with the weight of each total.

    In a detailed spread they also went the same way, which `trail` tells, against one `difficulty`.
    """

    ending: Ending
    totals: Mapping[int, int]
    difficulty: int | None = None
    trail: Trail = NO_TRAIL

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
    """Some paths. There is a `listing` if their totals go on for ever."""

    paths: list[Path]
    listing: Listing | None
    is_exact: bool = True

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
    weights: defaultdict[Ending, Counter[int]] = defaultdict(Counter)
    for path in paths:
        weights[path.ending].update(path.totals)
    return [Path(ending, totals) for ending, totals in weights.items()]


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
        before, now = _shares(self.spread), _shares(found)
        if any(abs(before[each] - now[each]) > 1e-9 for each in {*before, *now}):
            raise WildDieError(
                "A function behind these odds gives other answers than it did, perhaps since it "
                "reads a variable that has changed. Ask for the odds again."
            )
        return found

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:  # noqa: ARG002
        raise WildDieError(
            "These odds were copied without a function that they rest on, so they cannot tell "
            "this. Ask for the odds again."
        )


def _shares(spread: Spread) -> defaultdict[Ending, float]:
    masses = [path.mass for path in spread.paths]
    whole, shares = sum(masses), defaultdict[Ending, float](float)
    for path, mass in zip(spread.paths, masses, strict=True):
        shares[path.ending] += mass / whole
    return shares


def first_lumped(spread: Spread) -> float:
    """Return the first total that stands for higher ones too, or else infinity."""
    return spread.listing.lumped_from if spread.listing else math.inf
