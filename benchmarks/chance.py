"""Exact odds beside icepool, simulation beside bare NumPy, and the largest questions.

Each part imports its own libraries, so that the process that times one table holds nothing else:
NumPy's threads would add to its CPU time, and a larger heap to its garbage collection.
"""

import math
import statistics
import subprocess
import sys
import time
import tracemalloc

from timing import best_of, duration, report

POOLS, DIFFICULTIES = range(1, 13), range(1, 41)
PROCESSES = 11
TRIALS = 10**6


def our_side():
    """Import this package, and return the work to time."""
    from wilddie_widget import compare

    def table():
        checks = [f"{dice}D" for dice in POOLS]
        rows = compare(["d20_wild", "hero_points", "d6_classic"], checks, DIFFICULTIES)
        return [row["p_success"] for row in rows]

    return table


def icepool_side(*, by_hand=False):
    """Import icepool, and return the work to time: one die for each pool, read 40 times.

    `by_hand` spares it a sum for each total of the classic Wild Die, by parting the rule in two.
    """
    import icepool

    def table():
        d6 = icepool.d6
        exploding = d6.explode(depth=7)
        swing = icepool.d20.map({face: {1: -10, 20: 10}.get(face, 0) for face in range(1, 21)})
        above_one = exploding.reroll([1], depth="inf") if by_hand else None

        def classic(dice):
            others = (dice - 1) @ d6
            dropped = d6.pool(dice - 1).lowest(dice - 2).sum() if dice > 2 else 0
            if by_hand:
                return icepool.Die([dropped, others + above_one], times=[1, 5])
            return exploding.map(lambda wild: dropped if wild == 1 else others + wild)

        # Whether a Hero Points roll succeeds is the same as if its 6 always exploded.
        totals = [dice @ d6 + swing for dice in POOLS]
        totals += [(dice - 1) @ d6 + exploding for dice in POOLS]
        totals += [classic(dice) for dice in POOLS]
        return [float(die.probability(">=", number)) for die in totals for number in DIFFICULTIES]

    return table


def tuned_icepool_side():
    return icepool_side(by_hand=True)


def cold(side):
    """Return the CPU time of one side's table in a new process, where it has no cache."""
    run = subprocess.run([sys.executable, __file__, side.__name__], capture_output=True, check=True)
    return float(run.stdout)


def tables():
    for name, their_side in [("icepool", icepool_side), ("tuned icepool", tuned_icepool_side)]:
        runs = [(cold(our_side), cold(their_side)) for _ in range(PROCESSES)]
        ours, theirs = map(min, zip(*runs, strict=True))
        report("compare, 3 variants × 12 pools × 40 difficulties, CPU time", ours, name, theirs)
        ratios = [ours / theirs for ours, theirs in runs]
        print(
            f"the same, over {PROCESSES} pairs of processes: a median of "
            f"{statistics.median(ratios):.2f}×, from {min(ratios):.2f}× to {max(ratios):.2f}×"
        )
        for our_chance, their_chance in zip(our_side()(), their_side()(), strict=True):
            assert math.isclose(our_chance, their_chance, abs_tol=1e-6)


def simulation():
    import numpy as np
    import pandas as pd

    from wilddie_widget import simulate

    generator = np.random.default_rng(1)

    def bare():
        generator.integers(1, 7, (TRIALS, 5), dtype=np.uint8)
        generator.integers(1, 21, TRIALS, dtype=np.uint8)

    def run(trials=TRIALS):
        return simulate("d20_wild", "5D", 15, n=trials)

    ours, framed, theirs = best_of(run, lambda: pd.DataFrame(run()), bare)
    report("simulate, a million trials", ours, "bare NumPy", theirs)
    report("the same, into a pandas DataFrame", framed, "bare NumPy", theirs)
    tracemalloc.start()
    trials = run(10 * TRIALS)
    simulated = tracemalloc.get_traced_memory()[1]
    columns = [trials[name] for name in ("outcome", "event", "effect")]
    filled = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"ten million trials: {simulated / 1e6:.0f} MB at the peak, "
        f"{filled / 1e6:.0f} MB with the {len(columns)} text columns"
    )


def working():
    import icepool

    from wilddie_widget import odds

    def ours():
        return odds("d20_wild", "5D").repeated(30).totals

    def theirs():
        swing = icepool.d20.map(lambda face: {1: -10, 20: 10}.get(face, 0))
        evening = 30 @ (5 @ icepool.d(6) + swing)
        return dict(zip(evening.outcomes(), evening.probabilities(), strict=True))

    assert ours() == theirs()
    mine, peer = best_of(ours, theirs)
    report("repeated, 30 rolls of 5D with a d20 Wild Die", mine, "icepool", peer)
    for asked in [("d20_wild", "5D", 15), ("card_chart", "4D", 3)]:
        why, bare = best_of(lambda a=asked: odds(*a).explain(), lambda a=asked: odds(*a))
        report(f"odds and explain, {asked}", why, "the odds alone", bare)


def largest():
    from wilddie_widget.chance import TooMuchWork, odds

    def rescue(roll):
        return None if roll.success else "character_point"

    for variant, check, difficulty, keywords in [
        ("d6_classic", "20D", 70, {"policy": rescue}),
        ("card_chart", "20D", 14, {"wild_dice": 4}),
        ("d6_classic", "200D", 700, {"policy": rescue}),
        ("card_chart", "200D", 140, {"wild_dice": 4}),
        ("d6_legend", "200D", 140, {"wild_dice": 200}),
        ("d6_legend", "200D", 2000, {"wild_dice": 200}),
    ]:
        started = time.perf_counter()
        try:
            answer = f"{len(odds(variant, check, difficulty, **keywords).totals)} totals"
        except TooMuchWork:
            answer = "refused"
        how = "two Character Points if needed" if "policy" in keywords else keywords
        took = duration(time.perf_counter() - started)
        print(f"odds, {variant} {check} against {difficulty}, {how}: {answer} in {took}")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*best_of(globals()[sys.argv[1]](), repeats=1, clock=time.process_time))
    else:
        tables()
        simulation()
        working()
        largest()
