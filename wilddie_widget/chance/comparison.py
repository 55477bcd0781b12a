"""The chance of success across variants, checks and difficulties."""

from collections.abc import Iterable
from itertools import islice, product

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

from .charts import with_settings
from .comparison_rows import Comparison
from .exact import success_by_difficulty
from .forgotten_variant import needs_a_variant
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


@needs_a_variant
def compare(
    variants: str | Variant | Iterable[str | Variant],
    checks: str | int | Iterable[str | int],
    difficulties: int | str | Iterable[int | str | None] | None = None,
    *,
    policy: Policy = None,
    **declarations: object,
) -> Rows:
    """Return the exact chance of success, as a float, for every combination.

    Single values do for lists. `policy` and the declarations are those of `odds`. The budget of
    work is for each check, and there is none for them all together.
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
    walks: list[tuple[Call, list[int | None]]] = []
    for variant in map(resolve_variant, lists[0]):
        numbers = [read_difficulty(variant, difficulty) for difficulty in lists[2]]
        starts = range(0, len(numbers), _DIFFICULTIES_A_WALK)
        parts = [numbers[start : start + _DIFFICULTIES_A_WALK] for start in starts]
        calls = [make_call(variant, check, None, declarations) for check in lists[1]]
        walks += product(calls, parts)

    rows = Comparison(columns=_COLUMNS)
    with progress(combinations, "Comparing") as advance:
        for call, some in walks:
            rows += _rows(call, some, policy)
            advance(len(some))
    rows.are_goals = all(call.goal is not None for call, _ in walks)
    terms = [with_settings("Chances of success", declarations), policy_words(policy)]
    rows.title = " ".join(filter(None, terms)) if declarations or policy else ""
    if any(row["p_success"] is None for row in rows):
        rows.notes = ("A roll that is not judged has no chance of success. Give difficulties.",)
    return rows


def _rows(call: Call, difficulties: list[int | None], policy: Policy) -> list[Row]:
    chances = success_by_difficulty(call, difficulties, policy)
    options = settings_text(call.variant.options())
    return [
        {
            "variant": call.variant.name,
            "variant_options": options,
            "check": call.check,
            "difficulty": difficulty,
            "p_success": chances.get(difficulty),
        }
        for difficulty in difficulties
    ]


def _as_list(value: object) -> list[object]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(islice(value, MAX_COMBINATIONS + 1))
