"""The running sum of the points that rolls have gained and cost."""

from collections import defaultdict
from itertools import accumulate
from typing import Any

from wilddie_widget.chance import History
from wilddie_widget.results import Row
from wilddie_widget.rules.points import POINTS, point_title

MOST_STOPS = 120
_FEWEST_SESSIONS = 5


def points_over_time(history: History) -> dict[str, Any]:
    """Return each kind's sum up to each of some stops: game sessions, or rolls if those are few."""
    by_session = len({row["session"] for row in history} - {None}) >= _FEWEST_SESSIONS
    moments: defaultdict[int, list[Row]] = defaultdict(list)
    for place, row in enumerate(history, 1):
        moments[(row["session"] or 0) if by_session else place].append(row)
    stops = sorted(moments)
    series = [
        (point_title(kind, 0), accumulate(sum(r[kind] for r in moments[stop]) for stop in stops))
        for kind in POINTS
        if any(row[kind] for row in history)
    ]
    if not series:
        return {"axis": "", "stops": [], "series": []}
    # Counted from the end, so that the last stop is always the whole sum.
    kept = slice(None, None, len(stops) // -MOST_STOPS)
    return {
        "axis": "game session" if by_session else "rolls so far",
        "stops": [stops[0] - 1, *stops[kept][::-1]],
        "series": [{"name": name, "sums": [0, *[*sums][kept][::-1]]} for name, sums in series],
    }
