"""The grid of a roll's one or two dice, with the looks of its outcomes."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from wilddie_widget.chance.charts import call_title
from wilddie_widget.chance.grid import cell_number, grid_of
from wilddie_widget.results import markup
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played
from wilddie_widget.variants.registry import glossary_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.pieces import Tone
from wilddie_widget.widget.protocol import query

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
_GOES_ON = "Goes on to another die or a card"


class GridOutcome(Struct):
    """An outcome, how its squares look, and how many they are."""

    title: str
    tone: Tone
    sign: str
    count: int
    percent: str


class Pairs(Struct):
    """The `outcomes` go from the best down.

    Each of `cells` is a place among them and one of the `numbers`; the first die picks the row.
    `marks` has the cell of the dice as they fell, and then as a choice made them count.
    """

    title: str
    names: list[str]
    sides: list[int]
    numbers: str
    outcomes: list[GridOutcome]
    cells: list[tuple[int, int | None]]
    marks: list[int]


@query
def pair_grid(context: Context, subject: int | Draft) -> Pairs | None:
    """Play every pair of faces for a roll's id or a draft. None if it throws more dice."""
    if isinstance(subject, Draft):
        return _grid(context.situation(subject).call, [])
    if replay := context.standing(subject).replay:
        return _grid(replay.call, [replay.played.faces, replay.played.count_as])
    return None


def _grid(call: Call, marked: list[tuple[int, ...]]) -> Pairs | None:
    if not (grid := grid_of(call)):
        return None
    glossary, throws = glossary_of(call.variant), [*grid.cells]

    def kind_of(played: Played | None) -> tuple[int, str]:
        if not played:
            return 0, _GOES_ON
        outcome, success = played.result.outcome, played.result.success
        return glossary.rank(outcome, success), glossary.title(outcome)

    kinds = [*map(kind_of, grid.cells.values())]
    counts = dict(sorted(Counter(kinds).items(), reverse=True))
    places = {kind: place for place, kind in enumerate(counts)}
    declared = [
        f"{name} {value}".removesuffix(" True") for name, value in call.declarations.items()
    ]
    return Pairs(
        title=", ".join([call_title(call), *declared]),
        names=[die.name for die in grid.dice],
        sides=[die.sides for die in grid.dice],
        numbers="victory points" if grid.has_points else "totals",
        outcomes=[
            GridOutcome(title, *_look(rank, title), n, markup.percent(Fraction(n, len(throws))))
            for (rank, title), n in counts.items()
        ],
        cells=[
            (places[kind], played and cell_number(played))
            for kind, played in zip(kinds, grid.cells.values(), strict=True)
        ],
        marks=[throws.index(faces) for faces in marked if faces in throws],
    )


def _look(rank: int, title: str) -> tuple[Tone, str]:
    return ("mixed", "…") if title == _GOES_ON else _LOOKS[rank]
