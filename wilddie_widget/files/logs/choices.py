"""Telling from a row that something was chosen or spent once its dice had fallen."""

from wilddie_widget.results import Row
from wilddie_widget.rules.call import Call, price
from wilddie_widget.rules.points import POINTS


def shows_a_choice(row: Row, call: Call | None) -> bool:
    """Tell whether a row names a choice, or lost more points than its declarations cost."""
    declared = price(call) if call else {}
    return bool(row["chosen"]) or any(row[kind] < -declared.get(kind, 0) for kind in POINTS)
