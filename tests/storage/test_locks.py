"""Section 2 of SQLite's "How To Corrupt An SQLite Database File": locks, names and forks."""

import gc
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from itertools import count

import pytest
from tables import on_posix, snapshot, start_python

from wilddie_widget import Table, WildDieError, WildDieWarning, fairness, luck, read_log, write_log
from wilddie_widget.storage import file_connection
from wilddie_widget.storage.step import Step

pytestmark = on_posix

USES_OF_A_PATH = {
    "read_log": read_log,
    "luck": luck,
    "fairness": fairness,
    "import_party": lambda path: Table().import_party(path),
    "export": lambda path: Table().export(path),
    "write_log": lambda path: write_log([], path),
    "save_as": lambda path: Table().save_as(path),
    "Table": lambda path: Table(path=path).close(),
}
TRY_THE_LOCK = """
import sqlite3, sys
try:
    sqlite3.connect(sys.argv[1], timeout=0).execute("BEGIN EXCLUSIVE")
except sqlite3.OperationalError as error:
    print(error.sqlite_errorname)
"""


@pytest.fixture
def table(seat, path):
    table = seat("d6_classic", path)
    table.roll_many(20, "3D", 10, character="Mira")
    return table


def is_locked(path):
    """Ask another process, since this one's connections believe in locks that it has lost."""
    command = [sys.executable, "-ISc", TRY_THE_LOCK, path]
    return subprocess.check_output(command, text=True) == "SQLITE_BUSY\n"


@contextmanager
def during(monkeypatch, owner, name, event):
    """Have something happen just before a method runs."""
    method = getattr(owner, name)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, lambda *given: (event(*given), method(*given))[1])
        yield


@pytest.mark.filterwarnings("ignore:.*hard link")
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize("use", USES_OF_A_PATH.values(), ids=USES_OF_A_PATH)
def test_no_use_of_its_path_drops_the_lock_of_a_step(table, path, monkeypatch, use, link):
    name = path.with_name("disguised.csv") if link else path
    if link:
        link(path, name)

    def use_the_path(_):
        with suppress(WildDieError):
            use(name)
        assert is_locked(path)

    with during(monkeypatch, Step, "finish", use_the_path):
        table.roll("1D")
    assert not is_locked(path)
    assert len(read_log(name)) == 21


def test_a_thread_reads_and_copies_while_another_and_a_process_roll(table, path):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        from wilddie_widget import read_log
        table, copies = Table(path=sys.argv[1]), 0
        print("ready")
        input()
        with ThreadPoolExecutor() as pool:
            rolling = pool.submit(lambda: [table.roll_many(5, "2D") for _ in range(40)])
            while not (copies and rolling.done()):
                assert len(read_log(sys.argv[1])) % 5 == 0
                Table(path=sys.argv[1]).save_as(f"{sys.argv[1]}.{(copies := copies + 1)}")
        rolling.result()
    """
    with start_python(code, path) as process:
        process.stdout.readline()
        print(file=process.stdin, flush=True)
        for _ in range(40):
            table.roll_many(5, "2D")
    assert process.returncode == 0
    assert [row["id"] for row in table.history] == list(range(1, 421))
    for each in path.parent.iterdir():
        with closing(sqlite3.connect(each)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute("SELECT count(*) % 5 FROM rolls").fetchall() == [(0,)]


def run(*command):
    subprocess.run(command, check=True)


@pytest.mark.parametrize("moment", [(Step, "__init__"), (Step, "finish")], ids=["early", "late"])
@pytest.mark.parametrize("program", ["mv", "cp"])
def test_a_step_is_refused_if_a_backup_is_restored_during_it(
    table, path, monkeypatch, program, moment
):
    backup, before = shutil.copy(path, path.with_name("backup")), snapshot(table)
    table.roll_many(50, "9D")
    with (
        during(monkeypatch, *moment, lambda *_: run(program, backup, path)),
        pytest.raises(WildDieError, match=r"replaced.* during this step"),
    ):
        table.roll_many(500, "3D", character="Mira")
    assert snapshot(table) == snapshot(Table(path=path)) == before
    assert table.roll("1D").id == 21


def test_a_step_is_refused_if_its_file_is_moved_away_during_it(table, path, monkeypatch):
    moved, before = path.with_name("moved"), snapshot(table)
    with (
        during(monkeypatch, Step, "finish", lambda _: run("mv", path, moved)),
        pytest.raises(WildDieError, match=r"moved.* during this step"),
    ):
        table.roll("1D")
    assert snapshot(Table(path=moved)) == before


@pytest.mark.parametrize("statement", ["BEGIN IMMEDIATE", "COMMIT"])
def test_a_file_replaced_at_the_last_moment_is_noticed(table, path, statement):
    backup = shutil.copy(path, path.with_name("backup"))
    table._store._db.set_trace_callback(lambda sql: sql == statement and run("mv", backup, path))
    with pytest.raises(WildDieError, match="during this step"):
        table.roll("1D")
    assert len(table.history) == 20


def test_a_backup_copied_in_just_after_the_pages_were_written_is_noticed(table, path, monkeypatch):
    backup = shutil.copy(path, path.with_name("backup"))
    patiently = file_connection.FileConnection._patiently

    def copy_after_commit(db, statement):
        cursor = patiently(db, statement)
        if statement == "COMMIT" and path.stat().st_size > backup.stat().st_size:
            run("cp", backup, path)
        return cursor

    monkeypatch.setattr(file_connection.FileConnection, "_patiently", copy_after_commit)
    with pytest.raises(WildDieError, match="just as it was written"):
        table.roll_many(500, "3D")
    assert len(table.history) == 20


def test_a_change_of_permissions_during_a_step_does_not_refuse_it(table, path, monkeypatch):
    with during(monkeypatch, Step, "finish", lambda _: run("chmod", "666", path)):
        assert table.roll("1D").id == 21


@pytest.mark.parametrize("setting", ["journal_mode = WAL", "auto_vacuum = FULL; VACUUM"])
def test_a_file_that_another_program_has_set_up_otherwise_takes_steps(table, path, setting):
    table.close()
    with closing(sqlite3.connect(path)) as other:
        other.executescript(f"PRAGMA {setting}")
    with Table(path=path) as again:
        again.roll_many(500, "3D")
        again.undo()
        assert again.roll("1D").id == 21


@pytest.fixture
def no_collector():
    """An interrupt in a finalizer, or in Hypothesis's callback for collections, would be lost."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
