import gc
import json
import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import PureWindowsPath

import pytest
from tables import contents, folder_bytes, on_posix, refused, run_sql, snapshot

from wilddie_widget import Table, WildDieError, WildDieWarning, read_log
from wilddie_widget.storage import file_connection, patches
from wilddie_widget.storage.disk import uri_of
from wilddie_widget.variants import HeroPoints


@pytest.fixture
def table(seat, path):
    table = seat("hero_points", path, hero_points=2)
    table.roll_many(60, "Blaster", 10, character="Mira")
    return table


def test_a_campaign_is_one_file_and_reopens_as_it_was(table, path):
    before = snapshot(table)
    assert list(folder_bytes(path)) == [path.name]
    assert snapshot(Table(path=str(path))) == before
    assert read_log(path) == table.history


def test_a_campaign_keeps_its_own_variant_and_seed(path):
    Table(HeroPoints(must_beat=True), path=path, seed=1).roll("9D")
    for other in ("d20_wild", HeroPoints()):
        with pytest.warns(WildDieWarning, match="keeps its own variant, hero_points") as caught:
            assert Table(other, path=path).variant == HeroPoints(must_beat=True)
        assert caught[0].filename == __file__
    second = Table("hero_points", seed=1).roll_many(2, "9D")[1]
    assert Table("hero_points", path=path, seed=2).roll("9D").to_dict()["faces"] == second["faces"]


def test_two_tables_see_each_others_steps(table, path):
    other = Table(path=path)
    assert [each.roll("1D").id for each in (table, other, table)] == [61, 62, 63]
    other.rename_character("Mira", "Myra")
    other.variant = "d6_plain"
    assert table.roll("Dodge", character="Myra").variant == "d6_plain"
    other.undo()
    assert snapshot(table) == snapshot(other)


def foreign_database_with_a_log(path):
    """Leave what a crash of another program would: opening it would fold the log in."""
    live = path.parent.parent / f"{path.parent.name}.db"
    with closing(sqlite3.connect(live)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE rolls (id)")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Name,Dexterity\nMira,3D\n" * 99), "not a campaign"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a campaign"),
        (foreign_database_with_a_log, "not a campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "format 3, from a newer"),
        (lambda path: run_sql(path, "DROP TABLE traits"), "damaged"),
        (lambda path: run_sql(path, "ALTER TABLE steps RENAME undone TO gone"), "damaged"),
        (lambda path: run_sql(path, "DELETE FROM campaign"), "damaged"),
        *[(cut(length), "cut short") for length in (0, 1, 50, 100, 4096, 30_000, -4096, -1)],
    ],
)
def test_a_file_that_is_refused_is_left_byte_for_byte(table, path, spoil, cause):
    table.close()
    spoil(path)
    before = folder_bytes(path)
    with pytest.raises(WildDieError, match=cause):
        Table(path=path)
    assert folder_bytes(path) == before


def test_garbled_bytes_give_a_result_or_a_refusal(table, path):
    table.roll("2D", 5, character="Mira", faces=[3], wild=6)
    table.choose("ordinary")
    table.close()
    whole, chance = path.read_bytes(), random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    uses = [
        *(contents, lambda t: t.dice_history, lambda t: t.amend(61, difficulty=6)),
        *(lambda t: t.void(61), Table.undo, Table.undo, lambda t: t.roll_group("Dexterity")),
    ]
    refusals = 0
    for _ in range(150):
        garbled = bytearray(whole)
        for place in chance.sample(used, 8):
            garbled[place] = chance.randrange(256)
        path.write_bytes(garbled)
        refusals += 1
        with suppress(WildDieError), Table(path=path) as opened:
            refusals -= 1
            for use in uses:
                with suppress(WildDieError):
                    use(opened)
    assert refusals > 0


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("missing/a.wilddie", "folder .*missing does not exist"),
        (".", "not a file"),
        ("a" * 300, "too long"),
    ],
)
def test_a_path_that_cannot_hold_a_campaign_is_refused(tmp_path, where, cause):
    with pytest.raises(WildDieError, match=cause):
        Table(path=tmp_path / where)
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_cannot_be_opened_is_refused_without_a_warning(table, path, monkeypatch):
    monkeypatch.setattr(file_connection, "uri_of", lambda _: f"file:{path.parent / 'gone'}")
    with pytest.raises(WildDieError, match="permissions"):
        Table(path=path)
    gc.collect()


def test_an_odd_name_and_a_change_of_folder_do_not_lose_the_file(tmp_path, monkeypatch):
    name = "50% of #1 & 李.wilddie"
    monkeypatch.chdir(tmp_path)
    table = Table(path=name)
    monkeypatch.chdir(tmp_path.parent)
    table.roll("1D")
    assert [each.name for each in tmp_path.iterdir()] == [name]
    assert len(read_log(tmp_path / name)) == 1


@pytest.mark.parametrize(
    ("name", "uri"),
    [
        (r"\\server\games\50% é.wilddie", "file:////server/games/50%25%20%C3%A9.wilddie"),
        (r"C:\games\#1.wilddie", "file:///C:/games/%231.wilddie"),
    ],
)
def test_a_windows_path_is_named_with_no_host(name, uri):
    assert uri_of(PureWindowsPath(name)) == uri


