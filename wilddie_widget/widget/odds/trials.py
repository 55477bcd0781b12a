"""Trials for the Odds tab. The page keeps the tally, and the table never hears of them."""

from collections import Counter
from itertools import accumulate

from msgspec import Struct

from wilddie_widget.analysis.inference import count_band
from wilddie_widget.chance import simulation_of
from wilddie_widget.chance.budget import FULL_BUDGET
from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_TRIALS
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.matchup import matchup_of

_MOST_A_CLICK = 10_000
# Evenly spaced on the chart's log axis, so that a reply is small however many trials there are.
_MILESTONES = sorted({round(10 ** (step / 20)) for step in range(20 * len(str(MAX_TRIALS)))})


class Batch(Struct):
    """`counts` holds each total, its trials and the failures among them.

    `run` holds each milestone that was passed, with the successes and the sum of these trials up
    to it.
    """

    counts: list[tuple[int, int, int]]
    run: list[tuple[int, int, int]]
    wins: int
    sum: int
    judged: bool


@query
def more_trials(context: Context, draft: Draft, n: int, done: int) -> Batch:
    """Throw `n` trials that follow `done` earlier ones, each with the present deck."""
    n = whole_number(n, "n", 1, _MOST_A_CLICK)
    if not 0 <= done <= MAX_TRIALS - n:
        raise WildDieError(f"A simulation is limited to {MAX_TRIALS:,} trials. Reset it to go on.")
    matchup = matchup_of(context, draft)
    call, _, drawn = matchup.own
    trials = simulation_of(matchup.against_other(call, FULL_BUDGET), n, drawn=drawn)
    totals, success = trials["total"].tolist(), trials["success"].tolist()
    failures = Counter(total for total, won in zip(totals, success, strict=True) if won is False)
    wins = [*accumulate(int(won is True) for won in success)]
    sums = [*accumulate(totals)]
    passed = {each: each - done - 1 for each in _MILESTONES if done < each <= done + n}
    return Batch(
        counts=[(total, count, failures[total]) for total, count in Counter(totals).items()],
        run=[(each, wins[place], sums[place]) for each, place in passed.items()],
        wins=wins[-1],
        sum=sums[-1],
        judged=None not in success,
    )


@query
def rate_band(_: Context, chance: float, trials: int, until: int) -> list[tuple[int, float, float]]:
    """Give the rates between which at least 95% of runs lie, by the binomial distribution itself.

    They are given at each milestone up to `until`, and at the present number of `trials`.
    """
    trials = whole_number(trials, "trials", 0, MAX_TRIALS)
    if not 0 <= chance <= 1:
        raise WildDieError("A chance lies between 0 and 1.", field="chance")
    counts = sorted({trials, *(each for each in _MILESTONES if each <= until)} - {0})
    bands = {n: count_band({chance: n}) for n in counts}
    return [(n, low / n, high / n) for n, (low, high) in bands.items()]
