"""Reading and writing logs and parties: speed beside pandas, growth, and refusal at the limits."""

import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import pandas as pd
from timing import best_of, duration, report

from wilddie_widget import Table, WildDieError, limits, read_log
from wilddie_widget.files import export_rows, history_from_frame, read_party

ROLLS = 100_000
WORKBOOK_ROLLS = 5_000
timed = partial(best_of, repeats=2, clock=time.process_time)

PANDAS = {
    "csv": (pd.DataFrame.to_csv, pd.read_csv),
    "jsonl": (
        partial(pd.DataFrame.to_json, orient="records", lines=True),
        partial(pd.read_json, lines=True),
    ),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "xlsx": (pd.DataFrame.to_excel, pd.read_excel),
}


def hand_kept_log(rows):
    lines = (f"P{n % 7};{1 + n % 9}D;{5 + n % 23};{n % 41}\n" for n in range(rows))
    return ("Player;Dice;Difficulty;Total\n" + "".join(lines)).encode()


def party_table(rows):
    lines = (f"Trooper {n},{1 + n % 9}D+1,4D,{n % 5}\n" for n in range(rows))
    return ("Name,Dexterity,Dodge,Force Points\n" + "".join(lines)).encode()


def stat_blocks(rows):
    blocks = (f"## Trooper {n}\nDexterity 3D, dodge {1 + n % 9}D\n\n" for n in range(rows))
    return "".join(blocks).encode()


def beside_pandas(rows, folder, extension):
    """Time pandas from and to a list of dicts too, since that is what a history is."""
    write, read = PANDAS[extension]
    ours, theirs = folder / f"ours.{extension}", folder / f"theirs.{extension}"
    work = f"{len(rows):,} rolls, {extension}"
    mine, peer = timed(lambda: export_rows(rows, ours), lambda: write(pd.DataFrame(rows), theirs))
    report(f"Export {work}", mine, "pandas", peer)
    mine, peer = timed(lambda: read_log(ours), lambda: read(theirs).to_dict("records"))
    report(f"Read {work}", mine, "pandas", peer)


def peak_memory(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(work, read, make, rows):
    small, large = partial(read, make(rows // 10)), partial(read, make(rows))
    short, long = timed(small, large)
    memory = peak_memory(large) / peak_memory(small)
    print(
        f"{work}: {duration(long)} for {rows:,}; "
        f"{long / short:.1f}× the time and {memory:.1f}× the memory of a tenth"
    )


def refusal(work, read, path):
    started = time.process_time()
    try:
        read(path)
    except WildDieError:
        print(f"Refusing {work}: {duration(time.process_time() - started)}")
    else:
        raise AssertionError(f"{work} was not refused")


def refusals(history, folder):
    path = folder / "large"
    for extension in ("csv", "jsonl"):
        lines = export_rows(history[:2], folder / f"two.{extension}").read_bytes().splitlines(True)
        path.write_bytes(lines[0] + lines[1] * (limits.MAX_LOG_ROWS + 1))
        refusal(f"a history with too many rows, {extension}", read_log, path)
    path.write_bytes(hand_kept_log(limits.MAX_LOG_ROWS + 1))
    refusal("a hand-kept log with too many rows", partial(read_log, variant="d20_wild"), path)
    path.write_bytes(bytes(limits.MAX_PARTY_BYTES + 1))
    refusal("too large a party", read_party, path)


def main():
    table = Table("hero_points", seed=1)
    table.roll_many(ROLLS, "4D+2", 15, label="Rapier")
    history = table.history
    with tempfile.TemporaryDirectory() as name:
        for extension in PANDAS:
            rows = history[:WORKBOOK_ROLLS] if extension == "xlsx" else history
            beside_pandas(rows, Path(name), extension)
        refusals(history, Path(name))
    frame = history.to_pandas()
    mine, peer = timed(lambda: history_from_frame(frame), lambda: frame.to_dict("records"))
    report(f"Rows from a frame of {ROLLS:,}", mine, "pandas", peer)
    growth("Hand-kept rolls", partial(read_log, variant="d20_wild"), hand_kept_log, ROLLS)
    growth("Characters in a table", read_party, party_table, 10_000)
    growth("Stat blocks", read_party, stat_blocks, 10_000)


if __name__ == "__main__":
    main()
