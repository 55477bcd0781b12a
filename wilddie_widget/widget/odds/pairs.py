"""Every way that the one or two dice of a roll against a goal can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import markup
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import play
from wilddie_widget.rules.sources import SeededSource, TypedSource
from wilddie_widget.variants.registry import glossary_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.pieces import Tone
from wilddie_widget.widget.protocol import query

_MOST_DICE = 2
_MOST_SIDES = 20
# By an outcome's rank. A sign tells the rare ones apart where colour cannot.
_LOOKS: dict[int, tuple[Tone, str]] = {
    -3: ("awful", "×"),
    -2: ("bad", "×"),
    -1: ("neutral", ""),
    0: ("mixed", ""),
    1: ("good", ""),
    2: ("great", ""),
    3: ("great", "★"),
}


class GridOutcome(Struct):
    """An outcome, how its squares look, and how many they are."""

    title: str
    tone: Tone
    sign: str
    count: int
    percent: str


class Pairs(Struct):
    """The `outcomes` go from the best down.

    Each of `cells` is a place among them and the victory points; the first die picks the row.
    `marks` has the cell of the dice as they fell, and then as a choice made them count.
    """

    title: str
    sides: list[int]
    outcomes: list[GridOutcome]
    cells: list[tuple[int, int | None]]
    marks: list[int]


@query
def pair_grid(context: Context, subject: int | Draft) -> Pairs | None:
    """Play every pair of faces for a roll's id or a draft. None if the rule has no such grid."""
    if isinstance(subject, Draft):
        return _grid(context.situation(subject).call, [])
    if replay := context.standing(subject).replay:
        return _grid(replay.call, [replay.played.faces, replay.played.count_as])
    return None


def _grid(call: Call, marked: list[tuple[int, ...]]) -> Pairs | None:
    if call.goal is None or not (sides := _sides(call)):
        return None
    throws = [*product(*(range(1, each + 1) for each in sides))]
    try:
        played = [play(call, TypedSource(faces, None)) for faces in throws]
    except WildDieError:  # some faces call for more dice, or for fewer
        return None
    if any(each.card for each in played):
        return None

    glossary, results = glossary_of(call.variant), [each.result for each in played]
    kinds = [(glossary.rank(each.outcome, each.success), each.outcome) for each in results]
    counts = dict(sorted(Counter(kinds).items(), reverse=True))
    places = {kind: place for place, kind in enumerate(counts)}
    declared = [
        f"{name} {value}".removesuffix(" True") for name, value in call.declarations.items()
    ]
    return Pairs(
        title=", ".join([f"goal {call.code}", *declared]),
        sides=sides,
        outcomes=[
            GridOutcome(
                glossary.title(name), *_LOOKS[rank], n, markup.percent(Fraction(n, len(throws)))
            )
            for (rank, name), n in counts.items()
        ],
        cells=[
            (places[kind], each.victory_points) for kind, each in zip(kinds, results, strict=True)
        ],
        marks=[throws.index(faces) for faces in marked if faces in throws],
    )


def _sides(call: Call) -> list[int]:
    sides = [die.sides for die in play(call, SeededSource(0, 0)).dice]
    return sides if 0 < len(sides) <= _MOST_DICE and max(sides) <= _MOST_SIDES else []