@pytest.mark.parametrize("statement", ["SELECT nothing()", "INSERT INTO deck VALUES (1, '', '')"])
def test_an_error_of_sqlite_in_a_sound_file_is_not_called_damage(table, statement):
    with refused(table, "SQLite says") as caught:
        table._store.step(lambda step: step.db.execute(statement))
    assert "damaged" not in str(caught.value)


def test_an_undone_step_is_stored_as_json_text_and_read_in_pieces(table, path, monkeypatch):
    monkeypatch.setattr(patches, "_BATCH", 7)
    monkeypatch.setattr(patches, "_CHARACTERS_AT_ONCE", 5)
    table.roll_many(20, "Blaster", 10, character="Mira", label='李 "],[" 🎲')
    after = snapshot(table)
    table.undo()
    with closing(sqlite3.connect(path)) as db:
        ((stored,),) = db.execute("SELECT patches FROM steps WHERE undone")
    assert isinstance(stored, str)
    spans = [patch[1:3] for patch in json.loads(stored) if patch[0] == "rolls"]
    assert spans == [[61, 67], [68, 74], [75, 80]]
    table.redo()
    assert snapshot(table) == after


def test_a_read_only_file_can_be_read_and_copied(table, path):
    path.chmod(0o444)
    for each in (table, Table(path=path)):
        with refused(each, "read-only"):
            each.roll("1D")
    each.save_as(path.with_name("copy.wilddie"))
    path.chmod(0o644)
    assert each.roll("1D").id == table.roll("1D").id == 61


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN"])
def test_a_locked_file_is_reported_and_then_works_again(table, path, monkeypatch, lock):
    monkeypatch.setattr(file_connection, "LOCK_WAIT_SECONDS", 0.05)
    with refused(table, "locked by another"), closing(sqlite3.connect(path)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM deck").fetchall()
        table.roll("1D", character="Mira", double=True)
    assert table.roll("1D").id == 61


def test_a_full_disk_leaves_the_table_as_it_was(table):
    table._store.read(lambda db, _: db.execute("PRAGMA max_page_count = 1").fetchall())
    with refused(table, "disk is full"):
        table.roll_many(500, "Blaster", 10, character="Mira")


@on_posix
def test_a_deleted_file_refuses_steps_but_can_be_saved_anew(table, path):
    before = snapshot(table)
    path.unlink()
    with refused(table, "deleted or moved"):
        table.roll("1D")
    table.save_as(path)
    assert snapshot(Table(path=path)) == before
    assert table.roll("1D").id == 61


@on_posix
@pytest.mark.parametrize("restore", [shutil.copyfile, os.replace])
def test_a_table_follows_a_copy_put_in_its_files_place(table, path, restore):
    backup = shutil.copy(path, path.with_name("backup"))
    # One step each, so that the two files have the same change counter.
    table.award("Mira", luck_points=1)
    with Table(path=backup) as other:
        other.award("Mira", luck_points=5)
    restore(backup, path)
    table.award("Mira", luck_points=1)
    assert Table(path=path).characters["Mira"].points["luck_points"] == 6


@on_posix
def test_a_table_never_writes_to_what_replaced_its_file(table, path):
    path.unlink()
    path.write_text("Notes\n" * 99)
    with refused(table, "not a campaign"):
        table.roll("1D")
    assert path.read_text() == "Notes\n" * 99


@pytest.mark.parametrize("hard_links", [True, False])
def test_save_as_keeps_everything_and_never_overwrites(seat, path, monkeypatch, hard_links):
    def unsupported(*_):
        raise PermissionError

    if not hard_links:
        monkeypatch.setattr(os, "link", unsupported)
    table = seat()
    table.roll("2D")
    table.undo()
    before = snapshot(table)
    table.save_as(path)
    assert (snapshot(Table(path=path)), table.path) == (before, path)
    table.redo()
    assert len(Table(path=path).history) == 1

    files, other = folder_bytes(path), seat()
    with refused(other, "never overwrites"):
        other.save_as(path)
    assert (folder_bytes(path), other.path) == (files, None)


def test_an_export_reads_back_and_cannot_overwrite_the_campaign(table, path):
    assert read_log(table.export(path.with_name("log.csv"))) == table.history
    table.save_as(path.with_name("disguised.csv"))
    with refused(table, "campaign"):
        table.export(table.path)


@pytest.mark.parametrize("variant", ["d20_wild", "hero_points", "card_chart"])
def test_a_roll_takes_under_500_bytes(seat, path, variant):
    table = seat(variant, character_points=100)
    for number in range(1_000):
        roll = table.roll("Blaster + 2D", "Easy", character="Mira", label="At the door")
        if roll.choices and number % 4 == 0:
            table.choose(roll.choices[-1])
        if number % 100 == 0:
            table.set_traits("Mira", {"Blaster": "3D+2"})
    table.save_as(path)
    empty = path.with_name("empty")
    seat(variant, empty)
    assert (path.stat().st_size - empty.stat().st_size) / 1_000 < 500
