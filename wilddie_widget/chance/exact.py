"""Exact odds: every path of a rule, with its exact weight."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.variants.registry import resolve_variant

from .budget import FULL_BUDGET, Budget
from .distribution import Odds
from .policy import Chooser, Policy
from .tally import Tally, TooShallow
from .tree import Ending, Node, Situation
from .walk import Shortcut, Walk, no_shortcut
from .weights import Weights

LARGEST_TAIL = Fraction(1, 10**12)
_LISTING_DEPTH = 24  # explosions; enough for the largest tail unless many dice explode

_Summary = TypeVar("_Summary")
_End = tuple[_Summary, Tally, Sequence[int]]


def odds(
    variant: str | Variant,
    check: str | int,
    difficulty: int | str | None = None,
    *,
    policy: Policy = None,
    **declarations: object,
) -> Odds:
    """Return the exact odds of a roll, with a full deck and every spend open.

    `policy` is a list of choices to take whenever they are offered, or a function of the roll so
    far that returns a choice or None. Without one, every question takes its default.
    """
    call = make_call(resolve_variant(variant), check, difficulty, declarations)
    return odds_of(call, policy=policy)


def odds_of(
    call: Call,
    *,
    purse: Purse = None,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
    budget: float = FULL_BUDGET,
) -> Odds:
    """Return the exact odds of a call, or raise `TooMuchWork` past the budget."""
    difficulty = call.difficulty or 0
    walks = _deeper_walks(
        call, [difficulty], purse, drawn, policy, budget, _LISTING_DEPTH, no_shortcut
    )
    for ends in walks:
        denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
        weights: defaultdict[Ending, Counter[int]] = defaultdict(Counter)
        for ending, tally, _ in ends:
            scale = denominator // tally.denominator
            weights[ending].update({total: weight * scale for total, weight in tally.entries()})
        end = _end_of_listing(ends, weights, denominator, difficulty)
        if (found := Odds(call, weights, end)).tail < LARGEST_TAIL:
            break
    return found


def chances_of(
    call: Call,
    difficulties: Sequence[int],
    *,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
    budget: float = FULL_BUDGET,
) -> dict[int, Fraction]:
    """Return a call's exact chance of success at each of several difficulties, in one walk."""
    wins = dict.fromkeys(difficulties, 0)
    judged = call if call.goal is not None else call._replace(difficulty=0)
    # Only a function of the total could care about totals past the highest difficulty.
    depth = _LISTING_DEPTH if callable(policy) else 1
    ends = next(
        _deeper_walks(judged, list(wins), None, drawn, policy, budget, depth, _wins_at_once)
    )
    denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
    for end, tally, shared in ends:
        if isinstance(end, Ending) and not end.success:
            continue
        masses = [tally.mass] * len(shared) if isinstance(end, Ending) else end
        scale = denominator // tally.denominator
        for difficulty, mass in zip(shared, masses, strict=True):
            wins[difficulty] += mass * scale
    return {difficulty: Fraction(weight, denominator) for difficulty, weight in wins.items()}


def _wins_at_once(node: Node, rolls: Tally, difficulties: Sequence[int]) -> list[int] | None:
    """Return the mass that succeeds at each difficulty, if one last question settles that."""
    if (verdict := node.verdict()) is None:
        return None
    reaching = rolls.masses_reaching([difficulty + verdict.margin for difficulty in difficulties])
    if not verdict.below.success:
        return reaching if verdict.reached.success else [0] * len(reaching)
    whole = rolls.mass
    return [whole if verdict.reached.success else whole - mass for mass in reaching]


def _deeper_walks(
    call: Call,
    difficulties: list[int],
    purse: Purse,
    drawn: Drawn,
    policy: Policy,
    units: float,
    depth: int,
    shortcut: Shortcut[Tally, _Summary],
) -> Iterator[list[_End[Ending | _Summary]]]:
    """Yield the ends of every path, again and again, with explosions listed further each time."""
    chooser, budget = Chooser(policy, call), Budget(units)
    root = Node(Situation(call, purse, drawn.drawable(deck_of(call.variant)), chooser.takes))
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


def _end_of_listing(
    ends: list[_End[Ending]], weights: dict[Ending, Counter[int]], denominator: int, difficulty: int
) -> int | None:
    """Return the first total to leave in the tail, or None if no die explodes."""
    if not (lumped_from := [tally.end for _, tally, _ in ends if tally.beyond]):
        return None
    totals: Counter[int] = Counter()
    for by_total in weights.values():
        totals.update(by_total)
    end = min(lumped_from)
    tail = sum(weight for total, weight in totals.items() if total >= end)
    keep_below = max([difficulty + 1, *(tally.end for _, tally, _ in ends if not tally.beyond)])
    allowed = math.ceil(LARGEST_TAIL * denominator)
    while end > keep_below and tail + totals[end - 1] < allowed:
        end -= 1
        tail += totals[end]
    return end
