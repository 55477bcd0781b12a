"""The running sum of the points that rolls have gained and cost."""

import math
from collections import defaultdict
from itertools import accumulate

from msgspec import Struct

from wilddie_widget.history import History
from wilddie_widget.results import Row
from wilddie_widget.rules.points import POINTS, point_title

MOST_STOPS = 120
_FEWEST_SESSIONS = 5


class Series(Struct):
    """The sum of one kind of points at each stop."""

    name: str
    sums: list[int]


class Points(Struct):
    """A line for each kind of points that changed, over `stops` along an `axis`."""

    axis: str
    stops: list[int]
    series: list[Series]


def points_over_time(history: History) -> Points:
    """Return each kind's sum up to each of some stops: game sessions, or rolls if those are few."""
    by_session = len({row["session"] for row in history} - {None}) >= _FEWEST_SESSIONS
    moments: defaultdict[int, list[Row]] = defaultdict(list)
    for place, row in enumerate(history, 1):
        moments[(row["session"] or 0) if by_session else place].append(row)
    stops = sorted(moments)
    series = [
        Series(
            point_title(kind, 0),
            [0, *_thinned(_running_sums(kind, [moments[stop] for stop in stops]))],
        )
        for kind in (*POINTS, *history.further_points)
        if any(row.get(kind) for row in history)
    ]
    axis = "game session" if by_session else "rolls so far"
    return Points(axis, [stops[0] - 1, *_thinned(stops)] if series else [], series)


def _running_sums(kind: str, moments: list[list[Row]]) -> list[int]:
    return list(accumulate(sum(row.get(kind, 0) for row in rows) for rows in moments))


def _thinned(values: list[int]) -> list[int]:
    """Keep evenly spaced values, counting from the end so that the last is among them."""
    return values[:: -math.ceil(len(values) / MOST_STOPS)][::-1]
