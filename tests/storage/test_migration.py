"""A file of format 1 becomes one of format 2 with its first step, and never otherwise."""

import shutil
from pathlib import Path

import pytest
from tables import (
    Omens,
    contents,
    folder_bytes,
    held,
    layout,
    now,
    on_posix,
    refused,
    run_sql,
    snapshot,
    start_python,
)

from wilddie_widget import Table, WildDieError, WildDieWidget, luck, read_log
from wilddie_widget.storage.audit import is_damaged
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.disk import uri_of
from wilddie_widget.variants import D6Plain, Dice

FIXTURES = Path(__file__).parents[1] / "table"
FIRST_STEPS = {
    "undo": Table.undo,
    "redo": Table.redo,
    "roll": lambda table: table.roll("2D"),
    "note": lambda table: table.amend(1, note="Later"),
    "void": lambda table: table.void(1),
    "track": lambda table: table.track_points("stress"),
    "own rule": lambda table: table.roll("1D", wild=1, variant=Omens()),
}


@pytest.fixture
def old(path):
    shutil.copyfile(FIXTURES / "format-1.wilddie", path)
    return path


def format_of(path):
    return layout(path)[2][0][0]


def test_reading_and_calls_that_change_nothing_leave_every_byte(old):
    before = folder_bytes(old)
    with Table(path=old) as table:
        WildDieWidget(table).close()
        assert len(table.dice_history) > len(table.history) == len(read_log(old)) == 7
        assert luck(old).summary == luck(table).summary
        table.odds("2D", 7, variant=Omens())
        table.add_character("Zoë", {"Dexterity": "9D"})
        table.award("Zoë", hero_points=0)
        table.amend(1, label="Leap")
        table.variant = table.variant
        with refused(table, "costs a Stress"):  # once the rule's points have been entered
            table.roll("1D", character="Zoë", variant=Omens(), strain=1)
        with refused(table, "cannot be a kind"):
            table.track_points("total")
        assert folder_bytes(old) == before
        table.track_points("stress")
    assert format_of(old) == 2


@pytest.mark.parametrize("step", FIRST_STEPS)
def test_any_first_step_migrates_it_in_one_transaction(step, old):
    table, statements = Table(path=old), []
    before = contents(table)
    table._store._db.set_trace_callback(statements.append)
    FIRST_STEPS[step](table)
    assert [each for each in statements if each.startswith(("BEGIN", "COMMIT"))] == [
        "BEGIN IMMEDIATE",
        "COMMIT",
    ]
    Table(path=old.with_name("fresh.wilddie")).close()
    assert layout(old) == layout(old.with_name("fresh.wilddie"))
    table.redo() if step == "undo" else table.undo()
    assert contents(table) == contents(Table(path=old)) == before


def test_undo_and_redo_cross_the_migration(old):
    table = Table(path=old)
    table.track_points("stress")
    table.award("Zoë", stress=2, hero_points=1)
    table.roll("1D", character="Zoë", wild=1, variant=Omens(), strain=1)
    end, steps = contents(table), 0
    while now(table).undo:
        table.undo()
        steps += 1
    assert (table.history, table.characters, table.history.further_points) == ([], {}, ())
    for _ in range(steps):
        table.redo()
    assert contents(table) == end
    assert held(table, "Zoë")["stress"] == 1


@on_posix
def test_a_read_only_one_is_read_and_saved_as_another(old):
    old.chmod(0o444)
    before, table = old.read_bytes(), Table(path=old)
    for step in FIRST_STEPS.values():
        with refused(table, "read-only"):
            step(table)
    table.save_as(old.with_name("copy.wilddie"))
    table.redo()
    assert table.history[-1]["total"] == 17
    assert (old.read_bytes(), format_of(table.path)) == (before, 2)


