"""How often `luck` and `fairness` raise a false alarm, and how often they find a loaded die.

The logs are resampled from seeded rolls, and chosen to be hard: few rolls, many ties, many rows.
"""

import numpy as np

from wilddie_widget import Table, fairness, luck

LOGS = 2_000
ALARMS = {"lucky", "unlucky", "biased"}
LUCK = [
    # variant, check, characters, rolls each
    ("d20_wild", "4D", 6, 50),
    ("d6_classic", "4D", 6, 10),
    ("card_chart", "2D", 6, 15),
    ("fading_suns_1d20", 2, 6, 40),
    ("fading_suns_1d20", 2, 30, 40),
]
FAIRNESS = [
    # sides, characters, throws each
    (6, 1, 30),
    (6, 6, 30),
    (20, 1, 100),
    (20, 6, 100),
    (20, 30, 100),
]
POWER = [(6, 60), (6, 600), (20, 200), (20, 4_000)]

generator = np.random.default_rng(1)


def report(work, results):
    share = np.mean([any(row["verdict"] in ALARMS for row in rows) for rows in results])
    print(f"{work}: {share:.1%} ± {np.sqrt(share * (1 - share) / LOGS):.1%}")


def luck_results(variant, check, characters, rolls):
    pool = Table(variant, seed=1).roll_many(200_000, check)
    for _ in range(LOGS):
        picks = enumerate(generator.integers(len(pool), size=characters * rolls))
        yield luck([{**pool[pick], "character": str(n % characters)} for n, pick in picks])


def fairness_results(sides, characters, throws):
    heading = ",".join(["Name", *map(str, range(1, sides + 1))])
    for counts in generator.multinomial(throws, [1 / sides] * sides, (LOGS, characters)):
        lines = [",".join([f"P{n}", *map(str, each)]) for n, each in enumerate(counts)]
        yield fairness("\n".join([heading, *lines]), by="character")


def power_results(sides, throws):
    excess = fairness(counts=[throws // sides] * sides)[0]["detectable_bias"]
    chances = np.array([1 + excess, *[1 - excess / (sides - 1)] * (sides - 1)]) / sides
    return (fairness(counts=counts) for counts in generator.multinomial(throws, chances, LOGS))


def main():
    for case in LUCK:
        report("False alarms of luck, {} {}, {} × {} rolls".format(*case), luck_results(*case))
    for case in FAIRNESS:
        report(
            "False alarms of fairness, d{}, {} × {} throws".format(*case), fairness_results(*case)
        )
    for case in POWER:
        report("detectable_bias found, d{}, {} throws".format(*case), power_results(*case))


if __name__ == "__main__":
    main()
