"""Kinds of dice, and dice that have fallen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple, get_args

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_integer, is_flag, whole_number
from wilddie_widget.limits import MAX_NUMBER, MAX_SIDES

Role = Literal["ordinary", "wild", "extra"]
Mark = Literal["", "scores", "misses", "cancels", "explodes", "dropped", "kept"]


@dataclass(frozen=True, slots=True)
class Die:
    """A kind of die, and what its faces add to the total.

    Attributes:
        sides: Its faces run from 1 to this.
        role: Real "ordinary" dice are typed in as `faces`; "wild" and "extra" ones as `wild`.
        success_on: If set, a face of this or more adds one success and any other nothing.
            If not, a face adds itself.
        explodes: If True, the highest face is added and thrown again, for as long as it shows. A
            number in the die's upper half does the same for every face from there up.
        first_one: If set, what a 1 on the first throw adds instead.
        adds: If set, what each face adds instead of itself, from the 1 up: (-1, 0, 1).
    """

    sides: int = 6
    role: Role = "ordinary"
    success_on: int | None = None
    explodes: bool | int = False
    first_one: int | None = None
    adds: Sequence[int] | None = None

    def __post_init__(self) -> None:
        whole_number(self.sides, "sides", 2, MAX_SIDES)
        if self.success_on is not None:
            whole_number(self.success_on, "success_on", 1, self.sides)
        if self.first_one is not None:
            whole_number(self.first_one, "first_one", -MAX_SIDES, MAX_SIDES)
        if self.explodes and not is_flag(self.explodes) and as_integer(self.explodes) != 1:
            whole_number(self.explodes, "explodes", self.sides // 2 + 1, self.sides)
        if self.role not in get_args(Role):
            raise WildDieError(f"A die's role is one of {get_args(Role)}, not {self.role!r}.")
        if self.adds is not None:
            object.__setattr__(self, "adds", _read_adds(self))
        if min(map(self.score, range(explodes_from(self), self.sides + 1)), default=1) < 1:
            raise WildDieError("A face that explodes must add 1 or more.", field="explodes")

    def score(self, face: int) -> int:
        """Return what `face` adds to the total on this die's first throw."""
        if face == 1 and self.first_one is not None:
            return self.first_one
        if self.adds:
            return self.adds[face - 1]
        return face if self.success_on is None else int(face >= self.success_on)


def explodes_from(die: Die) -> int:
    """Return the lowest face that explodes, or one that the die lacks."""
    if not die.explodes:
        return die.sides + 1
    return die.sides if die.explodes == 1 else int(die.explodes)


def _read_adds(die: Die) -> tuple[int, ...]:
    if not isinstance(die.adds, Sequence) or len(die.adds) != die.sides or die.success_on:
        raise WildDieError(
            f"adds takes a number for each of a d{die.sides}'s faces, and no success_on beside it. "
            f"It is {shown(die.adds)}.",
            field="adds",
        )
    return tuple(whole_number(each, "adds", -MAX_NUMBER, MAX_NUMBER) for each in die.adds)


D6 = Die()


class ThrownDie(NamedTuple):
    """One throw, and how a picture should set it apart."""

    sides: int
    face: int
    role: Role
    mark: Mark = ""


def as_counted(dice: Iterable[ThrownDie], count_as: Iterable[int]) -> list[tuple[ThrownDie, str]]:
    """Give ordinary dice the faces that a choice makes them count as, and words for the change."""
    faces, counted = iter(count_as), []
    for die in dice:
        face = next(faces, die.face) if die.role == "ordinary" else die.face
        is_changed = face != die.face and 1 <= face <= die.sides
        counted.append((die._replace(face=face), f"was {die.face}") if is_changed else (die, ""))
    return counted


def counts_successes(die: Die) -> bool:
    return die.success_on is not None or bool(die.adds and {*die.adds} <= {0, 1})


@cache
def scores(die: Die) -> tuple[int, ...]:
    """Return what each face adds on a first throw, from the 1 up."""
    return tuple(die.score(face) for face in range(1, die.sides + 1))


@cache
def thrown_again(die: Die, role: Role = "extra") -> Die:
    """Return `die` as it is on every throw after the first."""
    return replace(die, role=role, first_one=None)


@cache
def fallen(die: Die) -> tuple[ThrownDie, ...]:
    """Return the record of a throw of `die` for each face, from the 1 up."""
    faces = range(1, die.sides + 1)
    return tuple(ThrownDie(die.sides, face, die.role, _mark(die, face)) for face in faces)


def _mark(die: Die, face: int) -> Mark:
    if face >= explodes_from(die):
        return "explodes"
    if die.score(face) < 0:
        return "cancels"
    if not counts_successes(die):
        return ""
    return "scores" if die.score(face) else "misses"
