"""A roll at a table in memory, beside the d20 package throwing the same dice with no rules."""

import time

import d20
from timing import best_of, report

from wilddie_widget import Table

ROLLS = 1_000


def repeated(job):
    def run():
        for _ in range(ROLLS):
            job()

    return run


def main():
    table = Table(seed=1)
    table.add_character("Thannik", {"Dexterity": "3D", "Blaster": "Dexterity+2D"})
    jobs = {
        't.roll("5D", 15)': repeated(lambda: table.roll("5D", 15)),
        "the same from a sheet": repeated(lambda: table.roll("Blaster", 15, character="Thannik")),
        "each of t.roll_many": lambda: table.roll_many(ROLLS, "5D", 15),
    }
    peer = repeated(lambda: d20.roll("5d6+1d20"))
    theirs, *ours = best_of(peer, *jobs.values(), repeats=25, clock=time.process_time)
    for work, seconds in zip(jobs, ours, strict=True):
        report(work, seconds / ROLLS, 'd20.roll("5d6+1d20")', theirs / ROLLS)


if __name__ == "__main__":
    main()
