"""Telling the sums that people add to a table from what they sum up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from wilddie_widget.files.party.vocabulary import TOTALS

from .cells import keyword, keywords

_Key = TypeVar("_Key")

_SUMS = TOTALS | {*keywords("subtotal, sub total, mean, avg")}
_SUMMARIES = _SUMS | {*keywords("all, all dice, overall, combined, expected, expected count")}


def names_a_sum(cell: str) -> bool:
    return keyword(cell) in _SUMS


def names_a_summary(cell: str) -> bool:
    """Recognise what labels counts that are no die's own, such as Expected or Class total."""
    words = keyword(cell)
    return words in _SUMMARIES or words.rpartition(" ")[2] in TOTALS


def summed_counts(dice: Mapping[_Key, Counter[int]]) -> Iterator[_Key]:
    """Give those whose counts add up several before them: all, or all since the last sum."""
    whole: Counter[int] = Counter()
    part: Counter[int] = Counter()
    in_whole = in_part = 0
    for die, counts in dice.items():
        if (in_whole > 1 and counts == whole) or (in_part > 1 and counts == part):
            yield die
            part, in_part = Counter(), 0
        elif counts.total():
            whole.update(counts)
            part.update(counts)
            in_whole, in_part = in_whole + 1, in_part + 1
