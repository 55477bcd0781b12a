"""The kinds of points that a character can hold."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.limits import MAX_KINDS_OF_POINTS, MAX_NAME_LENGTH

POINTS = (
    "hero_points",
    "fate_points",
    "luck_points",
    "wyrd_points",
    "character_points",
    "force_points",
)
"""The kinds that every rule and campaign has without declaring them."""

# A kind is also a column of the history and of odds, an attribute of a Roll, and a keyword.
TAKEN_NAMES = frozenset(
    {
        *("id", "time", "session", "variant", "character", "label", "note", "check", "skill"),
        *("code", "dice", "difficulty", "goal", "faces", "wild", "extra_faces", "physical"),
        *("total", "success", "outcome", "event", "card", "effect", "chosen", "victory_points"),
        *("initiative_modifier", "variant_options", "declarations", "first_total"),
        *("margin", "opposes", "npc", "hidden", "working"),
        *("p_success", "first_success", "percentile", "p", "fraction"),
        *("choices", "questions", "thrown", "to_dict", "save", "self", "name", "traits"),
    }
)
_LONGEST_UNIT = 8

Purse = Mapping[str, int] | None
"""A roller's points. `None` is nobody, to whom every spend is open."""


def point_title(kind: str, count: int = 1) -> str:
    """Name a kind of points for people: "Hero Point", or "Hero Points" for any other count."""
    title = " ".join(word[0].upper() + word[1:] for word in kind.split("_") if word)
    if abs(count) != 1:
        return title
    title = re.sub("(?<=..)ies$", "y", title)
    return re.sub("(?:(?<=ch|sh|ss|.x)e|(?<![siou]))s$", "", title)  # Torch and Wound, but Stress


def a_point(kind: str) -> str:
    """Return "a Hero Point", or "an Edge"."""
    title = point_title(kind)
    return f"{'an' if title[0] in 'AEIOU' else 'a'} {title}"


def point_unit(kind: str, count: int) -> str:
    """Name a kind of points in one short word, as it stands beside a count."""
    title = point_title(kind, count)
    word = re.sub(" Points?$", "", title)
    is_short = len(word) <= _LONGEST_UNIT or " " not in title
    return word if is_short else "".join(each[0] for each in title.split())


def point_key(name: str) -> str:
    """Reduce a kind, or what may be its title, to what tells it apart in a heading."""
    return re.sub(r"[\s_]", "", name).casefold()


def with_kinds(known: tuple[str, ...], added: Iterable[object], field: str) -> tuple[str, ...]:
    """Return the kinds that are `known`, then those `added`. Refuse one that cannot join them."""
    for kind in added:
        if isinstance(kind, str) and kind in known:
            continue
        if fault := fault_of_kind(kind, known):
            raise WildDieError(f"{shown(kind)} cannot be a kind of points: {fault}.", field=field)
        known = (*known, str(kind))
    return known


def fault_of_kind(kind: object, known: Collection[str] = POINTS) -> str:
    """Say why a name cannot be a further kind beside those `known`, or return ""."""
    if not (isinstance(kind, str) and _is_plain_name(kind)):
        return (
            f"it takes up to {MAX_NAME_LENGTH} letters, digits and _, and starts with a letter, "
            "as dark_side_points does"
        )
    key = point_key(kind)
    if keyword.iskeyword(kind) or key in map(point_key, TAKEN_NAMES):
        return "a column or a keyword has that name. Choose another"
    for other in known:
        if point_key(other) == key:
            return f"it would be taken for {other}. Spell it that way, or choose another name"
    if len(known) >= MAX_KINDS_OF_POINTS:
        return f"the limit is {MAX_KINDS_OF_POINTS} kinds. Use one that there is"
    return ""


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


def _is_plain_name(kind: str) -> bool:
    is_a_name = len(kind) <= MAX_NAME_LENGTH and kind.isidentifier() and kind[0].isalpha()
    return is_a_name and unicodedata.is_normalized("NFKC", kind)  # as Python reads a keyword
