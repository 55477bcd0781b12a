"""Totals over the history that need not read all of it again after each step."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_UNSETTLED = 50  # the latest rolls, which choices often rewrite, are always read anew
_MOST_KEPT = 32


class Tallies:
    """For each question asked, its answer up to some roll."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[int, Any]] = {}

    def __contains__(self, question: Hashable) -> bool:
        return question in self._kept

    def total(
        self, question: Hashable, last: int, scan: Callable[[int, int], T], add: Callable[[T, T], T]
    ) -> T:
        """Answer for all rolls up to `last`, given `scan(after, up_to)` for any range of ids."""
        known, answer = self._kept.pop(question, None) or (0, scan(0, 0))
        settled = max(known, last - _UNSETTLED)
        answer = add(answer, scan(known, settled))
        self._keep(question, settled, answer)
        return add(answer, scan(settled, last))

    def remembered(self, question: Hashable, up_to: int, find: Callable[[], T]) -> T:
        """Answer a question that concerns no roll after `up_to`."""
        answer: T = self._kept.pop(question)[1] if question in self._kept else find()
        self._keep(question, up_to, answer)
        return answer

    def forget(self, roll_id: int = 0) -> None:
        """Drop the answers that took in a roll which has changed, or else all of them."""
        self._kept = {key: kept for key, kept in self._kept.items() if kept[0] < roll_id}

    def _keep(self, question: Hashable, up_to: int, answer: object) -> None:
        self._kept[question] = (up_to, answer)
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]  # the one asked longest ago
