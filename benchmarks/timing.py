"""Timing that every benchmark shares."""

import gc
import math
import time


def best_of(*jobs, repeats=7, before=None, clock=time.perf_counter):
    """Return each job's shortest time in seconds.

    The jobs take turns, so that a busy moment cannot fall on one of them alone. `before` runs,
    untimed, ahead of every job.
    """
    best = [math.inf] * len(jobs)
    for _ in range(repeats):
        for place, job in enumerate(jobs):
            if before:
                before()
            gc.collect()
            started = clock()
            job()
            best[place] = min(best[place], clock() - started)
    return best


def duration(seconds):
    """Write a time to three figures."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def report(work, ours, peer, theirs):
    """Print one time as a ratio of its peer's."""
    print(f"{work}: {duration(ours)}, {ours / theirs:.2f}× {peer} ({duration(theirs)})")
