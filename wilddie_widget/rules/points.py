"""The kinds of points that a character can hold."""

import re
from collections.abc import Collection, Mapping

from wilddie_widget.errors import WildDieError, closest, shown

POINTS = (
    "hero_points",
    "fate_points",
    "luck_points",
    "wyrd_points",
    "character_points",
    "force_points",
)
"""The kinds that every rule and campaign has without declaring them."""

Purse = Mapping[str, int] | None
"""A roller's points. `None` is nobody, to whom every spend is open."""


def point_title(kind: str, count: int = 1) -> str:
    """Name a kind of points for people: "Hero Point", or "Hero Points" for any other count."""
    title = kind.replace("_", " ").title()
    if abs(count) != 1:
        return title
    return re.sub("(?<![sui])s$", "", re.sub("(?<=..)ies$", "y", title))  # Benny, but Stress


def point_unit(kind: str) -> str:
    """Name a kind of points in one short word, as it stands beside a count."""
    return "CP" if kind == "character_points" else point_title(kind).split()[0]


def known_points(kind: str, known: Collection[str] = POINTS) -> str:
    """Return `kind` if it is among the kinds that are `known`, or refuse it."""
    if kind not in known:
        raise WildDieError(
            f"There are no points called {shown(kind)}.{closest(str(kind), known)} "
            f"The kinds are {', '.join(known)}. A rule names its own in its points, and a GM adds "
            "one with track_points.",
            field=str(kind),
        )
    return kind