def test_a_table_that_has_it_open_goes_on_after_another_process_migrates_it(old):
    table = Table(path=old)
    assert len(table.history) == 7
    code = """
        table = Table(path=sys.argv[1])
        table.track_points("stress")
        table.award("Zoë", stress=2)
    """
    with start_python(code, old) as process:
        assert process.wait() == 0
    table.award("Zoë", stress=1)
    assert (held(table, "Zoë")["stress"], table.history[0]["stress"]) == (3, 0)


def test_a_backup_of_format_1_can_be_put_back_under_an_open_table(old):
    table = Table(path=old)
    before = snapshot(table)
    table.track_points("stress")
    shutil.copyfile(FIXTURES / "format-1.wilddie", old)
    assert snapshot(table) == before
    table.track_points("glory")
    assert table.history.further_points == ("glory",)


@pytest.mark.parametrize("moment", ["CREATE TABLE roll_details", "INSERT INTO steps", "page_count"])
def test_a_kill_in_mid_migration_leaves_format_1(moment, old):
    code = """
        table = Table(path=sys.argv[1])
        db = table._store._db
        # With no cache the new pages reach the file, so that only the journal can save it.
        db.execute("PRAGMA cache_size = 1")
        db.execute("PRAGMA cache_spill = 1")
        db.set_trace_callback(lambda sql: sys.argv[2] in sql and (print("there"), input()))
        table.track_points("stress")
    """
    before = old.read_bytes()
    with start_python(code, old, moment) as process:
        assert process.stdout.readline() == "there\n"
        process.kill()
    assert old.with_name(f"{old.name}-journal").exists()
    with Table(path=old) as table:
        assert (len(table.history), table.history.further_points) == (7, ())
        assert old.read_bytes() == before
        table.redo()
        assert table.history[-1]["total"] == 17


@pytest.mark.parametrize("number", [1, 2])
def test_the_audit_passes_each_format(number, path):
    shutil.copyfile(FIXTURES / f"format-{number}.wilddie", path)
    assert not is_damaged(Connection(uri_of(path)))


@pytest.mark.parametrize(
    ("number", "damage"),
    [
        (1, "DROP TABLE former_names"),
        (1, "PRAGMA user_version = 2"),
        (2, "DROP TABLE roll_details"),
        (2, "UPDATE roll_details SET points = '{'"),
        (2, """UPDATE roll_details SET points = '{"glory": 1}'"""),
        (2, """UPDATE character_details SET points = '{"stress": "1"}'"""),
        (2, "UPDATE character_details SET id = 9 WHERE id = 1"),
        (2, "UPDATE kinds SET name = 'total' WHERE name = 'dark_side_points'"),
    ],
)
def test_damage_to_either_format_is_named(number, damage, path):
    shutil.copyfile(FIXTURES / f"format-{number}.wilddie", path)
    run_sql(path, damage)
    before = path.read_bytes()
    with pytest.raises(WildDieError, match="damaged"):
        read_log(path)
    assert path.read_bytes() == before


class Early(D6Plain):
    name = "dice"


def test_a_house_rule_of_format_1_keeps_a_name_that_is_now_built_in(old, tmp_path):
    run_sql(old, "UPDATE campaign SET variant = 'dice', variant_options = ''")
    run_sql(old, "UPDATE rolls SET variant = 'dice', difficulty = 3 WHERE variant = 'd6_plain'")
    for _ in ("before the migration", "and after it"):
        with Table(path=old) as table:
            with pytest.raises(WildDieError, match="class was not given"):
                table.roll("2D")
            with pytest.raises(WildDieError, match="name of a house rule"):
                table.roll("d20", variant=Dice())
            for history in (table.history, read_log(table.export(tmp_path / "log.csv"))):
                rows = [row for row in history.with_odds() if row["variant"] == "dice"]
                assert [row["p_success"] for row in rows] == [None, None]
            table.new_session()
    with Table(Early(), path=old) as table:
        assert table.roll("2D-1D").code == "1D"


def test_so_does_one_in_a_new_campaign(path):
    Table(Early(), path=path).close()
    with Table(path=path) as table, pytest.raises(WildDieError, match="class was not given"):
        table.roll("2D")
