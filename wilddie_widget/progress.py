"""A progress bar for work that turns out to be slow."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from wilddie_widget.browser import IN_BROWSER
from wilddie_widget.libraries import require

PATIENCE_SECONDS = 1.0


@contextmanager
def progress(total: int | None, label: str) -> Iterator[Callable[[int], None]]:
    """Yield a function that reports how much more of `total` is done.

    Quick work shows nothing, and never pays for importing tqdm or opening a notebook widget.
    """
    started = time.monotonic()
    done = 0
    update: Callable[[int], object] | None = None

    def advance(amount: int) -> None:
        nonlocal done, update
        done += amount
        if update is not None:
            update(amount)
        elif time.monotonic() - started > PATIENCE_SECONDS:
            require("tqdm.auto", "The progress bar of long work")
            from tqdm.auto import tqdm

            if IN_BROWSER:
                tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
            bar = tqdm(total=total, initial=done, desc=label, unit_scale=True, leave=False)
            update = cleanup.enter_context(bar).update

    with ExitStack() as cleanup:
        yield advance
