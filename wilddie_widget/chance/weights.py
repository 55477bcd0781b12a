"""Answering for the dice exactly, with whole-number weights."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import add, sub
from typing import NamedTuple

from wilddie_widget.rules.dice import D6, Die, scores, thrown_again

from .budget import Budget
from .tally import Tally, TooShallow

_WORK_PER_ADDITION = 0.06
_BITS_THAT_DOUBLE_IT = 1500


class Weights:
    """Gives every answer its exact share.

    Explosions are listed to `depth` more throws than it takes to pass `horizon`. The rest of their
    weight is kept, as the tally's `beyond`. At least `length` totals are listed in any case, and
    `shortest` records the fewest that were.
    """

    def __init__(self, horizon: int, depth: int, length: int, budget: Budget) -> None:
        self.shortest: int | None = None
        self._length = length
        self._horizon = horizon
        self._depth = depth
        self._budget = budget

    def add_dice(self, rolls: Tally, die: Die, count: int) -> Tally:
        if die.explodes:
            return self._add_exploding(rolls, die, count)
        faces = scores(die)
        self._charge_for_pool(faces, count)
        return self._add_pool(rolls, count * min(faces), _pool(faces, count), die.sides**count)

    def add_by_extreme(self, rolls: Tally, count: int, *, highest: bool) -> dict[int, Tally]:
        parts = {}
        lower: Sequence[int] = ()
        for top in scores(D6):
            faces = scores(D6)[:top]
            self._charge_for_pool(faces, count)
            up_to_top = _pool(faces, count)
            ways = [*map(sub, up_to_top, lower), *up_to_top[len(lower) :]]
            lower = up_to_top
            if highest:
                parts[top] = self._add_pool(rolls, count, ways, D6.sides**count)
            else:  # the same dice turned over
                bottom = D6.sides + 1 - top
                parts[bottom] = self._add_pool(rolls, count * bottom, ways[::-1], D6.sides**count)
        return parts

    def pick(self, rolls: Tally, groups: list[list[int]]) -> list[Tally]:
        places = sum(map(len, groups))
        return [self._add_pool(rolls, 0, [len(group)], places) for group in groups]

    def _add_pool(self, rolls: Tally, low: int, pool: Sequence[int], denominator: int) -> Tally:
        denominator *= rolls.denominator
        self._charge(len(pool) * len(rolls.weights) * 2, denominator.bit_length())
        weights = _product(rolls.weights, pool)
        if not rolls.beyond:
            return Tally(rolls.low + low, weights, 0, denominator)
        # Higher totals could also come from those that are lumped together, so they join them.
        weights = weights[: len(rolls.weights)]
        return Tally(rolls.low + low, weights, rolls.mass * sum(pool) - sum(weights), denominator)

    def _add_exploding(self, rolls: Tally, die: Die, count: int) -> Tally:
        least, step, first, later = _explosion(die)
        low = rolls.low + count * least
        length = len(rolls.weights)
        if not rolls.beyond:
            length = max(self._horizon, rolls.end + count * step) + self._depth * step - low
            length = max(length, self._length)
            self.shortest = min(length, self.shortest or length)
        if (missing := self._horizon - low - length) > 0:
            raise TooShallow(missing)  # now, rather than after all the work

        # No listed total takes more throws than this, so every division by the sides is exact.
        throws = 2 * count + length // step
        self._charge(count * length * (die.sides + 13), throws * die.sides.bit_length())
        scale = die.sides**throws
        weights = [weight * scale for weight in rolls.weights]
        for _ in range(count):
            if die.first_one is None:
                weights = _chained(_shifted_sum(weights, first, length), step, die.sides)
            else:  # the first throw scores its own way, so the chain starts after it
                stopped = _shifted_sum(weights, first, length)
                exploded = _chained(_shifted_sum(weights, later, length), step, die.sides)
                weights = [both // die.sides for both in map(add, stopped, exploded)]
        return Tally(low, weights, rolls.mass * scale - sum(weights), rolls.denominator * scale)

    def _charge_for_pool(self, faces: tuple[int, ...], count: int) -> None:
        spread = max(faces) - min(faces) + 1
        self._charge(count * count * spread * len({*faces}) // 2, count * len(faces).bit_length())

    def _charge(self, additions: int, bits: int) -> None:
        self._budget.spend(additions * _WORK_PER_ADDITION * (1 + bits / _BITS_THAT_DOUBLE_IT))


class _Explosion(NamedTuple):
    """An exploding die adds `least` or more, and `step` for each throw that explodes.

    `first` and `later` count the faces that stop it on its first throw and on its second, by how
    far above `least` they leave it.
    """

    least: int
    step: int
    first: Counter[int]
    later: Counter[int]


@lru_cache(maxsize=256)
def _explosion(die: Die) -> _Explosion:
    *first_stops, step = scores(die)
    *later_stops, _ = scores(thrown_again(die))
    least = min(*first_stops, step + min(later_stops))
    first = Counter(score - least for score in first_stops)
    later = Counter(score + step - least for score in later_stops)
    return _Explosion(least, step, first, later)


def _chained(stopped: list[int], step: int, sides: int) -> list[int]:
    """Let any number of explosions precede a last throw: a geometric series, summed as it goes."""
    chain = [0] * step
    for place, weight in enumerate(stopped):
        chain.append((weight + chain[place]) // sides)
    return chain[step:]


@lru_cache(maxsize=256)
def _pool(faces: tuple[int, ...], count: int) -> Sequence[int]:
    """Return the ways in which `count` dice make each sum, from the lowest up."""
    shifts = Counter(face - min(faces) for face in faces)
    ways = [1]
    for _ in range(count):
        ways = _shifted_sum(ways, shifts, len(ways) + max(shifts))
    return ways


def _product(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Return the weights of a sum, given those of its two parts."""
    shorter, longer = sorted([first, second], key=len)
    return _shifted_sum(longer, dict(enumerate(shorter)), len(first) + len(second) - 1)


def _shifted_sum(weights: Sequence[int], shifts: dict[int, int], length: int) -> list[int]:
    """Add up copies of `weights`, each moved up and multiplied, as far as `length`."""
    result = [0] * length
    for shift, times in shifts.items():
        if times:
            copy = weights if times == 1 else [weight * times for weight in weights]
            span = slice(shift, shift + len(weights))
            result[span] = map(add, result[span], copy)
    return result
