"""What `fairness` is asked to count, and what comes of counting it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_TESTED_SIDES

from .faces import Tallies
from .hypothesis import Hypothesis, read_expected

# A source that has no such column may still say who threw, and which die.
NAMING = ("character", "die")
_USUAL_GROUPINGS = (*NAMING, "session", "role")


class Question(NamedTuple):
    """Faces are counted, of a die with `sides` if that is given, unless totals are `expected`."""

    by: Sequence[str]
    sides: int | None
    expected: Hypothesis | None


class Counted(NamedTuple):
    """Throws, the columns that they are grouped by, and notes on what was left out or assumed."""

    tallies: Tallies
    by: Sequence[str]
    notes: Sequence[str] = ()


def read_question(by: Sequence[str], sides: object, expected: object) -> Question:
    if expected is None:
        return Question(by, None if sides is None else read_sides(sides), None)
    if sides is not None:
        raise WildDieError(
            "expected says which totals can come up, so leave out sides.", field="sides"
        )
    if "role" in by:
        raise WildDieError("A total has no role. Only single dice have one.", field="by")
    return Question(by, None, read_expected(expected))


def read_sides(sides: object) -> int:
    return whole_number(sides, "sides", 2, MAX_TESTED_SIDES)


def require_columns(names: Iterable[str], present: Iterable[object]) -> None:
    known = list(map(str, present))
    for name in names:
        if name not in known:
            hint = "" if name in _USUAL_GROUPINGS else closest(name, [*known, *_USUAL_GROUPINGS])
            raise WildDieError(
                f"These throws do not record {name}.{hint} Pass a table or its history, or a "
                "DataFrame with that column.",
                field="by",
            )
