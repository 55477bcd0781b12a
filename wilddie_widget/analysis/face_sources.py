"""Counting faces from every kind of source that `fairness` takes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files import FaceCounts, filled_columns, frame_columns, is_frame, read_throws
from wilddie_widget.files.cells import cell_text, keyword
from wilddie_widget.files.die_numbers import USUAL_SIDES, smaller_die
from wilddie_widget.files.face_headings import COUNT_HEADINGS, DIE_HEADINGS, die_name
from wilddie_widget.files.face_tables import TO_PART_DICE
from wilddie_widget.files.tables.records import frame_headings
from wilddie_widget.inputs import as_integer, whole_number
from wilddie_widget.limits import FEWEST_THROWS_A_FACE, MAX_FACE_COUNT, MAX_TESTED_SIDES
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


class Counted(NamedTuple):
    """Throws, the columns that they are grouped by, and notes on what was left out or assumed."""

    tallies: Tallies
    by: Sequence[str]
    notes: Sequence[str] = ()


def tally_source(source: object, by: Sequence[str], sides: object, variant: object) -> Counted:
    """Return the throws in a source. Dice that it names stay apart, under a last column `die`."""
    wanted = None if sides is None else _read_sides(sides)
    counted = _tally(unwrapped(source), by, wanted, variant)
    kept = {key: tally for key, tally in counted.tallies.items() if wanted in {None, key[1]}}
    if counted.tallies and not kept:
        found = ", ".join(f"d{each}" for each in sorted({key[1] for key in counted.tallies}))
        raise WildDieError(
            f"The source has no d{wanted}, only {found}. Leave out sides.", field="sides"
        )
    return counted._replace(tallies=kept)


def tally_counts(counts: Any, by: Sequence[str], sides: object) -> Counted:
    """Return the throws in a list of counts, or in a mapping from faces to counts."""
    wanted = None if sides is None else _read_sides(sides)
    if is_frame(counts):
        raise WildDieError(
            "counts takes one die's counts. Give a table of them as the source: fairness(frame).",
            field="counts",
        )
    # A Series from value_counts() is indexed by face, in no order. One indexed from 0 is a list.
    if hasattr(counts, "items") and list(counts.keys())[:1] != [0]:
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


def _tally(source: Any, by: Sequence[str], sides: int | None, variant: object) -> Counted:
    if is_frame(source) and len(frame_columns(source, ["sides", "face", "role"])) == 3:
        return _listed_dice(
            frame_headings(source), lambda name: frame_columns(source, [name])[name], by
        )
    if isinstance(source, PATHS) or is_frame(source):
        if (throws := read_throws(source, sides)) is not None:
            return _loose_throws(throws, by, sides, throws.notes)
    elif not isinstance(source, Table):
        source = as_list(source, "a table, a history, a DataFrame, a path or a list of faces")
        if source and not isinstance(source[0], Mapping | Roll):
            return _loose_throws([FaceCounts(sides, _bare_faces(source))], by, sides)
        if source and all(isinstance(row, Mapping) and "face" in row for row in source):
            names = list(dict.fromkeys(chain.from_iterable(source)))
            return _listed_dice(names, lambda name: [row.get(name) for row in source], by)
    history = read_history(source, variant)
    # Only a rule can tell a row's dice apart, but a table has kept them.
    if isinstance(source, Table) and any(row["variant"] not in history.variants for row in history):
        return _tally(source.dice_history, by, sides, variant)
    tallies, notes = tally_history(history, by)
    return Counted(tallies, by, notes)


def _bare_faces(items: list[Any]) -> Counter[int]:
    faces = list(map(as_integer, items))
    if None in faces:
        raise WildDieError(
            f"Faces are whole numbers, such as [3, 5], not {shown(items[faces.index(None)])}."
        )
    return Counter(face for face in faces if face is not None)


def _loose_throws(
    throws: Sequence[FaceCounts], by: Sequence[str], sides: int | None, notes: Sequence[str] = ()
) -> Counted:
    """Count throws that belong to no roll. They are taken to be of real dice."""
    _require_columns(by, ["character" for each in throws if each.character])
    is_named = any(each.name and not (by and each.name == each.character) for each in throws)
    tallies: Tallies = defaultdict(Counter)
    for each in throws:
        if (die := each.sides or sides or _evident_sides(each)) is None:
            hint = f" If {each.name} in the Die column is the sides, write d{each.name}."
            raise WildDieError(
                "Bare faces need sides, as in sides=6, since a face that never fell counts too."
                + hint * (each.name.isdecimal() and int(each.name[:9]) > max(each.counts)),
                field="sides",
            )
        group = (each.character,) * len(by) + (each.name,) * is_named
        for face, count in each.counts.items():
            if count:
                key = (group, _read_sides(die), True)
                tallies[key][_read_face(face, die)] += whole_number(
                    count, "counts", 0, MAX_FACE_COUNT
                )
        notes = [*notes, *_doubt_of_sides(each, die)]
    if not by and len({each.character for each in throws}) > len(tallies):
        notes = [*notes, "The characters' dice are pooled. by='character' tests them apart."]
    return Counted(dict(tallies), [*by, "die"] if is_named else by, notes)


def _doubt_of_sides(throws: FaceCounts, sides: int) -> list[str]:
    """Point out a named die that may look biased only for being tested as a larger one."""
    is_tested = sum(throws.counts.values()) >= FEWEST_THROWS_A_FACE * sides
    if not (throws.name and is_tested and (smaller := smaller_die(throws.counts, sides))):
        return []
    doubt = f"{shown(throws.name)} was tested as a d{sides}, but showed no face above {smaller}."
    return [f"{doubt} If it is a smaller die, add a Sides column."]


def _evident_sides(throws: FaceCounts) -> int | None:
    """Tell the die from counts that name every face of a usual one."""
    sides = len(throws.counts)
    is_whole = sides in USUAL_SIDES and throws.counts.keys() == set(range(1, sides + 1))
    return sides if throws.is_counted and is_whole else None


def _listed_dice(
    names: Sequence[Any], column: Callable[[Any], list[Any]], by: Sequence[str]
) -> Counted:
    """Count rows of `dice_history`: one a throw, unless they were given a count."""
    _require_columns(["sides", *by], names)
    added = [name for name in names if name not in {*_DIE_COLUMNS, "roll_id"}]
    count, label = (_headed(added, words) for words in (COUNT_HEADINGS, DIE_HEADINGS))
    faces = column("face")
    cells = [
        column(name) if name is not None and name in names else [default] * len(faces)
        for name, default in [("physical", True), (count, 1), (label, "")]
    ]
    try:
        throws = Counter(zip(column("sides"), faces, *cells, *map(column, by), strict=True))
    except TypeError:
        raise WildDieError("A row of dice holds a list where it needs one value.") from None
    is_named = any(map(_label, set(cells[-1])))
    tallies: Tallies = defaultdict(Counter)
    for (sides, face, is_real, times, name, *values), rows in throws.items():
        die = filled_columns(dict(zip(by, values, strict=True), physical=is_real), _DIE_COLUMNS)
        group = (*map(die.get, by), *[_label(name)] * is_named)
        key = (group, _read_sides(sides), die.get("physical", False))
        if fell := rows * whole_number(times, "count", 0, MAX_FACE_COUNT):
            tallies[key][_read_face(face, key[1])] += fell
    unused = ", ".join(shown(name) for name in added if name not in (count, label))
    note = f"Columns not used: {unused}. {TO_PART_DICE} Counts go under Count."
    return Counted(dict(tallies), [*by, "die"] if is_named else by, [note] * bool(unused))


def _headed(names: Sequence[Any], headings: Sequence[str]) -> Any:
    return next((name for word in headings for name in names if keyword(str(name)) == word), None)


def _label(value: object) -> str:
    return die_name(cell_text(value))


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
