"""Which rolls share their odds, so that those are worked out once."""

from collections.abc import Hashable

from wilddie_widget.results import Row
from wilddie_widget.results.replay import Recall, call_key


class DistributionKey:
    """Gives a key that rows share only if their totals and events have the same chances."""

    def __init__(self, recall: Recall) -> None:
        self._recall = recall

    def __call__(self, row: Row) -> Hashable:
        return call_key(row), row["difficulty"]
