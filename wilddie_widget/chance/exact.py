"""Exact odds: every path of a rule, with its exact weight."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction

from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.points import Purse
from wilddie_widget.variants.registry import glossary_of, resolve_variant

from .budget import FULL_BUDGET, Budget
from .charts import describe
from .distribution import Odds, as_difficulty
from .forgotten_variant import needs_a_variant
from .inquiry import Inquiry
from .opposed import averaged, difficulties_of
from .passes import LISTING_DEPTH, deeper_walks
from .policy import Chooser, Policy
from .probe import Situation
from .subject import Subject
from .tally import Tally
from .tree import Node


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
    chooser = Chooser(policy, call)
    situation = Situation.of(call, chooser.takes, drawn, purse, tracked)
    inquiry = Inquiry(situation, policy if callable(policy) else chooser.takes, budget)
    subject = Subject(
        describe(call, chooser, drawn),
        difficulty=None if call.opposition else call.difficulty,
        glossary=glossary_of(call.variant),
        call=None if call.opposition or chooser.words else call,
        is_opposed=bool(call.opposition),
    )
    return Odds(subject, inquiry)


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
    depth = LISTING_DEPTH if callable(policy) else 1
    chooser, distinct = Chooser(policy, call), list(dict.fromkeys(difficulties))
    root = Node(Situation.of(call, chooser.takes, drawn))
    ends = next(deeper_walks(root, distinct, chooser, budget, depth, _wins_at_once))
    denominator = math.lcm(*(tally.denominator for _, tally, _ in ends))
    wins: defaultdict[int, int] = defaultdict(int)
    for end, tally, shared in ends:
        if not isinstance(end, Node):
            masses = end
        elif end.ending.success is None:
            continue
        else:
            masses = [tally.mass if end.ending.success else 0] * len(shared)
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
