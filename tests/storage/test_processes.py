"""Real processes that are killed, race each other, or meet the system's own refusals."""

import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tables import assert_ledger_sums_to_the_sheets, on_posix, pips, snapshot, start_python

from wilddie_widget import Table

PLAY_FOREVER = """
    table = Table("card_chart", path=sys.argv[1], seed=7)
    table.add_character("Mira", {"Lore": "2D"})
    while True:
        roll = table.roll("Lore", 2, character="Mira")
        print(roll.id, roll.first_total)
        if roll.choices:
            table.choose("use_luck")
        table.roll_many(5, "1D", label="batch")
"""


def replayed_deck(history):
    """Follow the rules for the deck through a history, and return its discards and removed."""
    discards, removed = set(), set()
    for row in history:
        if card := row["card"]:
            if len(discards) == 36:
                discards.clear()
            if not card.startswith("A"):
                discards.add(card)
            elif not (row["wild"] == 6 and card in {"AH", "AD"}):
                removed.add(card)
    return tuple(sorted(discards)), tuple(sorted(removed))


def test_a_kill_at_any_moment_loses_no_reported_roll(path):
    chance, reported = random.Random(1), {}
    for _ in range(6):
        with start_python(PLAY_FOREVER, path) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            lines = [line for line in [first, *process.stdout] if line.endswith("\n")]
        reported.update(map(int, line.split()) for line in lines)

        with Table(path=path) as table:
            history, mira = table.history, table.characters["Mira"]
            assert reported.items() <= {(row["id"], row["first_total"]) for row in history}
            assert [row["id"] for row in history] == list(range(1, len(history) + 1))
            assert sum(row["label"] == "batch" for row in history) % 5 == 0
            hers = [row for row in history if row["character"]]
            assert mira.points == {kind: sum(row[kind] for row in hers) for kind in mira.points}
            assert pips(mira.traits["Lore"]) == 6 + sum(r["effect"] == "skill_pip" for r in hers)
            assert (table.deck.discards, table.deck.removed) == replayed_deck(history)
            assert_ledger_sums_to_the_sheets(table)
    assert len(reported) >= 6


def test_processes_create_and_share_one_campaign(path):
    code = """
        print("ready")
        input()
        table = Table(path=sys.argv[1])
        table.add_character("Mira", luck_points=1)
        for _ in range(40):
            print(table.roll("2D", character="Mira", label=sys.argv[2]).id)
            table.award("Mira", luck_points=1)
    """
    with ExitStack() as stack:
        processes = {name: stack.enter_context(start_python(code, path, name)) for name in "abc"}
        for process in processes.values():
            process.stdout.readline()
        for process in processes.values():
            print(file=process.stdin, flush=True)
        reported = [(int(line), name) for name, each in processes.items() for line in each.stdout]
    assert Counter(name for _, name in reported) == dict.fromkeys("abc", 40)
    table = Table(path=path)
    assert [(row["id"], row["label"]) for row in table.history] == sorted(reported)
    assert table.characters["Mira"].points["luck_points"] == 121
    assert [each.name for each in path.parent.iterdir()] == [path.name]


@on_posix
def test_a_write_that_the_system_cuts_off_changes_nothing(seat, path):
    before = snapshot(seat("hero_points", path))
    code = """
        import os, resource
        table, memory = Table(path=sys.argv[1]), Table()
        memory.roll_many(500, "3D")
        resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]),) * 2)
        for work in (
            lambda: table.roll_many(500, "Blaster", 10, character="Mira"),
            lambda: memory.save_as(sys.argv[1] + "2"),
        ):
            try:
                work()
            except WildDieError as error:
                print("disk is full" in str(error))
        print(len(table.history), table.characters["Mira"].points["hero_points"], memory.path)
    """
    with start_python(code, path) as process:
        assert process.stdout.read().split() == ["True", "True", "0", "0", "None"]
    assert snapshot(Table(path=path)) == before
    assert [each.name for each in path.parent.iterdir()] == [path.name]


@on_posix
def test_a_read_only_folder_is_reported(seat):
    code = """
        import os
        Table().roll("1D")
        if os.geteuid() == 0:  # root may write anywhere, so become the user nobody
            os.setuid(65534)
        table = Table(path=sys.argv[1])
        for work in (lambda: table.roll("1D"), lambda: Table(path=sys.argv[1] + "2")):
            try:
                work()
            except WildDieError as error:
                print(error)
        print(*table.characters, len(table.history))
    """
    with tempfile.TemporaryDirectory() as folder:  # other users cannot enter pytest's own
        path = Path(folder, "campaign.wilddie")
        seat(path=path).close()
        path.chmod(0o666)
        path.parent.chmod(0o555)
        with start_python(code, path) as process:
            rolling, creating, left = process.stdout
        path.parent.chmod(0o700)
    assert "read-only" in rolling
    assert "Permission denied" in creating
    assert left == "Mira Oswin 0\n"
