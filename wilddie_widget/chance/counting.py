"""In how many ways a pool shows each count of some groups of faces."""

from collections import Counter, defaultdict
from math import comb, prod

from .budget import Budget
from .moves import Count

_WORK_PER_ANSWER = 20
_WORK_PER_CASE = 1.5


def ways_to_count(ask: Count, budget: Budget) -> dict[tuple[int, ...], int]:
    """Return the ways for each answer, out of all the ways in which the dice can fall.

    The dice are dealt out to one band of faces after another, the best first, until enough are
    kept. So the work grows with the answers, and not with the ways.
    """
    budget.spend(_WORK_PER_ANSWER * min(ask.most_answers, 2**64))
    kinds: Counter[int] = Counter()
    for die, count in ask.handful.runs:
        kinds[die.sides] += count
    dropped = ask.handful.size - ask.handful.kept
    faces_left = [*kinds]
    finished: defaultdict[int, int] = defaultdict(int)
    dealing: dict[tuple[tuple[int, ...], int], int] = {((*kinds.values(),), 0): 1}
    for digit, band in _bands(ask):
        for kind, sides in enumerate(kinds):
            if not (width := sum(face <= sides for face in band)):
                continue
            faces_left[kind] -= width
            before, dealing = dealing, defaultdict(int)
            for (waiting, number), ways in before.items():
                dice, room = waiting[kind], sum(waiting) - dropped
                shares = range(dice + 1) if faces_left[kind] else [dice]
                budget.spend(_WORK_PER_CASE * len(shares))
                for share in shares:
                    rest = (*waiting[:kind], dice - share, *waiting[kind + 1 :])
                    here = ways * comb(dice, share) * width**share
                    if share < room:
                        dealing[rest, number + share * digit] += here
                    else:
                        finished[number + room * digit] += here * prod(map(pow, faces_left, rest))
    return {ask.answer(number): ways for number, ways in finished.items() if ways}


def _bands(ask: Count) -> list[tuple[int, list[int]]]:
    """Return faces that count alike, with their digit. If some dice are dropped, in kept order."""
    faces = [*enumerate(ask.digits, 1)]
    if ask.handful.kept < ask.handful.size:
        return [(digit, [face]) for face, digit in sorted(faces, reverse=ask.handful.highest)]
    bands: defaultdict[int, list[int]] = defaultdict(list)
    for face, digit in faces:
        bands[digit].append(face)
    return [*bands.items()]
