"""Getting from a history row back to the roll, so that its own rule can be asked about it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import itemgetter
from typing import Generic, TypeVar

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.history import CALL_KEYS, call_of
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, settings_from_text
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import TypedSource, read_faces
from wilddie_widget.variants import CardChart, D6Classic, D6Legend, D6Plain, D20Wild
from wilddie_widget.variants.registry import resolve_variant

_Value = TypeVar("_Value")

# Their totals and events are the same at any difficulty, so opposed checks share one distribution.
IGNORE_DIFFICULTY = {kind.name for kind in (CardChart, D6Classic, D6Legend, D6Plain, D20Wild)}

variant_key = itemgetter("variant", "variant_options")
_call_key = itemgetter(*CALL_KEYS)


class Remembered(Generic[_Value]):
    """Works something out once for all the rows that share a key, and remembers a refusal too."""

    def __init__(self, work: Callable[[Row], _Value], key: Callable[[Row], Hashable]) -> None:
        self._work = work
        self._key = key
        self._known: dict[Hashable, _Value] = {}
        self._refusals: dict[Hashable, str] = {}

    def __call__(self, row: Row) -> _Value:
        if (key := self._key(row)) in self._known:
            return self._known[key]
        if key in self._refusals:
            raise WildDieError(self._refusals[key])
        try:
            value = self._known[key] = self._work(row)
        except WildDieError as error:
            self._refusals[key] = str(error)
            raise
        return value


class PastRolls:
    """Rebuilds the calls of history rows, and plays them again with the faces that fell."""

    def __init__(self, variants: Mapping[str, type[Variant]]) -> None:
        self._variants = variants
        self.variant = Remembered(self._variant, variant_key)
        self.call = Remembered(self._call, itemgetter(*CALL_KEYS, "difficulty"))

    def replay(self, row: Row, *, chosen: Sequence[str] = (), card: str = "") -> Played:
        """Play a roll again, by default with no choice made and with the card that it drew."""
        faces = numbers(row["faces"])
        source = TypedSource(faces, later_faces(row), card or row["card"] or None, spare_ok=True)
        return play(self.call(row), source, chosen=chosen)

    def _variant(self, row: Row) -> Variant:
        name = row["variant"]
        if name not in self._variants:
            raise WildDieError(
                f"The rule {shown(name)} is not known here. Pass an instance of it as variant=."
                if name
                else "No variant is named."
            )
        return resolve_variant(name, settings_from_text(row["variant_options"]), self._variants)

    def _call(self, row: Row) -> Call:
        self.variant(row)
        if not row["code"]:
            raise WildDieError("What was rolled is not known: there is no code, such as 4D+2.")
        return call_of(row, self._variants)


def distribution_key(row: Row) -> Hashable:
    """Return a key that rows share only if their totals and events have the same chances."""
    return _call_key(row), None if row["variant"] in IGNORE_DIFFICULTY else row["difficulty"]


def has_faces(row: Row) -> bool:
    """Tell whether any die of a roll was written down."""
    return bool(row["faces"] or row["extra_faces"]) or row["wild"] is not None


def later_faces(row: Row) -> list[int]:
    """Return the Wild Die's face and all that came after it."""
    extra = numbers(row["extra_faces"])
    return extra if row["wild"] is None else [row["wild"], *extra]


def numbers(faces: str) -> list[int]:
    """Read a column of faces, quickly if it is as a table writes it."""
    try:
        return list(map(int, faces.split()))
    except ValueError:
        return read_faces(faces, "faces")
