"""Reading `counts=`: one die's counts, or a mapping from names to those."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files import FaceCounts, is_frame
from wilddie_widget.files.die_numbers import USUAL_SIDES
from wilddie_widget.inputs import as_text, whole_number
from wilddie_widget.limits import MAX_FACE_COUNT, MAX_TESTED_SIDES
from wilddie_widget.logs import PATHS, as_list

from .loose_throws import tally_loose
from .question import Counted, Question


def tally_counts(counts: Any, question: Question) -> Counted:
    if is_frame(counts) or isinstance(counts, PATHS):
        raise WildDieError(
            "counts takes a count for each face, and no DataFrame or file. Give one of those as "
            "the source, as in fairness(frame).",
            field="counts",
        )
    entries = list(counts.items()) if hasattr(counts, "items") else []
    if any(isinstance(each, Iterable) and not isinstance(each, str) for _, each in entries):
        dice = [_named(name, each, question) for name, each in entries]
        _refuse_doubts(dice, question)
    else:
        dice = [FaceCounts(*_one_die(counts, question), is_counted=True)]
    if not any(any(die.counts.values()) for die in dice):
        raise WildDieError("counts holds no throws, so there is nothing to test.", field="counts")
    _refuse_odd_lengths(dice)
    return tally_loose(dice, question)


def _named(key: object, counts: object, question: Question) -> FaceCounts:
    name = as_text(key, "name").strip()
    try:
        return FaceCounts(*_one_die(counts, question), name, name, is_counted=True)
    except WildDieError as error:
        raise WildDieError(f"For {shown(key)}: {error}", field="counts") from None


def _one_die(counts: Any, question: Question) -> tuple[int | None, dict[int, int]]:
    """Return the sides, where they are known, and the count of each face or total."""
    sides, expected = question.sides, question.expected
    if _is_keyed(counts, question):
        pairs = [(_as_face(key), count) for key, count in counts.items()]
    elif expected:
        listed, totals = as_list(counts, "a count for each total"), expected.values
        if expected.is_open_ended or len(listed) != len(totals):
            needed = "counts by total, as it has no highest one"
            if not expected.is_open_ended:
                needed = f"{len(totals):,}, one for each total from {totals[0]} to {totals[-1]}"
            raise WildDieError(
                f"counts has {len(listed):,} where {expected.name} needs {needed}. A mapping such "
                f"as {{{totals[0]}: 3, {totals[1]}: 5}} may leave out totals that never came up.",
                field="counts",
            )
        pairs = list(zip(totals, listed, strict=True))
    else:
        pairs = list(enumerate(as_list(counts, "a count for each face"), 1))
        if sides not in {None, len(pairs)} or not 2 <= len(pairs) <= MAX_TESTED_SIDES:
            needed = str(sides or f"2 to {MAX_TESTED_SIDES:,}")
            raise WildDieError(
                f"counts has {len(pairs):,} where it needs {needed}: "
                "one for each face, with 0 for a face that never fell.",
                field="counts",
            )
        sides = len(pairs)
    for value, _ in pairs:
        if isinstance(value, str):
            raise WildDieError(
                f"{shown(value)} is text, with one count. counts maps whole numbers to counts, as "
                "in {1: 9, 2: 12}, or names to all their counts, as in {'Ana': [9, 12, 8, 11]}.",
                field="counts",
            )
    return sides, {value: whole_number(n, "counts", 0, MAX_FACE_COUNT) for value, n in pairs}


def _as_face(key: Any) -> Any:
    """Read the headings of a form's columns, which are text, as the numbers that they spell."""
    return int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 10 else key


def _is_keyed(counts: Any, question: Question) -> bool:
    """Tell a mapping, or a Series from value_counts(), from a Series that is only a list."""
    if not hasattr(counts, "items"):
        return False
    if not hasattr(counts, "tolist"):
        return True
    keys = list(counts.keys())
    if question.expected:
        return keys != list(range(len(question.expected.values)))
    return keys[:1] != [0]


def _refuse_doubts(dice: list[FaceCounts], question: Question) -> None:
    """Catch one name typed twice, and a die that would pass for a smaller one than the others."""
    [(name, times)] = Counter(die.name for die in dice).most_common(1)
    if times > 1:
        raise WildDieError(
            f"{shown(name)} is in counts twice, but for spaces. Give each die its own name.",
            field="counts",
        )
    faces = {die.name: die.sides or len(die.counts) for die in dice}
    for die in dice:
        if not (die.sides or question.expected) and faces[die.name] < max(faces.values()):
            raise WildDieError(
                f"{shown(die.name)} has counts for {faces[die.name]} faces, where another has "
                f"{max(faces.values())}. Give sides, or a list with a count for each face.",
                field="counts",
            )


def _refuse_odd_lengths(dice: list[FaceCounts]) -> None:
    """Catch the list in a class's counts that has lost or gained a number."""
    lengths = [die.sides for die in dice]
    usual = max(dict.fromkeys(lengths), key=lambda n: (n in USUAL_SIDES, lengths.count(n)))
    for die in dice:
        if usual and die.sides not in {None, usual, *USUAL_SIDES}:
            raise WildDieError(
                f"{shown(die.name)} has {die.sides} counts, where others have {usual}. Give one "
                f"for each face, with 0 for a face that never fell; or test a d{die.sides} alone.",
                field="counts",
            )
