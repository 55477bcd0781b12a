"""How a roll stood before any choice, as far as its row tells.

People spend when they have rolled badly, so the rolls without a spend are no fair sample. Where
one roll's first result is lost, the others cannot stand in for it.
"""

from contextlib import suppress

from wilddie_widget.errors import WildDieError
from wilddie_widget.files.logs.choices import shows_a_choice
from wilddie_widget.results import Row
from wilddie_widget.results.replay import replay
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.judging import judge
from wilddie_widget.rules.playing import Played

TOTALS_ASSUMED = "Totals were taken to be before any spend, as the rows do not show otherwise."


class FirstTotalMissing(WildDieError):
    """A roll was changed after its dice fell, and its row does not say from what."""

    def __init__(self) -> None:
        super().__init__(
            "A choice or spend was made, and the total before it, first_total, is missing."
        )


def first_total(row: Row, call: Call) -> int:
    """Return the total before any choice, of a row that has a total."""
    total: int | None = row["first_total"]
    if total is not None:
        return total
    played = _played_unaided(row, call)
    if shows_a_choice(row, call) or (played and played.total != row["total"]):
        raise FirstTotalMissing
    return int(row["total"])


def is_assumed(row: Row) -> bool:
    """Tell whether `first_total` is taken on trust: missing, or copied with no dice to check."""
    if row["first_total"] is None:
        return True
    written = len(row["faces"].split()) + (row["wild"] is not None)
    return row["physical"] and row["first_total"] == row["total"] and written < (row["dice"] or 1)


def first_success(row: Row, call: Call) -> bool:
    """Return whether a roll had succeeded before any choice."""
    if row["first_total"] == row["total"] and not shows_a_choice(row, call):
        return bool(row["success"])
    if played := _played_unaided(row, call):
        return bool(played.result.success)
    total = first_total(row, call)
    return bool(
        row["success"] if total == row["total"] else judge(call, total, row["wild"]).success
    )


def _played_unaided(row: Row, call: Call) -> Played | None:
    """Play a row again with no choice, if it has kept all the dice and any card that that takes."""
    with suppress(WildDieError):
        played = replay(row, call, ())
        if played.card == row["card"] and (row["wild"] is not None or not played.wild):
            return played
    return None
