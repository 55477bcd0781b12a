"""Campaign files as a browser keeps them: played in memory, and written whole with each step."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from checkout import ROOT
from tables import contents

from wilddie_widget import Table, WildDieError, browser, luck, read_log
from wilddie_widget.variants import D6Plain


@pytest.fixture(autouse=True)
def in_browser(monkeypatch):
    monkeypatch.setattr(browser, "IN_BROWSER", True)


@pytest.fixture
def table(seat, path):
    table = seat(path=path)
    table.roll("Blaster", 10, character="Mira")
    return table


@pytest.fixture
def fail_writes(monkeypatch):
    def fail_with(error):
        real = Path.open

        def failing(path, mode="r", *others, **named):
            if "+" in mode:
                raise error
            return real(path, mode, *others, **named)

        monkeypatch.setattr(Path, "open", failing)
        return lambda: monkeypatch.setattr(Path, "open", real)

    return fail_with


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def ids(table):
    return [row["id"] for row in table.history]


def test_each_step_undo_and_redo_is_in_the_file(table, path):
    for step in (lambda: table.roll_many(300, "4D"), table.undo, table.redo, table.undo):
        step()
        assert contents(Table(path=path)) == contents(table)
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    Table(path=path).redo()
    assert len(table.history) == 301
    assert [*path.parent.iterdir()] == [path]


def test_the_file_goes_to_a_computer_and_back(table, path, monkeypatch):
    monkeypatch.setattr(browser, "IN_BROWSER", False)
    with Table(path=path) as on_a_computer:
        assert contents(on_a_computer) == contents(table)
        on_a_computer.roll("2D")
    assert table.roll("2D").id == 3
    assert sql(path, "SELECT count(*) FROM sqlite_master WHERE name = 'rolls_by_variant'") == [(1,)]


def test_a_file_that_was_set_to_shrink_plays_on(table, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
    table.roll_many(500, "4D")
    table.undo()
    for _ in range(3):
        table.roll("2D")
    assert ids(Table(path=path)) == [1, 2, 3, 4]


def test_reading_and_refusals_leave_format_1_alone_and_a_step_migrates_it(path):
    shutil.copy(ROOT / "tests" / "table" / "format-1.wilddie", path)
    before = path.read_bytes()
    table = Table(path=path)
    rolls = ids(table)
    table.add_character("Zoë", {"Dexterity": "3D"})
    with pytest.raises(WildDieError):
        table.roll("Nonsense", character="Zoë")
    assert path.read_bytes() == before
    table.redo()
    assert sql(path, "PRAGMA user_version") == [(2,)]
    assert ids(Table(path=path)) == rolls


def test_two_tables_follow_each_other(table, path):
    again = Table(path=path)
    assert [each.roll("2D").id for each in (again, table, again)] == [2, 3, 4]
    table.undo()
    assert ids(again) == [1, 2, 3]


def test_a_step_is_refused_if_another_was_saved_during_it(table, path):
    class Interrupted(D6Plain):
        name = "interrupted"

        def play(self, turn, **declarations):
            if len((other := Table(path=path)).history) == 1:
                other.roll("2D", label="Theirs")
            return super().play(turn, **declarations)

    with pytest.raises(WildDieError, match="during this step, so the step was not saved"):
        table.roll("2D", label="Mine", variant=Interrupted())
    assert [row["label"] for row in table.history][1:] == ["Theirs"]


def test_a_failed_write_changes_nothing_and_says_so(table, path, fail_writes):
    before, stored = contents(table), path.read_bytes()
    mend = fail_writes(OSError(errno.ENOSPC, "No space left on device"))
    for step in (lambda: table.award("Mira", hero_points=1), lambda: table.roll("2D"), table.undo):
        with pytest.raises(WildDieError, match=r"No space left.*Nothing changed"):
            step()
    for start in (table.save_as, lambda new: Table(path=new)):
        with pytest.raises(WildDieError, match="No space left"):
            start(path.with_name("new.wilddie"))
    assert (contents(table), path.read_bytes(), table.path) == (before, stored, path)
    assert [*path.parent.iterdir()] == [path]
    mend()
    assert table.roll("2D").id == 2


def test_an_interrupted_write_changes_nothing(table, fail_writes):
    before = contents(table)
    fail_writes(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        table.roll("2D")
    assert contents(table) == before


def test_save_as_goes_on_in_the_copy_and_a_restored_backup_is_followed(table, path):
    backup = path.with_name("backup.wilddie")
    with Table(path=path) as second:
        second.save_as(backup)
        second.roll("2D", label="In the copy")
    with pytest.raises(WildDieError, match="never overwrites"):
        table.save_as(backup)
    assert ids(table) == [1]
    shutil.copy(backup, path)
    assert table.history[-1]["label"] == "In the copy"


def test_a_deleted_file_refuses_steps_until_it_is_back(table, path):
    moved = path.rename(path.with_name("moved.wilddie"))
    with pytest.raises(WildDieError, match="deleted or moved"):
        table.roll("2D")
    assert (ids(table), path.exists()) == ([1], False)
    moved.rename(path)
    assert table.roll("2D").id == 2


def test_the_path_serves_as_a_log(table, path):
    assert read_log(path) == table.history
    assert luck(path) == luck(table)
    assert read_log(table.export(path.with_name("rolls.csv"))) == table.history


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a campaign"),
        (lambda path: path.write_bytes(b"Name,Roll\n" * 500), "not a campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "cut short"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "not a campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_any_other_file_is_refused_untouched(table, path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    for use in (lambda: Table(path=path), lambda: table.roll("2D")):
        with pytest.raises(WildDieError, match=cause):
            use()
    assert path.read_bytes() == before


def test_a_file_with_a_journal_is_refused(table, path):
    path.with_name(f"{path.name}-journal").write_bytes(b"unfinished")
    with pytest.raises(WildDieError, match="may hold an unfinished step"):
        Table(path=path)


def test_a_link_to_a_missing_file_is_not_taken_for_a_deleted_one(path):
    path.symlink_to("campaign-to-come.wilddie")
    Table(path=path)
    assert path.is_symlink()
