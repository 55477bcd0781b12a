"""The chance of success across variants, checks and difficulties."""

import math
from collections.abc import Iterable
from itertools import islice, product
from random import Random

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_COMBINATIONS
from wilddie_widget.progress import progress
from wilddie_widget.results import Row, Rows
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import (
    Call,
    make_call,
    read_difficulty,
    settings_text,
)
from wilddie_widget.variants.registry import resolve_variant

from .budget import FULL_BUDGET, Budget, TooMuchWork
from .charts import with_settings
from .comparison_rows import Comparison
from .exact import success_by_difficulty
from .policy import Policy, listed_choices, policy_words

_COLUMNS = {
    "variant": str,
    "variant_options": str,
    "check": str,
    "difficulty": int,
    "p_success": float,
}
# Each walk has its own budget of work, so it takes only so many difficulties.
_DIFFICULTIES_A_WALK = 100
_BUDGET = 12 * FULL_BUDGET  # for all the walks together
_WORK_PER_WALK = 1_000  # finding the rule's tree, which counts only when there are thousands

_Walk = tuple[Call, list[int | None]]


def compare(
    variants: str | Variant | Iterable[str | Variant],
    checks: str | int | Iterable[str | int],
    difficulties: int | str | Iterable[int | str | None] | None = None,
    *,
    policy: Policy = None,
    **declarations: object,
) -> Rows:
    """Return the exact chance of success, as a float, for every combination.

    Single values do for lists. `policy` and the declarations are those of `odds`. A comparison
    that would take over about two minutes is refused, usually after the first ten seconds.
    """
    lists = [_as_list(variants), _as_list(checks), _as_list(difficulties)]
    combinations = len(lists[0]) * len(lists[1]) * len(lists[2])
    if combinations > MAX_COMBINATIONS:
        raise WildDieError(
            f"compare takes at most {MAX_COMBINATIONS:,} combinations, and this is "
            f"{combinations:,} or more. Ask in parts."
        )
    if not callable(policy):
        policy = [str(choice) for choice in listed_choices(policy)]

    # Everything is checked before anything is worked out, so that a refusal comes at once.
    walks: list[_Walk] = []
    for variant in map(resolve_variant, lists[0]):
        numbers = [read_difficulty(variant, difficulty) for difficulty in lists[2]]
        starts = range(0, len(numbers), _DIFFICULTIES_A_WALK)
        parts = [numbers[start : start + _DIFFICULTIES_A_WALK] for start in starts]
        calls = [make_call(variant, check, None, declarations) for check in lists[1]]
        walks += product(calls, parts)

    rows = Comparison(_rows(walks, policy, combinations), _COLUMNS)
    terms = [with_settings("Chances of success", declarations), policy_words(policy)]
    rows.title = " ".join(filter(None, terms)) if declarations or policy else ""
    if any(row["p_success"] is None for row in rows):
        rows.notes = ("A roll that is not judged has no chance of success. Give difficulties.",)
    return rows


def _rows(walks: list[_Walk], policy: Policy, combinations: int) -> list[Row]:
    """Take every walk, or refuse once it is clear that together they would pass the budget."""
    found: dict[int, dict[int | None, float]] = {}
    spent, done = 0.0, 0
    # In a mixed order, the walks that are done tell what the rest will cost.
    order = Random(0).sample(range(len(walks)), len(walks))
    with progress(combinations, "Comparing") as advance:
        for place in order:
            if spent > FULL_BUDGET and (likely := spent * combinations / done) > _BUDGET:
                raise TooMuchWork(
                    f"These {combinations:,} combinations would take too long to work out "
                    f"exactly. Ask in {math.ceil(2 * likely / _BUDGET):,} parts or more."
                    + " A list as the policy is far quicker than a function."
                    * callable(policy)
                )
            (call, difficulties), budget = walks[place], Budget(FULL_BUDGET)
            found[place] = success_by_difficulty(call, difficulties, policy, budget)
            spent += _WORK_PER_WALK + budget.spent
            done += len(difficulties)
            advance(len(difficulties))
    return [
        {
            "variant": call.variant.name,
            "variant_options": options,
            "check": call.check,
            "difficulty": difficulty,
            "p_success": found[place].get(difficulty),
        }
        for place, (call, difficulties) in enumerate(walks)
        for options in [settings_text(call.variant.options())]
        for difficulty in difficulties
    ]


def _as_list(value: object) -> list[object]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(islice(value, MAX_COMBINATIONS + 1))
