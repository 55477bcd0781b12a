"""Checking the faces in a hand-kept row against its code and its total, by playing them."""

from collections.abc import Iterator
from typing import NamedTuple

from wilddie_widget.errors import FaceNeeded, WildDieError
from wilddie_widget.results import Row
from wilddie_widget.results.replay import later_faces, replay
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import previews


class Throw(NamedTuple):
    """What a row says fell. The pool is sorted, so that one check serves many rows."""

    faces: str
    wild: int | None
    extra_faces: str
    card: str
    chosen: str
    total: int

    @classmethod
    def of(cls, row: Row) -> "Throw":
        faces = " ".join(sorted(row["faces"].split(), key=int, reverse=True))
        return cls(faces, *(row[name] for name in cls._fields[1:]))


def fault_of_faces(call: Call, throw: Throw) -> str:
    """Say what the faces fail to do, or give "" if nothing written down is against them."""
    try:
        if any(total in (None, throw.total) for total in _totals(call, throw)):
            return ""
    except WildDieError:
        return f"do not fit {call.code!r}"
    return f"do not make {throw.total} without a spend"


def _totals(call: Call, throw: Throw) -> Iterator[int | None]:
    """Give each total that these dice can make, and None where one that is unknown decides."""
    row = throw._asdict()
    try:
        played = replay(row, call)
    except FaceNeeded as need:
        if need.field == "faces":
            raise
        if later_faces(row):
            yield None
        else:
            for face in range(1, need.sides + 1):
                yield from _totals(call, throw._replace(extra_faces=str(face)))
        return
    if len(throw.faces.split()) > len(played.faces):
        # Without a column of its own, a Wild Die that is one of the pool stands among the faces.
        if throw.wild is not None or len(played.faces) >= call.dice:
            raise WildDieError("There are too many faces.")
        yield None
    yield None if played.card and not throw.card else played.total
    yield from (preview.total for preview in previews(call, played, played.questions).values())
