"""Counting faces from every kind of source that `fairness` takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files import FaceCounts, filled_columns, frame_columns, is_frame, read_throws
from wilddie_widget.inputs import as_integer, whole_number
from wilddie_widget.limits import MAX_FACE_COUNT, MAX_TESTED_SIDES
from wilddie_widget.logs import PATHS, as_list, read_history, unwrapped
from wilddie_widget.results import Roll
from wilddie_widget.table.table import Table

from .faces import Tallies, tally_history

_DIE_COLUMNS = {
    "sides": int,
    "face": int,
    "physical": bool,
    "character": str,
    "session": int,
    "role": str,
}
_USUAL_SIDES = {4, 6, 8, 10, 12, 20, 100}


def tally_source(
    source: object, by: Sequence[str], sides: object, variant: object
) -> tuple[Tallies, list[str]]:
    """Return the throws in a source, and notes on what was left out."""
    wanted = None if sides is None else _read_sides(sides)
    tallies, notes = _tally(unwrapped(source), by, wanted, variant)
    kept = {key: tally for key, tally in tallies.items() if wanted in {None, key[1]}}
    if tallies and not kept:
        found = ", ".join(f"d{each}" for each in sorted({key[1] for key in tallies}))
        raise WildDieError(
            f"The source has no d{wanted}, only {found}. Leave out sides.", field="sides"
        )
    return kept, notes


def tally_counts(counts: Any, by: Sequence[str], sides: object) -> Tallies:
    """Return the throws in a list of counts, or in a mapping from faces to counts."""
    wanted = None if sides is None else _read_sides(sides)
    # A Series from value_counts() is indexed by face, in no order. One indexed from 0 is a list.
    if hasattr(counts, "items") and not is_frame(counts) and list(counts.keys())[:1] != [0]:
        pairs = list(counts.items())
    else:
        pairs = list(enumerate(as_list(counts, "a count for each face"), 1))
        if wanted not in {None, len(pairs)} or not 2 <= len(pairs) <= MAX_TESTED_SIDES:
            needed = wanted or f"2 to {MAX_TESTED_SIDES:,}"
            raise WildDieError(
                f"counts has {len(pairs):,} where it needs {needed}: one for each face, "
                "with 0 for a face that never fell.",
                field="counts",
            )
        wanted = len(pairs)
    tally = {face: whole_number(count, "counts", 0, MAX_FACE_COUNT) for face, count in pairs}
    if not any(tally.values()):
        raise WildDieError("counts holds no throws, so there is nothing to test.", field="counts")
    return _loose_throws([FaceCounts(wanted, tally, is_counted=True)], by, wanted)


def _tally(
    source: Any, by: Sequence[str], sides: int | None, variant: object
) -> tuple[Tallies, list[str]]:
    if is_frame(source) and len(frame_columns(source, ["sides", "face", "role"])) == 3:
        return _listed_dice(frame_columns(source, _DIE_COLUMNS), by), []
    if isinstance(source, PATHS) or is_frame(source):
        if (throws := read_throws(source)) is not None:
            return _loose_throws(throws, by, sides), throws.notes
    elif not isinstance(source, Table):
        source = as_list(source, "a table, a history, a DataFrame, a path or a list of faces")
        if source and not isinstance(source[0], Mapping | Roll):
            return _loose_throws([FaceCounts(sides, _bare_faces(source))], by, sides), []
        if source and all(isinstance(row, Mapping) and "face" in row for row in source):
            names = _DIE_COLUMNS.keys() & source[0].keys()
            return _listed_dice({name: [r.get(name) for r in source] for name in names}, by), []
    history = read_history(source, variant)
    # Only a rule can tell a row's dice apart, but a table has kept them.
    if isinstance(source, Table) and any(row["variant"] not in history.variants for row in history):
        return _tally(source.dice_history, by, sides, variant)
    return tally_history(history, by)


def _bare_faces(items: list[Any]) -> Counter[int]:
    faces = list(map(as_integer, items))
    if None in faces:
        raise WildDieError(
            f"Faces are whole numbers, such as [3, 5], not {shown(items[faces.index(None)])}."
        )
    return Counter(face for face in faces if face is not None)


def _loose_throws(throws: Sequence[FaceCounts], by: Sequence[str], sides: int | None) -> Tallies:
    """Pool throws that belong to no roll. They are taken to be of real dice."""
    _require_columns(by, ["character" for each in throws if each.character])
    tallies: Tallies = defaultdict(Counter)
    for each in throws:
        if (die := each.sides or sides or _evident_sides(each)) is None:
            raise WildDieError(
                "Bare faces need sides, as in sides=6, since a face that never fell counts too.",
                field="sides",
            )
        for face, count in each.counts.items():
            if count:
                key = ((each.character,) * len(by), _read_sides(die), True)
                tallies[key][_read_face(face, die)] += whole_number(
                    count, "counts", 0, MAX_FACE_COUNT
                )
    return dict(tallies)


def _evident_sides(throws: FaceCounts) -> int | None:
    """Tell the die from counts that name every face of a usual one."""
    sides = len(throws.counts)
    is_whole = sides in _USUAL_SIDES and throws.counts.keys() == set(range(1, sides + 1))
    return sides if throws.is_counted and is_whole else None


def _listed_dice(columns: Mapping[str, list[Any]], by: Sequence[str]) -> Tallies:
    """Count rows of `dice_history`, one a die."""
    _require_columns(["sides", *by], columns)
    physical = columns.get("physical", [True] * len(columns["face"]))
    cells = [columns["sides"], columns["face"], physical, *(columns[name] for name in by)]
    try:
        throws = Counter(zip(*cells, strict=True))
    except TypeError:
        raise WildDieError("A row of dice holds a list where it needs one value.") from None
    tallies: Tallies = defaultdict(Counter)
    for (sides, face, is_real, *values), count in throws.items():
        die = filled_columns(dict(zip(by, values, strict=True), physical=is_real), _DIE_COLUMNS)
        key = (tuple(map(die.get, by)), _read_sides(sides), die.get("physical", False))
        tallies[key][_read_face(face, key[1])] += count
    return dict(tallies)


def _require_columns(names: Iterable[str], present: Iterable[str]) -> None:
    if missing := sorted({*names} - {*present}):
        raise WildDieError(
            f"These throws do not record {missing[0]}. Pass a table or its history, which do.",
            field="by",
        )


def _read_sides(sides: object) -> int:
    return whole_number(sides, "sides", 2, MAX_TESTED_SIDES)


def _read_face(face: object, sides: int) -> int:
    number = as_integer(face)
    if number is None or not 1 <= number <= sides:
        raise WildDieError(f"A d{sides} has no face {shown(face)}. Its faces are 1 to {sides}.")
    return number
