"""Sections 1, 3 and 7 of SQLite's "How To Corrupt An SQLite Database File": journals and syncs."""

import os
import shutil
from pathlib import Path

import pytest
from tables import folder_bytes, on_posix, refused, snapshot, start_python

from wilddie_widget import Table, WildDieError, read_log
from wilddie_widget.table.table import store_of

PAGE = 4096
DIE_HALF_WAY_THROUGH_WRITING = """
    table = Table(path=sys.argv[1])
    db = table._store._db
    db.executescript("PRAGMA cache_spill = ON; PRAGMA cache_size = 1")
    db.commit = lambda: input("written" + chr(10))
    table.roll_many(2000, "Blaster", 10, character="Mira")
"""


@pytest.fixture
def table(seat, path):
    table = seat("hero_points", path)
    table.roll_many(60, "Blaster", 10, character="Mira")
    return table


def crash(path):
    """Kill a process that has written part of a step, and return the journal that it leaves."""
    size = path.stat().st_size
    with start_python(DIE_HALF_WAY_THROUGH_WRITING, path) as process:
        assert process.stdout.readline() == "written\n"
        process.kill()
    assert path.stat().st_size > size
    return Path(f"{path.resolve()}-journal")


def lose_a_page_of_rolls(path):
    whole = path.read_bytes()
    start = whole.index(b" o6:", len(whole) // 2) // PAGE * PAGE
    path.write_bytes(whole[:start] + bytes(PAGE) + whole[start + PAGE :])


def test_a_kill_half_way_through_writing_is_rolled_back(table, path):
    before = snapshot(table)
    crash(path)
    assert snapshot(Table(path=path)) == snapshot(table) == before


@on_posix
def test_a_crash_under_a_symbolic_link_is_mended_by_reading_the_real_name(table, path):
    before, link = table.history, path.with_name("link")
    link.symlink_to(path)
    journal = crash(link)
    with pytest.raises(WildDieError, match="campaign"):
        Table().export(link)
    assert journal.exists()
    assert read_log(path) == before
    assert not journal.exists()


def test_a_copy_made_after_a_crash_lacks_the_unfinished_step(table, path):
    before = snapshot(table)
    crash(path)
    table.save_as(path.with_name("copy"))
    assert snapshot(table) == before


def test_no_campaign_is_made_beside_the_journal_of_a_deleted_one(table, seat, path):
    table.close()
    crash(path)
    path.unlink()
    files, game = folder_bytes(path), seat()
    for make in (game.save_as, store_of(game).copy_to, lambda path: Table(path=path)):
        with refused(game, r"campaign\.wilddie-journal .* move it away"):
            make(path)
    assert (folder_bytes(path), game.path) == (files, None)


def test_no_campaign_is_made_beside_another_databases_log(path):
    Path(f"{path}-wal").write_bytes(b"log")
    with pytest.raises(WildDieError, match=r"campaign\.wilddie-wal"):
        Table(path=path)
    assert not path.exists()


def test_no_campaign_is_given_the_name_of_anothers_journal(table, path):
    with refused(table, r"journal of campaign\.wilddie"):
        table.save_as(f"{path}-journal")
    table.save_as(path.with_name("travel-journal"))


@pytest.mark.parametrize("mishap", ["a journal arrives", "a page is lost", "it is another file"])
def test_save_as_keeps_the_game_until_the_new_file_reads_back(
    table, seat, path, monkeypatch, mishap
):
    table.close()
    game, new, link = seat(), path.with_name("new"), os.link
    game.roll_many(500, "3D")

    def link_badly(draft, name):
        link(draft, name)
        if mishap == "a journal arrives":
            crash(path).rename(f"{name}-journal")
        elif mishap == "a page is lost":
            lose_a_page_of_rolls(name)
        else:
            shutil.copyfile(path, name)

    monkeypatch.setattr(os, "link", link_badly)
    with refused(game, "did not read back"):
        game.save_as(new)
    assert (game.path, list(folder_bytes(path))) == (None, [path.name])


def test_a_copy_of_a_damaged_campaign_blames_the_campaign(table, path):
    lose_a_page_of_rolls(path)
    with pytest.raises(WildDieError, match=r"campaign\.wilddie is cut short or damaged"):
        table.save_as(path.with_name("copy"))
    assert list(folder_bytes(path)) == [path.name]


def test_a_commit_is_journalled_and_synced_with_its_folder(table, path):
    def settings(db, _):
        names = ("journal_mode", "synchronous", "fullfsync", "writable_schema")
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    extra = 3
    assert store_of(table).read(settings) == ["delete", extra, 1, 0]
    table.save_as(path.with_name("copy"))
    assert store_of(table).read(settings) == ["delete", extra, 1, 0]


@on_posix
@pytest.mark.parametrize("write", [Table.save_as, Table.export])
def test_the_name_of_a_new_file_is_synced(tmp_path, monkeypatch, write):
    new, synced = tmp_path / "new.csv", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, new.exists())))
    write(Table(), new)
    assert (tmp_path.stat().st_ino, True) in synced
