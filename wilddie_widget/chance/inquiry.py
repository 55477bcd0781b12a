"""The spread of one call, from walking its rule's tree."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from wilddie_widget.rules.call import Call

from .budget import Budget, TooMuchWork
from .listing import Listing
from .opposed import difficulties_of, doubt_of, doubtful_difficulty
from .passes import LISTING_DEPTH, End, deeper_walks
from .policy import Chooser, Policy
from .probe import Probe, Situation
from .spread import Origin, Path, Spread, by_total, first_lumped
from .trail import NO_TRAIL, trail_to
from .tree import Node
from .walk import no_shortcut
from .wild_probe import WildProbe

_WORK_PER_TOTAL = 0.7
_WORK_PER_ANSWER = 10


class Inquiry(Origin):
    """A call in its situation. Each time that it is worked out, it has the whole `budget`."""

    def __init__(self, situation: Situation, policy: Policy, budget: float) -> None:
        self._situation = situation
        self._policy = policy
        self._budget = budget
        self._detailed: Spread | None = None
        super().__init__(self._walk(None, detailed=False))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_detailed": None}

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:
        if reach is not None or not detailed:
            return self._walk(reach, detailed=detailed)
        self._detailed = self._detailed or self._walk(None, detailed=True)
        return self._detailed

    def _walk(self, reach: int | None, *, detailed: bool) -> Spread:
        call, budget = self._situation.call, Budget(self._budget)
        chooser, difficulties = Chooser(self._policy, call), [*difficulties_of(call)]
        root = Node(self._situation, probe=WildProbe if detailed else Probe)
        if call.opposition:
            _charge_for_each(root, difficulties, chooser, budget)
        walks = deeper_walks(root, difficulties, chooser, budget, LISTING_DEPTH, no_shortcut, reach)
        found: Spread | None = None
        while True:
            try:
                ends = next(walks)
            except TooMuchWork:
                # The roll's own odds stand. Only a rare condition is left with a larger tail.
                if found and found.listing and found.listing.suffices(by_total(found.paths)):
                    return found
                raise
            paths = _paths(call, ends, root if detailed else None, budget)
            listing = _listing(ends, 0 if call.opposition else call.difficulty or 0)
            whole = Spread(paths, listing, doubt_of(call))
            plain = whole.merged()
            found = whole if detailed else plain
            if reach is not None and first_lumped(plain) <= reach:
                found = None  # the rule took much from the total after its dice exploded
            elif plain.has_small_tails:
                return found


def _charge_for_each(root: Node, difficulties: list[int], chooser: Chooser, budget: Budget) -> None:
    """Refuse at once if what one walk lists is too much to list for every difficulty."""
    ends = next(deeper_walks(root, [max(difficulties)], chooser, budget, 1, no_shortcut))
    listed = sum(len(tally.weights) for _, tally, _ in ends)
    budget.paths_alike = 1
    budget.spend(listed * len(difficulties) * _WORK_PER_TOTAL)


def _paths(
    call: Call, ends: list[End[Node]], trails_from: Node | None, budget: Budget
) -> list[Path]:
    weights, doubtful = difficulties_of(call), doubtful_difficulty(call)
    denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
    budget.paths_alike = 1
    if trails_from:
        budget.spend(sum(len(node.answers) for node, _, _ in ends) * _WORK_PER_ANSWER)
    paths = []
    for node, tally, shared in ends:
        trail = trail_to(node, trails_from) if trails_from else NO_TRAIL
        shares = {each: weights[each] for each in shared}
        for difficulty, share in _shares(shares, doubtful, apart=bool(trails_from)):
            scale = denominator // tally.denominator * share
            totals = {total: weight * scale for total, weight in tally.entries()}
            paths.append(Path(node.ending, totals, difficulty, trail, difficulty == doubtful))
    return paths


def _shares(
    weights: Mapping[int, int], doubtful: int | None, *, apart: bool
) -> Iterator[tuple[int, int]]:
    """Yield each difficulty and its weight. Unless kept `apart`, one stands for all sure ones."""
    sure = {each: weight for each, weight in weights.items() if each != doubtful}
    yield from (entry for entry in weights.items() if apart or entry[0] == doubtful)
    if sure and not apart:
        yield min(sure), sum(sure.values())


def _listing(ends: list[End[Node]], difficulty: int) -> Listing | None:
    """Return how far totals can be listed, or None if no die explodes."""
    if not (lumped_from := [tally.end for _, tally, _ in ends if tally.beyond]):
        return None
    finite = [tally.end for _, tally, _ in ends if not tally.beyond]
    return Listing(min(lumped_from), max([difficulty + 1, *finite]))
