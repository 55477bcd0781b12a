"""All that a rule can do, as data: steps that change the total, questions, and endings."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any, Literal, NamedTuple

from wilddie_widget.rules.dice import Die
from wilddie_widget.rules.pools import Groups, Handful


@dataclass(frozen=True, slots=True)
class Add:
    """Add a number to the total."""

    amount: int


@dataclass(frozen=True, slots=True)
class AddDice:
    """Throw dice and add them."""

    die: Die
    count: int


@dataclass(frozen=True, slots=True)
class AddKept:
    """Throw dice, and add only the few that are kept."""

    handful: Handful


@dataclass(frozen=True, slots=True)
class StartOver:
    """Set the total aside, and begin again from 0."""


@dataclass(frozen=True, slots=True)
class KeepBetter:
    """Take the higher of the total and the one that was set aside, or else the lower."""

    lower: bool


@dataclass(frozen=True, slots=True)
class RaiseTo:
    """Lift the total to a floor."""

    floor: int


@dataclass(frozen=True, slots=True)
class Pick:
    """Ask for a face or a card. Each of `answers` is as likely as another."""

    answers: Sequence[int] | Sequence[str]
    of: Literal["die", "wild", "card"]


@dataclass(frozen=True, slots=True)
class Extreme:
    """Add `count` d6s, and ask for the highest face, or else the lowest."""

    count: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Count:
    """Throw dice, and ask how many of those that are kept show each group of faces.

    An answer is worked out as one number, with a digit for each group, to which each die adds.
    """

    handful: Handful
    groups: Groups

    @property
    def digits(self) -> list[int]:
        """What each face adds to that number, from the 1 up."""
        base, sides = self.handful.kept + 1, max(die.sides for die, _ in self.handful.runs)
        digits = [0] * sides
        for place, group in enumerate(self.groups):
            for face in group:
                if face <= sides:
                    digits[face - 1] += base**place
        return digits

    @property
    def most_answers(self) -> int:
        return comb(self.handful.kept + len({*self.digits}) - 1, self.handful.kept)

    def answer(self, number: int) -> tuple[int, ...]:
        base = self.handful.kept + 1
        return tuple([number // base**place % base for place in range(len(self.groups))])


@dataclass(frozen=True, slots=True)
class Reaches:
    """Ask whether the total is at least `number`, or that much above the difficulty."""

    number: int
    from_difficulty: bool

    def threshold(self, difficulty: int) -> int:
        return self.number + difficulty if self.from_difficulty else self.number


@dataclass(frozen=True, slots=True)
class Decide:
    """Ask the policy for one of `choices`, or none."""

    choices: tuple[str, ...]


class Ending(NamedTuple):
    """All that is known of a finished roll but its total. `points` has a count for every kind."""

    success: bool | None
    outcome: str
    event: str
    effect: str
    victory_points: int | None
    points: tuple[tuple[str, int], ...]

    def columns(self) -> dict[str, Any]:
        """Return it under the history's keys."""
        columns = self._asdict()
        columns.update(columns.pop("points"))
        return columns


Step = Add | AddDice | AddKept | RaiseTo | StartOver | KeepBetter
Ask = Pick | Extreme | Count | Reaches | Decide
Trace = tuple[Step | Ask, ...]
