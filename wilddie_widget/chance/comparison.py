"""The chance of success across variants, checks and difficulties."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_COMBINATIONS
from wilddie_widget.progress import progress
from wilddie_widget.results import Row, Rows
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call, opposed, settings_text
from wilddie_widget.rules.difficulties import Opposition, read_difficulty
from wilddie_widget.variants.registry import resolve_variant

from .budget import FULL_BUDGET, TooMuchWork
from .charts import with_settings
from .comparison_rows import MOST_LINES, Comparison, Shape, shape_key
from .distribution import Odds, as_difficulty, figures_of
from .exact import odds_of, success_by_difficulty, success_of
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

_Difficulty = int | Opposition | None


@needs_a_variant
def compare(
    variants: str | Variant | Iterable[str | Variant],
    checks: str | int | Iterable[str | int],
    difficulties: int | str | Odds | Iterable[int | str | Odds | None] | None = None,
    *,
    policy: Policy = None,
    **declarations: object,
) -> Rows:
    """Return the exact chance of success, as a float, for every combination.

    Single values do for lists. `policy` and the declarations are those of `odds`. The budget of
    work is for each check, and there is none for them all together. If a difficulty is the other
    side's `Odds`, the rows also have `against`, which names it. With no difficulty, the rows draw
    the distributions of their totals.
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
    walks: list[tuple[Call, list[_Difficulty]]] = []
    lists[2] = [*map(as_difficulty, lists[2])]
    for variant in map(resolve_variant, lists[0]):
        numbers = [_read(variant, difficulty) for difficulty in lists[2]]
        starts = range(0, len(numbers), _DIFFICULTIES_A_WALK)
        parts = [numbers[start : start + _DIFFICULTIES_A_WALK] for start in starts]
        calls = [make_call(variant, check, None, declarations) for check in lists[1]]
        walks += product(calls, parts)

    oppositions = [each for each in lists[2] if isinstance(each, Opposition)]
    rows = Comparison(columns=_COLUMNS | ({"against": str} if oppositions else {}))
    with progress(combinations, "Comparing") as advance:
        for call, some in walks:
            rows += (
                {name: row[name] for name in rows.columns} for row in _rows(call, some, policy)
            )
            advance(len(some))
    rows.is_exact = not any(each.unlisted for each in oppositions)
    rows.are_goals = all(call.goal is not None for call, _ in walks)
    terms = [with_settings("Chances of success", declarations), policy_words(policy)]
    rows.title = " ".join(filter(None, terms)) if declarations or policy else ""
    if any(row["p_success"] is None for row in rows):
        rows.notes = ("A roll that is not judged has no chance of success. Give difficulties.",)
    if not rows.is_exact:
        rows.notes += ("≈ Against dice that explode, a chance is within 1e-12 of the truth.",)
    # Many rolls that judge themselves are a question about success, which needs no more.
    if lists[2] == [None] and (len(rows) <= MOST_LINES or rows.notes):
        rows._shapes = _shapes(zip(rows[:MOST_LINES], walks, strict=False), policy)
    return rows


def _shapes(
    listed: Iterable[tuple[Row, tuple[Call, object]]], policy: Policy
) -> dict[tuple[str, str], Shape]:
    """Work out the distributions to draw, leaving out any that would keep the rows waiting."""
    shapes = {}
    for row, (call, _) in listed:
        with suppress(TooMuchWork):
            figures = figures_of(odds_of(call, policy=policy, budget=FULL_BUDGET / MOST_LINES))
            shares = {total: weight / figures.whole for total, weight in figures.listed.items()}
            shapes[shape_key(row)] = Shape(shares, figures.mean, figures.variance)
    return shapes


def _read(variant: Variant, difficulty: object) -> _Difficulty:
    if isinstance(difficulty, Opposition):
        read_difficulty(variant, 0)  # A rule with a goal refuses any.
        return difficulty
    return read_difficulty(variant, difficulty)


def _rows(call: Call, difficulties: list[_Difficulty], policy: Policy) -> Iterator[Row]:
    numbers = [each for each in difficulties if not isinstance(each, Opposition)]
    chances = success_by_difficulty(call, numbers, policy)
    options = settings_text(call.variant.options())
    row = {"variant": call.variant.name, "variant_options": options, "check": call.check}
    for each in difficulties:
        if isinstance(each, Opposition):
            chance = float(success_of(opposed(call, each), policy=policy))
            yield {**row, "difficulty": None, "p_success": chance, "against": each.title}
        else:
            yield {**row, "difficulty": each, "p_success": chances.get(each), "against": ""}


def _as_list(value: object) -> list[object]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(islice(value, MAX_COMBINATIONS + 1))
