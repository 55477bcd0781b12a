"""Answering for the dice exactly, with whole-number weights."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from operator import add, sub
from typing import NamedTuple

from wilddie_widget.rules.dice import D6, Die, explodes_from, scores, thrown_again
from wilddie_widget.rules.pools import Handful

from .budget import Budget
from .counting import ways_to_count
from .keeping import Kind, kept_sum
from .moves import Count
from .series import Decay, Factor
from .tally import Tally, TooShallow

_WORK_PER_ADDITION = 0.06
_BITS_THAT_DOUBLE_IT = 1500
_BITS_OF_A_SMALL_FACTOR = 150
_WORK_PER_PRODUCT = 0.5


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
        self._kept_sums: dict[tuple[Handful, int | None], Tally] = {}
        self._counts: dict[Count, dict[tuple[int, ...], int]] = {}

    def add_dice(self, rolls: Tally, die: Die, count: int) -> Tally:
        if die.explodes:
            return self._add_exploding(rolls, die, count)
        faces = scores(die)
        if len(rolls.weights) == 1 and not rolls.beyond:
            self._charge_for_pool(faces, count)
            return self._add(rolls, count * min(faces), _pool(faces, count), die.sides**count)
        for _ in range(count):  # quicker than one product of two long lists
            rolls = self._add(rolls, min(faces), _pool(faces, 1), die.sides)
        return rolls

    def add_kept(self, rolls: Tally, handful: Handful) -> Tally:
        least = min(_least(die) for die, _ in handful.runs)
        length = None
        if steps := [max(_explosion(die).decay.steps) for die, _ in handful.runs if die.explodes]:
            length = self._listed(rolls, handful.kept * least, max(steps), handful.kept) or 1
        if (handful, length) not in self._kept_sums:
            self._kept_sums[handful, length] = self._kept_sum(handful, least, length)
        pool = self._kept_sums[handful, length]
        return self._add(rolls, *pool[:2], pool.denominator, pool.beyond)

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
                parts[top] = self._add(rolls, count, ways, D6.sides**count)
            else:  # the same dice turned over
                bottom = D6.sides + 1 - top
                parts[bottom] = self._add(rolls, count * bottom, ways[::-1], D6.sides**count)
        return parts

    def pick(self, rolls: Tally, groups: list[list[int]]) -> list[Tally]:
        places = sum(map(len, groups))
        self._charge(len(groups) * len(rolls.weights) * 2, rolls.denominator.bit_length())
        return [rolls.share(len(group), places) for group in groups]

    def count(self, rolls: Tally, ask: Count) -> dict[tuple[int, ...], Tally]:
        if ask not in self._counts:
            self._counts[ask] = ways_to_count(ask, self._budget)
        ways = self._counts[ask]
        whole = sum(ways.values())
        self._charge(len(ways) * len(rolls.weights) * 2, (rolls.denominator * whole).bit_length())
        return {answer: rolls.share(part, whole) for answer, part in ways.items()}

    def keep_better(self, rolls: Tally, aside: Tally, *, lower: bool) -> Tally:
        spread = max(rolls.end, aside.end) - min(rolls.low, aside.low)
        self._charge(spread * 20, rolls.denominator.bit_length())
        return rolls.or_better(aside, lower=lower)

    def _add(
        self, rolls: Tally, low: int, pool: Sequence[int], denominator: int, beyond: int = 0
    ) -> Tally:
        """Add dice whose sums from `low` up have the weights `pool`, and all higher `beyond`."""
        denominator *= rolls.denominator
        shorter, longer = sorted([pool, rolls.weights], key=len)
        # Higher totals could also come from those that are lumped together, so they join them.
        lengths = [len(rolls.weights)] * bool(rolls.beyond) + [len(pool)] * bool(beyond)
        factor = Factor(shorter, min(lengths, default=None))
        self._charge(len(longer) * factor.passes, denominator.bit_length())
        weights = factor.times(longer)
        lump = rolls.mass * (sum(pool) + beyond) - sum(weights) if lengths else 0
        return Tally(rolls.low + low, weights, lump, denominator)

    def _listed(self, rolls: Tally, least: int, step: int, count: int) -> int:
        """Return how many totals to list, after `count` exploding dice that add `least` or more."""
        low, length = rolls.low + least, len(rolls.weights)
        if not rolls.beyond:
            length = max(self._horizon, rolls.end + count * step) + self._depth * step - low
            length = max(length, self._length, 1)
            self.shortest = min(length, self.shortest or length)
        if (missing := self._horizon - low - length) > 0:
            raise TooShallow(missing)  # now, rather than after all the work
        return length

    def _add_exploding(self, rolls: Tally, die: Die, count: int) -> Tally:
        least, decay, *_ = _explosion(die)
        length = self._listed(rolls, count * least, max(decay.steps), count)
        return self._explode(rolls, die, count, length)

    def _explode(self, rolls: Tally, die: Die, count: int, length: int) -> Tally:
        least, decay, first, later = _explosion(die)
        # No listed total takes more throws than this, so every division by the sides is exact.
        throws = 2 * count + length // min(decay.steps)
        stops = Factor(first, length)
        bits = throws * die.sides.bit_length()
        before = rolls.denominator.bit_length()
        self._charge(count * length * (stops.passes + len(decay.steps) + 12), bits + before)
        self._charge(
            len(rolls.weights) * min(bits, before) / _BITS_OF_A_SMALL_FACTOR, bits + before
        )
        scale = die.sides**throws
        weights = [weight * scale for weight in rolls.weights] + [0] * (length - len(rolls.weights))
        for _ in range(count):
            if die.first_one is None:
                weights = decay.chained(stops.times(weights))
            else:  # the first throw scores its own way, so the chain starts after it
                exploded = decay.chained(Factor(later, length).times(weights))
                weights = [both // die.sides for both in map(add, stops.times(weights), exploded)]
        lump = rolls.mass * scale - sum(weights)
        return Tally(rolls.low + count * least, weights, lump, rolls.denominator * scale)

    def _kept_sum(self, handful: Handful, least: int, length: int | None) -> Tally:
        """List `length` sums, or all. One more value stands for every die that is past them."""
        values = length or max(max(scores(die)) for die, _ in handful.runs) - least + 1
        kinds = []
        for die, count in handful.runs:
            offset = min(_least(die) - least, values)
            one, decay = Tally(0, [*_pool(scores(die), 1)]), None
            if die.explodes:
                decay = _explosion(die).decay
                one = self._explode(Tally(0, [1]), die, 1, values)
            listed = [*[0] * offset, *one.weights, *[0] * values][:values]
            kinds.append(Kind(count, [*listed, one.mass - sum(listed)], decay))
        bits = sum(kind.dice * sum(kind.weights).bit_length() for kind in kinds)
        limit = length or handful.kept * (values - 1) + 1
        self._charge(limit + bits, bits)
        one_die = bits // handful.size

        def charge(additions: int, products: int) -> None:
            self._charge(additions * (1 + one_die / _BITS_OF_A_SMALL_FACTOR), bits)
            self._budget.spend(
                products * (_WORK_PER_PRODUCT + (bits / _BITS_THAT_DOUBLE_IT) ** 1.7)
            )

        weights = kept_sum(kinds, handful.kept, limit, charge, highest=handful.highest)
        whole = prod(sum(kind.weights) ** kind.dice for kind in kinds)
        return Tally(handful.kept * least, weights, whole - sum(weights), whole)

    def _charge_for_pool(self, faces: tuple[int, ...], count: int) -> None:
        spread = max(faces) - min(faces) + 1
        additions = count * count * spread * Factor(_pool(faces, 1)).passes // 2
        self._charge(additions, count * len(faces).bit_length())

    def _charge(self, additions: float, bits: int) -> None:
        self._budget.spend(additions * _WORK_PER_ADDITION * (1 + bits / _BITS_THAT_DOUBLE_IT))


class _Explosion(NamedTuple):
    """An exploding die adds `least` or more, and a step of its `decay` as it explodes.

    `first` and `later` count the faces that stop it on its first throw and on its second, by how
    far above `least` they leave it.
    """

    least: int
    decay: Decay
    first: Sequence[int]
    later: Sequence[int]


@lru_cache(maxsize=256)
def _explosion(die: Die) -> _Explosion:
    stops = explodes_from(die) - 1
    first_stops, steps = scores(die)[:stops], scores(die)[stops:]
    later_stops = [step + score for step in steps for score in scores(thrown_again(die))[:stops]]
    least = min(*first_stops, *later_stops)
    first = _by_value([score - least for score in first_stops])
    later = _by_value([score - least for score in later_stops])
    return _Explosion(least, Decay(steps, die.sides), first, later)


def _least(die: Die) -> int:
    return _explosion(die).least if die.explodes else min(scores(die))


def _by_value(values: Sequence[int]) -> list[int]:
    """Count how often each value occurs, from 0 up."""
    return [*map(Counter(values).__getitem__, range(max(values) + 1))]


@lru_cache(maxsize=256)
def _pool(faces: tuple[int, ...], count: int) -> Sequence[int]:
    """Return the ways in which `count` dice make each sum, from the lowest up."""
    one, ways = Factor(_by_value([face - min(faces) for face in faces])), [1]
    for _ in range(count):
        ways = one.times(ways)
    return ways
