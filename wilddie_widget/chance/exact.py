"""Exact odds: every path of a rule, with its exact weight."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.points import Purse
from wilddie_widget.variants.registry import resolve_variant

from .budget import FULL_BUDGET, Budget, TooMuchWork
from .charts import describe
from .distribution import Odds, as_difficulty
from .forgotten_variant import needs_a_variant
from .listing import LARGEST_TAIL, Listing
from .moves import Ending
from .opposed import EndingWeights, averaged, difficulties_of, doubtful_difficulty, with_doubt
from .policy import Chooser, Policy
from .probe import Situation
from .tally import Tally, TooShallow
from .tree import Node
from .walk import Shortcut, Walk, no_shortcut
from .weights import Weights

_LISTING_DEPTH = 24  # explosions; enough for the largest tail unless many dice explode
_WORK_PER_TOTAL = 0.7

_Summary = TypeVar("_Summary")
_End = tuple[_Summary, Tally, Sequence[int]]


@needs_a_variant
def odds(
    variant: str | Variant,
    check: str | int,
    difficulty: int | str | Odds | None = None,
    *,
    policy: Policy = None,
    **declarations: object,
) -> Odds:
    """Return the exact odds of a roll, with a full deck and every spend open.

    `difficulty` may be the other side's `Odds`, whose total the roll then has to meet.

    `policy` is a list of choices to take whenever they are offered, or a function of the roll so
    far that returns a choice or None. Without one, every question takes its default.
    """
    call = make_call(resolve_variant(variant), check, as_difficulty(difficulty), declarations)
    return odds_of(call, policy=policy)


def odds_of(
    call: Call,
    *,
    purse: Purse = None,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
    budget: float = FULL_BUDGET,
    tracked: Sequence[str] = (),
) -> Odds:
    """Return the exact odds of a call, or raise `TooMuchWork` past the budget.

    They have a column for each kind of points of the rule, and for each that is `tracked`.
    """
    chooser, work, difficulties = Chooser(policy, call), Budget(budget), difficulties_of(call)
    title, doubtful = describe(call, chooser, drawn), doubtful_difficulty(call)
    root = Node(Situation.of(call, chooser.takes, drawn, purse, tracked))
    if call.opposition:
        _charge_for_each(root, [*difficulties], chooser, work)
    walks = _deeper_walks(root, [*difficulties], chooser, work, _LISTING_DEPTH, no_shortcut)
    found = None
    while True:
        try:
            ends = next(walks)
        except TooMuchWork:
            # The roll's own odds stand. Only a rare condition is left with a larger tail.
            if found is not None and found.tail < LARGEST_TAIL:
                return found
            raise
        difficulty = None if call.opposition else call.difficulty
        weights = _weights(ends, {n: w for n, w in difficulties.items() if n != doubtful})
        listing = _listing(ends, difficulty or 0)
        # `given` may single out any ending, however rare, so each needs a small tail of its own.
        is_enough = listing is None or all(map(listing.suffices, weights.values()))
        if doubtful is not None:
            unsure = _weights(ends, {doubtful: difficulties[doubtful]})
            weights, listing = with_doubt(weights, unsure, listing)
        found = Odds(title, difficulty, weights, listing, is_exact=doubtful is None)
        if is_enough:
            return found


def success_of(
    call: Call, *, drawn: Drawn = NONE_DRAWN, policy: Policy = None, budget: float = FULL_BUDGET
) -> Fraction:
    """Return the chance of success of a call that is judged, far sooner than all its odds."""
    weights = difficulties_of(call)
    return averaged(
        chances_of(call, [*weights], drawn=drawn, policy=policy, budget=budget), weights
    )


def chances_of(
    call: Call,
    difficulties: Sequence[int],
    *,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
    budget: float = FULL_BUDGET,
) -> dict[int, Fraction]:
    """Return a call's exact chance of success at each of several difficulties, in one walk."""
    judged = call if call.goal is not None else call._replace(difficulty=0)
    chances = _chances(judged, difficulties, drawn, policy, Budget(budget))
    return {difficulty: chances.get(difficulty, Fraction(0)) for difficulty in difficulties}


