import gc
import itertools
import sys
import threading

import pytest
from tables import contents, now, refused, snapshot

from wilddie_widget import Table, WildDieError, progress
from wilddie_widget.variants import CardChart

STEPS = {
    "roll": lambda t: t.roll("Blaster", character="Mira", faces=[3, 3], wild=6, card="KH"),
    "roll_many": lambda t: t.roll_many(4, "Dodge", character="Mira"),
    "roll_group": lambda t: t.roll_group("Dexterity"),
    "choose": lambda t: t.choose("use_luck"),
    "amend": lambda t: t.amend(1, difficulty=1, note="Easier"),
    "void": lambda t: t.void(1),
    "add_character": lambda t: t.add_character("Al", {"Lore": "1D"}, luck_points=1),
    "import_party": lambda t: t.import_party("Name,Lore\nAl,2D\nMira,1D\n"),
    "award": lambda t: t.award("Mira", luck_points=-1),
    "set_traits": lambda t: t.set_traits("Mira", {"Blaster": None, "Lore": "1D"}),
    "rename": lambda t: t.rename_character("Mira", "Myra"),
    "retire": lambda t: t.retire_character("Mira"),
    "closing_draw": lambda t: t.closing_draw("Mira", card="AS"),
    "new_session": lambda t: t.new_session(),
    "variant": lambda t: setattr(t, "variant", CardChart(discard=False)),
}


@pytest.fixture
def table(seat, path):
    table = seat("card_chart", path)
    table.roll("1D", 2, character="Mira", wild=6, card="JH")
    return table


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_every_step_is_undone_and_redone_also_after_reopening(table, path, step):
    before = contents(table)
    step(table)
    after, label = contents(table), now(table).undo
    assert after != before
    assert Table(path=path).undo() == label != ""
    assert contents(table) == before
    assert Table(path=path).redo() == label
    assert contents(table) == after


@pytest.mark.parametrize(
    "call",
    [
        lambda t: t.award("Mira"),
        lambda t: t.award("Mira", hero_points=0),
        lambda t: t.add_character("Mira", {"Blaster": "1D"}, hero_points=4),
        lambda t: t.set_traits("Mira", {"dexterity": "3d", "Never had": None}),
        lambda t: t.rename_character("mira", "Mira"),
        lambda t: t.amend(1),
        lambda t: t.amend(1, difficulty="Easy", label=""),
        lambda t: setattr(t, "variant", "card_chart"),
    ],
)
def test_a_call_that_changes_nothing_is_no_step_and_keeps_redo(table, call):
    table.new_session()
    table.undo()
    before = snapshot(table), now(table).revision
    call(table)
    assert (snapshot(table), now(table).revision) == before


def test_undoing_and_rolling_again_gives_the_same_dice_and_ends_redo():
    table = Table()
    first = table.roll("20D")
    table.undo()
    with refused(table, "nothing to undo"):
        table.undo()
    again = table.roll("20D", label="Again")
    assert (again.id, again.faces, again.wild) == (1, first.faces, first.wild)
    with refused(table, "nothing to redo"):
        table.redo()


def test_a_long_step_shows_progress_and_is_undone_whole(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    table = Table()
    rows = table.roll_many(4_001, "1D")
    table.undo()
    assert table.history == []
    table.redo()
    assert table.history == rows
    bars = capsys.readouterr().err
    assert "Rolling" in bars
    assert "Restoring" in bars


def interrupt_at(call_number, work):
    """Raise KeyboardInterrupt as the package's nth function starts; tell whether it got there."""
    calls = itertools.count()

    def trace(frame, *_):
        is_ours = frame.f_globals.get("__name__", "").startswith(
            ("wilddie_widget.table", "wilddie_widget.storage")
        )
        is_cleanup = frame.f_code.co_name in {"__del__", "<genexpr>"}
        if is_ours and not is_cleanup and next(calls) == call_number:
            raise KeyboardInterrupt

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


@pytest.mark.parametrize("name", ["roll", "roll_many", "import_party", "choose", "void", "undo"])
def test_an_interrupt_anywhere_leaves_the_step_whole_or_not_begun(seat, name):
    def fresh():
        table = seat("card_chart")
        table.roll("1D", 2, character="Mira", wild=6, card="JH")
        return table

    def timeless(table):
        rows = [row | {"time": ""} for row in table.history + table.ledger]
        return rows, table.characters, table.deck, now(table).undo

    step = STEPS.get(name, Table.undo)
    table, reference = fresh(), fresh()
    before = timeless(table)
    step(reference)
    for call_number in itertools.count():
        interrupted = interrupt_at(call_number, lambda: step(table))
        if not interrupted or timeless(table) != before:
            break
    assert call_number > 10
    assert timeless(table) == timeless(reference)


@pytest.mark.parametrize("on_disk", [False, True])
def test_threads_share_a_table(seat, path, on_disk):
    table = seat(path=path if on_disk else None)

    def play():
        for _ in range(15):
            table.roll("2D", character="Mira")
            table.award("Mira", luck_points=1)
            assert table.history

    threads = [threading.Thread(target=play) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [row["id"] for row in table.history] == list(range(1, 61))
    assert table.characters["Mira"].points["luck_points"] == 60


def test_a_closed_table_refuses_and_an_abandoned_one_is_quiet(path):
    with Table(path=path) as table:
        table.roll("1D")
    table.close()
    with pytest.raises(WildDieError, match="closed"):
        table.roll("1D")
    assert len(Table(path=path).history) == 1
    gc.collect()  # an unclosed connection would warn here
