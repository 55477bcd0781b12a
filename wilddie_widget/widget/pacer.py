"""Keeps a fast Python loop from flooding the page with updates."""

from collections.abc import Callable
from time import monotonic

from IPython.core.getipython import get_ipython

INTERVAL = 0.05  # Seconds. Jupyter's server drops messages past 3,000 in 3 s.


class Pacer:
    """Runs `draw` at most once an interval, and once more when the burst is over.

    It uses no thread. IPython reports the end of a cell; in other hosts `tell_page` makes the
    page send a message, which the kernel reads when it is free.
    """

    def __init__(self, draw: Callable[[], None], tell_page: Callable[[], None]) -> None:
        self._draw = draw
        self._tell_page = tell_page
        self._drawn_at = -INTERVAL
        self.is_behind = False
        shell = get_ipython()
        self._events = shell.events if shell else None
        if self._events:
            self._events.register("post_execute", self.catch_up)

    def request(self) -> None:
        """Draw now, unless the last drawing was a moment ago."""
        if monotonic() - self._drawn_at >= INTERVAL:
            self.draw_now()
        elif not self.is_behind:
            self.is_behind = True
            self._tell_page()

    def catch_up(self) -> None:
        """Draw whatever was held back."""
        if self.is_behind:
            self.draw_now()

    def draw_now(self) -> None:
        """Draw, whatever the time."""
        self.is_behind = False
        self._draw()
        self._drawn_at = monotonic()

    def close(self) -> None:
        """Stop listening to the host."""
        if self._events:
            self._events.unregister("post_execute", self.catch_up)
            self._events = None
