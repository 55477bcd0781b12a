"""A chart in which a drawn card is read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import combinations

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_NUMBER, MAX_RULE_DICE, MAX_RULE_NUMBER

from .cards import JOKER, RANKS, SUITS, rank_of, suits_of

_BOUNDS = {
    "adds": (-MAX_RULE_NUMBER, MAX_RULE_NUMBER),
    "dice": (0, MAX_RULE_DICE),
    "skill_pips": (-MAX_NUMBER, MAX_NUMBER),
}


@dataclass(frozen=True)
class Effect:
    """What a cell of a chart does.

    Attributes:
        name: Its id in the chart's rows and in the history.
        label: What the cell shows. Without one, the cell is blank.
        words: What follows the card in the roll's explanation; its label, if left out.
        adds: What it adds to the total.
        dice: How many more dice it grants. The rule throws them, since it knows their kind.
        points: The kind of point of which the roller gains one.
        skill_pips: Pips that the check's first trait gains for good.
    """

    name: str
    label: str = ""
    words: str = ""
    _: KW_ONLY
    adds: int = 0
    dice: int = 0
    points: str = ""
    skill_pips: int = 0

    def __post_init__(self) -> None:
        for text in (self.name, self.label, self.words):
            if type(text) is not str:
                raise WildDieError(
                    f"An effect's name, label and words are text, not {shown(text)}. "
                    "Give a number by keyword, as in adds=5."
                )
        for name, bounds in _BOUNDS.items():
            object.__setattr__(self, name, whole_number(getattr(self, name), name, *bounds))

    @property
    def lasts(self) -> bool:
        """Whether it outlives the roll."""
        return bool(self.points or self.skill_pips)


@dataclass(frozen=True)
class Chart:
    """A row for each rank of card, and a column for each face of the Wild Die and group of suits.

    Attributes:
        columns: Each is a face, or None for any, and its suits: `(6, "HD")`.
        rows: For each rank, the name of the effect in each column. The row "Joker" is read
            by colour, in the first column that has a suit of the joker's.
        effects: All that the rows name.
        closing_face: The face under which a closing draw is read.
    """

    columns: Sequence[tuple[int | None, str]]
    rows: Mapping[str, Sequence[str]]
    effects: Sequence[Effect]
    closing_face: int | None = None

    def __post_init__(self) -> None:
        self._check_columns()
        if not all(isinstance(effect, Effect) for effect in self.effects):
            raise WildDieError("A chart's effects are a list of Effect(name, label, ...).")
        for name, count in Counter(effect.name for effect in self.effects).items():
            if count > 1:
                raise WildDieError(f"The chart has {count} effects named {name!r}. Keep one.")
        for rank, cells in self.rows.items():
            self._check_row(rank, cells)

    def read(self, card: str, face: int | None = None) -> Effect:
        """Return the effect of a card that is drawn on a face of the Wild Die."""
        column = column_of(self, card, face)
        if face is None and None not in faces_of(self):
            raise WildDieError(
                "This chart's columns go by the Wild Die's face. Give one, as in "
                f"chart.read(card, {faces_of(self)[0]})."
            )
        if column is None or rank_of(card) not in self.rows:
            missing = "its column" if column is None else f"the row {rank_of(card)!r}"
            on_face = "" if face is None else f" on a {face}"
            raise WildDieError(
                f"The chart has no cell for {card}{on_face}. Add {missing}, or take the card out "
                "of the deck."
            )
        return effects_by_name(self)[self.rows[rank_of(card)][column]]

    def _check_columns(self) -> None:
        if not self.columns:
            raise WildDieError("A chart needs a column, such as (6, 'HD').")
        for column in self.columns:
            match column:
                case (int() | None, str(suits)) if suits and {*suits} <= SUITS.keys():
                    continue
            raise WildDieError(
                f"A chart's column is a face and its suits, such as (6, 'HD'), not {shown(column)}."
            )
        for one, other in combinations(self.columns, 2):
            if one[0] in (other[0], None) and {*one[1]} & {*other[1]}:
                raise WildDieError(
                    f"The chart's column {one} hides cells of {other}. Give each suit one column "
                    "for a face, and put those for any face last."
                )
        faces = faces_of(self)
        if None not in faces and self.closing_face not in (*faces, None):
            raise WildDieError(
                f"closing_face is {shown(self.closing_face)}, but the columns' faces are {faces}."
            )

    def _check_row(self, rank: str, cells: Sequence[object]) -> None:
        if rank not in (ranks := (JOKER, *RANKS)):
            raise WildDieError(f"A chart's rows are named {ranks}, not {shown(rank)}.")
        if isinstance(cells, str) or len(cells) != len(self.columns):
            raise WildDieError(
                f"Row {rank} of the chart needs {len(self.columns)} effects, one for each column."
            )
        known = effects_by_name(self)
        for name in cells:
            if not isinstance(name, str) or name not in known:
                raise WildDieError(
                    f"Row {rank} of the chart holds {shown(name)}, which is not the name of one of "
                    f"its effects.{closest(str(name), known)} They are {', '.join(known)}."
                )


def effects_by_name(chart: Chart) -> dict[str, Effect]:
    return {effect.name: effect for effect in chart.effects}


def faces_of(chart: Chart) -> list[int | None]:
    """Return the faces that have columns, in the chart's order."""
    return [*dict.fromkeys(face for face, _ in chart.columns)]


def column_of(chart: Chart, card: str, face: int | None) -> int | None:
    """Return the place of the column in which a card is read, if there is one."""
    for place, (heading, suits) in enumerate(chart.columns):
        if heading in (face, None) and any(suit in suits for suit in suits_of(card)):
            return place
    return None


def effect_clause(effect: Effect) -> str:
    """Return what follows a card's name in a roll's explanation."""
    words = effect.words or effect.label
    return f": {words}." if words else "."