def success_by_difficulty(
    call: Call,
    difficulties: Collection[int | None],
    policy: Policy = None,
) -> dict[int | None, float]:
    """Return the `p_success` that `odds` gives at each difficulty, leaving out those with none.

    None is asked about too, since a rule may judge a roll by a goal or in some way of its own.
    """
    budget = Budget(FULL_BUDGET)
    found: dict[int | None, float] = {}
    if call.goal is None and (numbers := [each for each in difficulties if each is not None]):
        chances = _chances(call._replace(difficulty=0), numbers, NONE_DRAWN, policy, budget)
        found.update((number, float(chance)) for number, chance in chances.items())
    if None in difficulties:
        chances = _chances(call._replace(difficulty=None), [0], NONE_DRAWN, policy, budget)
        found.update((None, float(chance)) for chance in chances.values())
    return found


def _chances(
    call: Call, difficulties: Sequence[int], drawn: Drawn, policy: Policy, budget: Budget
) -> dict[int, Fraction]:
    """Return the chance of success at each difficulty at which the rule judges any roll."""
    # Only a function of the total could care about totals past the highest difficulty.
    depth = _LISTING_DEPTH if callable(policy) else 1
    chooser, distinct = Chooser(policy, call), list(dict.fromkeys(difficulties))
    root = Node(Situation.of(call, chooser.takes, drawn))
    ends = next(_deeper_walks(root, distinct, chooser, budget, depth, _wins_at_once))
    denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
    wins: defaultdict[int, int] = defaultdict(int)
    for end, tally, shared in ends:
        if not isinstance(end, Ending):
            masses = end
        elif end.success is None:
            continue
        else:
            masses = [tally.mass if end.success else 0] * len(shared)
        scale = denominator // tally.denominator
        for difficulty, mass in zip(shared, masses, strict=True):
            wins[difficulty] += mass * scale
    return {difficulty: Fraction(weight, denominator) for difficulty, weight in wins.items()}


def _wins_at_once(
    node: Node, rolls: Tally, _aside: Tally, difficulties: Sequence[int]
) -> list[int] | None:
    """Return the mass that succeeds at each difficulty, if one last question settles that."""
    verdict = node.verdict()
    if verdict is None or None in (verdict.below.success, verdict.reached.success):
        return None
    reaching = rolls.masses_reaching([difficulty + verdict.margin for difficulty in difficulties])
    if not verdict.below.success:
        return reaching if verdict.reached.success else [0] * len(reaching)
    whole = rolls.mass
    return [whole if verdict.reached.success else whole - mass for mass in reaching]


def _deeper_walks(
    root: Node,
    difficulties: list[int],
    chooser: Chooser,
    budget: Budget,
    depth: int,
    shortcut: Shortcut[Tally, _Summary],
) -> Iterator[list[_End[Ending | _Summary]]]:
    """Yield the ends of every path, again and again, with explosions listed further each time."""
    horizon, length = max(difficulties) + 1, 0
    while True:
        weights = Weights(horizon, depth, length, budget)
        walk = Walk(weights, chooser, budget)
        try:
            ends = list(walk.ends(root, Tally(0, [1]), difficulties, shortcut))
        except TooShallow as shallow:
            length = (weights.shortest or 0) + shallow.missing + depth
        else:
            yield ends
            horizon = max(horizon, *(tally.end for _, tally, _ in ends))
            depth *= 2


def _charge_for_each(root: Node, difficulties: list[int], chooser: Chooser, budget: Budget) -> None:
    """Refuse at once if what one walk lists is too much to list for every difficulty."""
    ends = next(_deeper_walks(root, [max(difficulties)], chooser, budget, 1, no_shortcut))
    listed = sum(len(tally.weights) for _, tally, _ in ends)
    budget.paths_alike = 1
    budget.spend(listed * len(difficulties) * _WORK_PER_TOTAL)


def _weights(ends: list[_End[Ending]], difficulties: Mapping[int, int]) -> EndingWeights:
    """Return the weight of each total in each ending, over one denominator."""
    denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
    weights: defaultdict[Ending, Counter[int]] = defaultdict(Counter)
    for ending, tally, shared in ends:
        if share := sum(difficulties.get(each, 0) for each in shared):
            scale = denominator // tally.denominator * share
            weights[ending].update({total: weight * scale for total, weight in tally.entries()})
    return weights


def _listing(ends: list[_End[Ending]], difficulty: int) -> Listing | None:
    """Return how far totals can be listed, or None if no die explodes."""
    if not (lumped_from := [tally.end for _, tally, _ in ends if tally.beyond]):
        return None
    finite = [tally.end for _, tally, _ in ends if not tally.beyond]
    return Listing(min(lumped_from), max([difficulty + 1, *finite]))
