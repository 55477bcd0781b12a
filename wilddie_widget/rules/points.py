"""The kinds of points that a character can hold."""

from collections.abc import Mapping

from wilddie_widget.errors import WildDieError, closest, shown

POINTS = (
    "hero_points",
    "fate_points",
    "luck_points",
    "wyrd_points",
    "character_points",
    "force_points",
)

Purse = Mapping[str, int] | None
"""A roller's points. `None` is nobody, to whom every spend is open."""


def point_title(kind: str, count: int = 1) -> str:
    """Name a kind of points for people: "Hero Point", or "Hero Points" for any other count."""
    title = kind.replace("_", " ").title()
    return title.removesuffix("s") if abs(count) == 1 else title


def point_unit(kind: str) -> str:
    """Name a kind of points in one short word, as it stands beside a count."""
    return "CP" if kind == "character_points" else point_title(kind).split()[0]


def known_points(kind: str) -> str:
    """Return `kind` if it is a kind of points, or refuse it."""
    if kind not in POINTS:
        raise WildDieError(
            f"There are no points called {shown(kind)}.{closest(str(kind), POINTS)} "
            f"The kinds are {', '.join(POINTS)}.",
            field=str(kind),
        )
    return kind
