"""Any dice and the example rules: odds beside icepool, trials beside NumPy and roll_many.

Odds are timed in a new process for each run, since both sides remember what they have worked out.
"""

import runpy
import subprocess
import sys
import time
from pathlib import Path

from timing import best_of, duration, report

PROCESSES = 7
TRIALS = 10**6
FEW_TRIALS = 1_000
NOTATION = ("10d10kh3", "20d6dl4", "100d20", "100d10>=7")


def example(file, name):
    return runpy.run_path(Path(__file__).parents[1] / "examples" / "rules" / file)[name]()


def questions():
    """Give each name its variant, check and policy, and the sides and number of its dice."""
    blades, year_zero = example("blades.py", "Blades"), example("year_zero.py", "YearZero")
    pools = [{10: 10}, {6: 20}, {20: 100}, {10: 100}]
    return {
        **{check: ("dice", check, [], dice) for check, dice in zip(NOTATION, pools, strict=True)},
        "Blades, 10D": (blades, "10D", [], {6: 10}),
        "Savage Worlds, d12": ("savage_worlds", "d12", [], {12: 1, 6: 1}),
        "The same with two Bennies": ("savage_worlds", "d12", ["benny"], {12: 3, 6: 3}),
        "Year Zero, 12D": (year_zero, "12D", [], {6: 12}),
        "The same, pushed": (year_zero, "12D", ["push"], {6: 20}),  # 8 are thrown again, on average
    }


def our_odds(name):
    from wilddie_widget import odds

    variant, check, policy, _ = questions()[name]
    return lambda: odds(variant, check, policy=policy).mean


def icepool_odds(name):
    from icepool import d6, d10, d20

    dice = (
        lambda: d10.highest(10, 3),
        lambda: d6.highest(20, 16),
        lambda: 100 @ d20,
        lambda: 100 @ (d10 >= 7),
    )
    return lambda: float(dice[NOTATION.index(name)]().mean())


def cold(side, name):
    """Return the least CPU time of some new processes, and the mean total that they found."""
    command = [sys.executable, __file__, side.__name__, name]
    runs = [subprocess.check_output(command).split() for _ in range(PROCESSES)]
    return min(float(seconds) for seconds, _ in runs), float(runs[0][1])


def exact():
    for name in questions():
        ours, mean = cold(our_odds, name)
        if name in NOTATION:
            theirs, their_mean = cold(icepool_odds, name)
            assert mean == their_mean
            report(f"odds, {name}", ours, "icepool", theirs)
        else:
            print(f"odds, {name}: {duration(ours)}")


def simulation(name, variant, check, policy, dice):
    import numpy as np

    from wilddie_widget import Table, simulate

    generator = np.random.default_rng(1)

    def bare():
        for sides, count in dice.items():
            generator.integers(1, sides + 1, (TRIALS, count), dtype=np.uint8)

    ours, theirs = best_of(lambda: simulate(variant, check, n=TRIALS, policy=policy), bare)
    report(f"a million trials, {name}", ours, "bare NumPy", theirs)
    ours, theirs = best_of(
        lambda: simulate(variant, check, n=FEW_TRIALS, policy=policy),
        lambda: Table(variant).roll_many(FEW_TRIALS, check),
    )
    report(f"a thousand trials, {name}", ours, "roll_many", theirs)


def die_by_die():
    """Time the worst case for a simulation: a rule with more paths than there are trials."""
    from wilddie_widget import Table, simulate
    from wilddie_widget.rules import D6, Result, Variant

    class DieByDie(Variant):
        name = "die_by_die"

        def play(self, turn):
            turn.add(sum(turn.throw(D6) == 6 for _ in range(turn.dice)))
            return Result(turn.succeeds())

    for n in (FEW_TRIALS, 10 * FEW_TRIALS):
        ours, theirs = best_of(
            lambda n=n: simulate(DieByDie(), "12D", 1, n=n),
            lambda n=n: Table(DieByDie()).roll_many(n, "12D", 1),
            repeats=3,
        )
        report(f"{n:,} trials, 12 dice looked at one by one", ours, "roll_many", theirs)


def out_of_reach():
    from wilddie_widget.chance import TooMuchWork, odds

    for check in ("10d10!kh5", "200d100", "50d100kh25", "200d100kh100", "200d6!kh100", "200d100!"):
        started = time.perf_counter()
        try:
            answer = f"{len(odds('dice', check).totals):,} totals"
        except TooMuchWork:
            answer = "refused"
        print(f"odds, {check}: {answer} in {duration(time.perf_counter() - started)}")


if __name__ == "__main__":
    if sys.argv[1:]:
        work = globals()[sys.argv[1]](sys.argv[2])
        started = time.process_time()
        mean = work()
        print(time.process_time() - started, mean)
    else:
        exact()
        for name, question in questions().items():
            simulation(name, *question)
        die_by_die()
        out_of_reach()
