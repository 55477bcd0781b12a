"""Telling an export's further kinds of points from the columns that someone has added to it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.columns import filled_columns
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.points import POINTS, fault_of_kind
from wilddie_widget.rules.variant import points_used

Variants = Mapping[str, type[Variant]]


def possible_kinds(names: Iterable[Any]) -> list[str]:
    """Give those of some column names that one campaign could have as further kinds."""
    kinds = list(POINTS)
    for name in names:
        if not fault_of_kind(name, kinds):
            kinds.append(name)
    return kinds[len(POINTS) :]


def is_of_a_rule(name: str, rows: Iterable[Row], variants: Variants) -> bool:
    """Tell whether a rule that made some of these rolls has points of this name."""
    played = {row["variant"] for row in rows} & variants.keys()
    return any(name in points_used(variants[each]) for each in played)


def holds_points(name: str, rows: Sequence[Row], variants: Variants) -> bool:
    """Tell whether a column is of a rule's points, or else reads just as points would.

    Those are whole numbers, and 0 in the rolls of every rule that is known not to use them.
    """
    if not rows or is_of_a_rule(name, rows, variants):
        return True
    with suppress(TypeError, WildDieError):  # a list, or text
        cells = {(row["variant"], row.get(name), type(row.get(name))) for row in rows}
        counts = [(rule, count_in(name, value)) for rule, value, _ in cells]
        return any(count is not None for _, count in counts) and all(
            rule and rule not in variants for rule, count in counts if count
        )
    return False


def count_in(name: str, value: object) -> int | None:
    """Read one value of a column of points. None is an empty cell."""
    return filled_columns({name: value}, {name: int}).get(name)
