"""Dice that are thrown together, of which the best or the worst few may be kept."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_RULE_DICE

from .dice import Die, explodes_from, thrown_again

Groups = tuple[frozenset[int], ...]
"""The groups of faces that a rule counts."""


class Handful(NamedTuple):
    """A pool, reduced to runs of like dice. It keeps `kept` of them, the `highest` or not."""

    runs: tuple[tuple[Die, int], ...]
    kept: int
    highest: bool = True
    subtracted: bool = False

    @property
    def size(self) -> int:
        return sum(count for _, count in self.runs)

    @property
    def dice(self) -> list[Die]:
        """Each die, in the order that they are thrown."""
        return [die for die, count in self.runs for _ in range(count)]

    def places_kept(self, values: Sequence[int]) -> Sequence[int]:
        """Return the places of the dice that count, in order. Of two alike, the first does."""
        places = range(len(values))
        if self.kept == len(values):
            return places
        return sorted(sorted(places, key=values.__getitem__, reverse=self.highest)[: self.kept])

    def total(self, values: Sequence[int]) -> int:
        """Return what the pool adds, given what each die's whole chain comes to."""
        total = sum(sorted(values, reverse=self.highest)[: self.kept])
        return -total if self.subtracted else total

    def counts(self, faces: Sequence[int], groups: Groups) -> tuple[int, ...]:
        """Return how many of the faces that are kept are in each group."""
        kept = sorted(faces, reverse=self.highest)[: self.kept]
        return tuple([sum(map(group.__contains__, kept)) for group in groups])


@dataclass(frozen=True)
class Pool:
    """Dice of any kinds, thrown together: `Pool([D6] * 4, highest=3)`.

    To be added, dice are ranked by what they add, and an exploding one by its whole chain. To be
    looked at, they are ranked by face. With real dice, an ordinary one's chain is in `faces`.

    Attributes:
        dice: Each `Die`, in the order that they are thrown.
        highest: If set, only this many count, the best ones.
        lowest: Or only this many, the worst ones.
        subtracted: Whether `add_pool` takes it from the total instead.
    """

    dice: Sequence[Die]
    _: KW_ONLY
    highest: int | None = None
    lowest: int | None = None
    subtracted: bool = False
    _handful: Handful = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        given: object = self.dice
        dice: tuple[Any, ...] = tuple(given) if isinstance(given, Collection) else (None,)
        runs = tuple([(die, len([*alike])) for die, alike in groupby(dice)])
        if len(dice) > MAX_RULE_DICE or not all(isinstance(die, Die) for die, _ in runs):
            raise WildDieError(
                f"A Pool takes a list of up to {MAX_RULE_DICE:,} dice, such as [D6] * 4, not "
                f"{shown(self.dice)}.",
                field="dice",
            )
        object.__setattr__(self, "dice", dice)
        handful = Handful(runs, self._kept(), self.lowest is None, bool(self.subtracted))
        if handful.subtracted and any(die.explodes for die, _ in runs):
            raise WildDieError("An exploding die cannot be subtracted.", field="subtracted")
        object.__setattr__(self, "_handful", handful)

    def _kept(self) -> int:
        size = len(self.dice)
        if self.highest is not None and self.lowest is not None:
            raise WildDieError("A Pool keeps its highest dice or its lowest. Give one of the two.")
        for name, number in (("highest", self.highest), ("lowest", self.lowest)):
            if number is not None:
                return min(whole_number(number, name, min(size, 1), MAX_RULE_DICE), size)
        return size


def handful_of(pool: object) -> Handful:
    if not isinstance(pool, Pool):
        raise WildDieError(f"This takes a Pool, such as Pool([D6] * 4), not {shown(pool)}.")
    return pool._handful


def chain(die: Die, again: Die, throw: Callable[[Die], int]) -> list[int]:
    """Throw a die, then `again` for as long as it explodes, and return what each throw adds."""
    face = throw(die)
    scores = [die.score(face)]
    while face >= explodes_from(die):
        face = throw(again)
        scores.append(again.score(face))
    return scores


def chain_in_pool(die: Die, throw: Callable[[Die], int]) -> list[int]:
    """Throw a die of a pool, where an ordinary one stays ordinary as it explodes."""
    return chain(die, thrown_again(die, "ordinary" if die.role == "ordinary" else "extra"), throw)
