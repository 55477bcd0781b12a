"""A campaign file of 100,000 rolls beside one of 1,000, and the bytes that a roll takes."""

import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from time import process_time

from timing import best_of, report

from wilddie_widget import Table
from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.table.table import store_of
from wilddie_widget.widget.history.archives import TableArchive

SMALL, LARGE = 1_000, 100_000
PARTY = ("Inez", "Rafael", "Mira", "Oswin")
CHECKS = {
    "d20_wild": ("Blaster", "Moderate"),
    "hero_points": ("Blaster", "Average"),
    "card_chart": ("Blaster", "Moderate"),
    "fading_suns_2d20": ("Faith + 4", None),
}
ROLLS_A_SESSION = 200
REPEATS = 20


def play(path, rolls, variants):
    """Write a campaign in which every roll is its own step, and one in five takes a choice."""
    with Table(seed=1) as table:
        for name in PARTY:
            table.add_character(name, {"Faith": 8}, character_points=rolls, wyrd_points=rolls)
        for number in range(rolls):
            if number % ROLLS_A_SESSION == 0:
                table.new_session()
                table.variant = variant = variants[table.session % len(variants)]
                for name in PARTY:
                    table.set_traits(name, {"Blaster": "5D+1"})
            roll = table.roll(*CHECKS[variant], character=PARTY[number % 4], label="At the gate")
            if roll.choices and number % 5 == 0:
                table.choose(roll.choices[-1])
        table.save_as(path)
    return path


def jobs_on(table):
    store = store_of(table)
    archive, wanted = TableArchive(store), HistoryFilter(character="Mira")
    return {
        "open": lambda: Table(path=table.path).close(),
        "roll": lambda: table.roll("Blaster", 15, character="Mira"),
        "undo": table.undo,
        "redo": table.redo,
        "a snapshot and its open rolls": lambda: (store.touch(), [*store.current().open_rolls()]),
        "a filtered page and its count": lambda: (
            archive.page(wanted, None, 25),
            archive.count(wanted),
        ),
    }


def compare_sizes(folder):
    with ExitStack() as stack:
        paths = [play(folder / f"{n}.wilddie", n, list(CHECKS)) for n in (LARGE, SMALL)]
        tables = [stack.enter_context(Table(path=path)) for path in paths]
        for table in tables:
            table.variant = "d20_wild"
        large, small = map(jobs_on, tables)
        for work in large:
            ours, theirs = best_of(large[work], small[work], repeats=REPEATS, clock=process_time)
            report(f"{work} at {LARGE:,} rolls, CPU", ours, f"at {SMALL:,}", theirs)
        ours, theirs = best_of(large["roll"], small["roll"], repeats=REPEATS)
        report(f"roll at {LARGE:,} rolls, until it is on disk", ours, f"at {SMALL:,}", theirs)


def measure_growth(folder):
    for variant in CHECKS:
        campaign = partial(play, variants=[variant])
        few, many = (campaign(folder / f"{variant}{n}", n).stat().st_size for n in (SMALL, 6_000))
        print(f"{variant}: {(many - few) / (6_000 - SMALL):.0f} bytes a roll")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        compare_sizes(Path(temporary))
        measure_growth(Path(temporary))