def test_an_interrupt_at_any_call_of_a_step_leaves_no_lock(table, path):
    def interrupt_at(wanted):
        calls = count()

        def profile(_frame, event, _):
            if event == "call" and next(calls) == wanted:
                raise KeyboardInterrupt

        return profile

    kept = []
    for call in range(60):
        sys.setprofile(interrupt_at(call))
        try:
            table.roll("1D")
        except KeyboardInterrupt as error:
            kept.append(error)
        finally:
            sys.setprofile(None)
        assert not is_locked(path), call
    assert len(kept) > 50


def test_a_table_leaves_alone_the_journal_of_what_replaced_its_file(table, path):
    code = """
        import sqlite3
        db = sqlite3.connect(sys.argv[1])
        db.executescript("CREATE TABLE notes (text); PRAGMA cache_size = 1")
        db.executemany("INSERT INTO notes VALUES (?)", [["a" * 999]] * 999)
        input("writing" + chr(10))
        db.rollback()
    """
    before = snapshot(table)
    path.unlink()
    with start_python(code, path) as process:
        process.stdout.readline()
        with pytest.raises(WildDieError, match=r"Another database.*-journal"):
            table.save_as(path.with_name("rescued"))
        print(file=process.stdin, flush=True)
    assert snapshot(table) == before


def test_a_hard_link_is_warned_of_but_a_draft_that_a_crash_left_is_not(table, path):
    os.link(path, path.with_name(".0123456789abcdef.wilddie-draft"))
    Table(path=path).close()
    os.link(path, path.with_name("twin"))
    with pytest.warns(WildDieWarning, match="another name, a hard link"):
        assert Table(path=path).history == table.history


def test_a_forked_process_does_not_use_its_parents_connection(table, path):
    code = """
        import os
        table = Table(path=sys.argv[1])
        parent = os.getpid()
        table._store._db.set_trace_callback(lambda sql: os.getpid() == parent or print(sql))
        child = os.fork()
        for _ in range(10):
            table.roll("1D")
        if child:
            print(os.wait()[1])
    """
    with start_python(code, path) as process:
        assert process.stdout.read() == "0\n"
    assert [row["id"] for row in table.history] == list(range(1, 41))


@pytest.mark.parametrize("later_calls", range(3))
def test_a_second_interrupt_leaves_no_lock_and_no_half_step(table, path, later_calls):
    calls = []

    def interrupt_again(_frame, event, _):
        if event == "call":
            calls.append(event)
            if len(calls) > later_calls:
                raise KeyboardInterrupt

    def interrupted(step):
        step.add_points(step.state.sheets[1], "luck_points", 1, None)
        sys.setprofile(interrupt_again)
        raise KeyboardInterrupt

    before = snapshot(table)
    with suppress(KeyboardInterrupt):
        try:
            table._store.step(interrupted)
        finally:
            sys.setprofile(None)
    assert not is_locked(path)
    assert snapshot(table) == before


def test_a_traceback_that_is_kept_holds_no_lock(table, path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("wilddie_widget.storage.entries.Rows", interrupt)
    with pytest.raises(KeyboardInterrupt) as kept:
        _ = table.ledger
    assert kept.traceback
    assert not is_locked(path)


def test_a_table_used_inside_its_own_step_is_refused_and_the_step_stays_whole(table, monkeypatch):
    def look(_):
        with pytest.raises(WildDieError, match="inside its own step"):
            _ = table.history

    with during(monkeypatch, Step, "finish", look):
        table.roll_many(3, "1D")
    assert len(table.history) == 23
    assert table.undo() == "3 rolls"


def test_a_fault_met_while_the_file_is_locked_is_not_called_damage(table, path, monkeypatch):
    with closing(sqlite3.connect(path)) as other:

        def fail_and_lock(db, _):
            db.rollback()
            other.execute("BEGIN EXCLUSIVE")
            raise ZeroDivisionError

        monkeypatch.setattr(file_connection, "LOCK_WAIT_SECONDS", 0)
        with pytest.raises(ZeroDivisionError):
            table._store.read(fail_and_lock)
