"""A probe that looks at the Wild Die, also where a rule adds or counts it without looking."""

from functools import lru_cache
from itertools import groupby

from wilddie_widget.rules.dice import Die, explodes_from, scores, thrown_again
from wilddie_widget.rules.pools import Groups, Handful

from .probe import Probe


class WildProbe(Probe):
    """Asks for the first face of the first Wild Die. The totals and endings stay the same."""

    _has_seen = False

    def _throw(self, die: Die) -> int:
        self._has_seen = self._has_seen or die.role == "wild"
        return super()._throw(die)

    def _add_dice(self, count: int, die: Die, why: str) -> None:
        if self._is_unseen(die):
            self.add_face(die, self._throw(die))
            count -= 1
        if count:
            super()._add_dice(count, die, why)

    def _add_pool(self, handful: Handful, why: str) -> None:
        dice = handful.dice
        if wild := next(filter(self._is_unseen, dice), None):
            dice[dice.index(wild)] = _showing(wild, self._throw(wild))
            handful = handful._replace(runs=_runs(dice))
        super()._add_pool(handful, why)

    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]:
        dice = handful.dice
        if not (wild := next(filter(self._is_unseen, dice), None)):
            return super()._count(handful, groups)
        dice.remove(wild)
        faces = [self._throw(wild)]
        others = handful._replace(runs=_runs(dice), kept=min(handful.kept, len(dice)))
        if not dice:
            return handful.counts(faces, groups)
        if handful.kept == handful.size:
            both = zip(super()._count(others, groups), handful.counts(faces, groups), strict=True)
            return (*map(sum, both),)
        # Whether it is kept depends on the very faces of the others.
        every = range(1, max(die.sides for die in dice) + 1)
        counts = super()._count(others, tuple(frozenset([face]) for face in every))
        faces += [face for face, count in zip(every, counts, strict=True) for _ in range(count)]
        return handful.counts(faces, groups)

    def _is_unseen(self, die: Die) -> bool:
        return die.role == "wild" and not self._has_seen


def _runs(dice: list[Die]) -> tuple[tuple[Die, int], ...]:
    return tuple((die, len([*alike])) for die, alike in groupby(dice))


@lru_cache(maxsize=256)
def _showing(die: Die, face: int) -> Die:
    """Return a die that adds what `die` does when its first throw is `face`."""
    first, stops = die.score(face), explodes_from(die) - 1
    if face <= stops:
        return Die(die.sides, adds=[first] * die.sides)
    # One face that does not explode ends every chain, so those carry the first throw.
    later = scores(thrown_again(die))
    adds = [*(score + first for score in later[:stops]), *later[stops:]]
    return Die(die.sides, explodes=die.explodes, adds=adds)
