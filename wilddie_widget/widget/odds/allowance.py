"""How much work the widget does unasked. A click that arrives meanwhile has to wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from wilddie_widget.chance import TooMuchWork
from wilddie_widget.chance.budget import FULL_BUDGET
from wilddie_widget.errors import WildDieError

# A query shares its budget evenly among its walks, so most spend a small part of it.
ROLL_TAB_BUDGET = 100_000
ODDS_TAB_BUDGET = 1_000_000


@contextmanager
def allowance(unasked: int, *, calculate: bool) -> Iterator[int]:
    """Yield a query's budget. Past the `unasked` one, the page is told to offer Calculate."""
    try:
        yield FULL_BUDGET if calculate else unasked
    except TooMuchWork:
        if calculate:
            raise
        raise WildDieError("These odds may take a moment.", field="calculate") from None
