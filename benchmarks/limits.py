"""The time to refuse just past each limit, and the cost of ten times the input below it.

Each line comes from a process of its own, under a cap of 4 GB where the system has one.
files.py has the size of a party file, the rows of a text log, and how reading either grows.
"""

import gc
import multiprocessing
import os
import re
import sys
import tempfile
import tracemalloc
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time

from timing import best_of, duration

from wilddie_widget import Table, WildDieError, compare, limits, odds, read_log, simulate
from wilddie_widget.chance.weights import _pool

MEMORY_CAP = 4 * 2**30


def roll(*arguments, **keywords):
    Table(seed=1).roll(*arguments, **keywords)


def chain_of_traits(depth):
    table = Table(seed=1)
    table.add_character("Mira", {"T0": "3D"} | {f"T{n + 1}": f"T{n}" for n in range(depth)})
    table.roll(f"T{depth}", character="Mira")


def exact_odds(dice):
    _pool.cache_clear()
    return odds("d20_wild", f"{dice}D", 3 * dice).totals


def combinations(size):
    """Compare by 11 difficulties, since 11 divides the limit plus one."""
    compare("d20_wild", [f"3D+{n % limits.MAX_NUMBER}" for n in range(size // 11)], range(11))


# What is limited: the limit, the larger size to time below it, and the work for a size.
WORK = {
    "dice in a check": (limits.MAX_DICE, 200, lambda n: roll(f"{n}D")),
    "dice in exact odds": (limits.MAX_DICE, 200, exact_odds),
    "pips": (limits.MAX_NUMBER, 2_000, lambda n: roll(f"3D+{n}")),
    "as a difficulty": (limits.MAX_NUMBER, 2_000, lambda n: roll("3D", n)),
    "as a goal": (limits.MAX_NUMBER, 2_000, lambda n: Table("fading_suns_2d20").roll(n)),
    "characters in a name": (limits.MAX_NAME_LENGTH, 100, lambda n: Table().add_character("a" * n)),
    "characters in a check": (limits.MAX_TEXT_LENGTH, 500, lambda n: roll(("3D" + "+1" * n)[:n])),
    "characters in a label": (limits.MAX_TEXT_LENGTH, 500, lambda n: roll("3D", label="a" * n)),
    "traits through traits": (limits.MAX_TRAIT_DEPTH, 20, chain_of_traits),
    "rolls in roll_many": (limits.MAX_ROLL_MANY, 20_000, lambda n: Table().roll_many(n, "5D", 15)),
    "combinations in compare": (limits.MAX_COMBINATIONS, 2_200, combinations),
    "trials in simulate": (
        limits.MAX_TRIALS,
        limits.MAX_TRIALS,
        lambda n: simulate("d20_wild", "5D", 15, n=n, seed=1),
    ),
}


def refusal(work, job):
    started = process_time()
    try:
        job()
    except WildDieError:
        print(f"Refusing {work}: {duration(process_time() - started)}")
    else:
        raise AssertionError(f"{work} was not refused")


def peak_memory(job):
    gc.collect()  # empties the free lists, whose objects tracemalloc would miss
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def past_the_limit(work):
    limit, _, job = WORK[work]
    refusal(f"{limit + 1:,} {work}", partial(job, limit + 1))


def below_the_limit(work):
    _, size, job = WORK[work]
    small, large = partial(job, size // 10), partial(job, size)
    short, long = best_of(small, large, repeats=3, clock=process_time)
    memory = peak_memory(large) / peak_memory(small)
    print(
        f"    {duration(long)} for {size:,}; "
        f"{long / short:.1f}× the time and {memory:.1f}× the memory of a tenth"
    )


def undo_the_largest_step(path):
    """Each figure is the process's peak so far, SQLite's memory included."""
    try:
        from resource import RUSAGE_SELF, getrusage
    except ImportError:  # Windows
        return
    table, peaks = Table(path=path, seed=1), []
    work = {
        "roll_many": partial(table.roll_many, limits.MAX_ROLL_MANY, f"{limits.MAX_DICE}D"),
        "undo": table.undo,
        "redo": table.redo,
        "undo again": table.undo,
    }
    print(f"The largest step, in {'a file' if path else 'memory'}:")
    for name, job in work.items():
        started = process_time()
        job()
        peaks.append(getrusage(RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
        print(
            f"    {name}: {duration(process_time() - started)}, "
            f"{peaks[-1]:,.0f} MB, {peaks[-1] / peaks[0]:.2f}× the step's own"
        )


def write_workbook(path, row, rows, *, states_size=False):
    """Write an exported workbook, with `rows` copies of `row` under its headings."""
    sheet = "xl/worksheets/sheet1.xml"
    with (
        zipfile.ZipFile(Table().export(path.with_name("empty.xlsx"))) as empty,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in empty.namelist():
            content = empty.read(name)
            if name == sheet:
                content = content.replace(b"</row>", row * rows + b"</row>", 1)
            if name == sheet and states_size:
                content = re.sub(
                    rb'(<dimension ref="A1:[A-Z]+)1', rb"\g<1>%d" % (rows + 1), content
                )
            book.writestr(name, content)
    return path


def write_large_logs(folder):
    with (folder / "large.csv").open("wb") as file:
        file.truncate(limits.MAX_LOG_BYTES + 1)
    with (folder / "wide.csv").open("wb") as file:
        file.write(b"Player,Dice,Total,Notes\n")
        file.writelines([b"Mira,3D,9," + b"a" * 780 + b"\n"] * (limits.MAX_LOG_ROWS + 1))
    cell, rows = b"<c><v>1</v></c>", limits.MAX_LOG_ROWS + 1
    narrow, wide = b"</row><row>" + cell, b"</row><row>" + cell * 8
    return {
        "a log of too many bytes": folder / "large.csv",
        "a log of too many rows, and nearly too many bytes": folder / "wide.csv",
        "a large workbook that states too many rows": write_workbook(
            folder / "large.xlsx", wide, rows, states_size=True
        ),
        "a small workbook of too many rows": write_workbook(
            folder / "small.xlsx", narrow, rows, states_size=True
        ),
        "a large workbook that understates its rows": write_workbook(
            folder / "understated.xlsx", wide, rows
        ),
        "a workbook that unpacks to too many bytes": write_workbook(
            folder / "packed.xlsx", b" ", limits.MAX_LOG_BYTES
        ),
    }


def capped(job, *arguments):
    with suppress(ImportError, ValueError):  # Windows has no such cap, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    job(*arguments)


def in_a_child(job, *arguments):
    child = multiprocessing.get_context("spawn").Process(target=capped, args=(job, *arguments))
    child.start()
    child.join()
    if child.exitcode:
        raise SystemExit(child.exitcode)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    for work in WORK:
        in_a_child(past_the_limit, work)
        in_a_child(below_the_limit, work)
    with tempfile.TemporaryDirectory() as temporary:
        for path in (None, Path(temporary, "campaign.wilddie")):
            in_a_child(undo_the_largest_step, path)
        for work, path in write_large_logs(Path(temporary)).items():
            in_a_child(refusal, work, partial(read_log, path, variant="d20_wild"))
