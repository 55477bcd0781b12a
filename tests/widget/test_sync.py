import json

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets import TraitError
from traitlets.config import Config
from widget_page import Page, draft

from wilddie_widget import Table, WildDieError, WildDieWidget
from wilddie_widget.widget import pacer


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr(pacer, "monotonic", lambda: 1.0)


def click(page):
    """Return the messages that one click on Roll brings."""
    page.ask("catch_up")
    page.received.clear()
    page.ask("roll", draft=draft())
    page.write(_drawn=page.widget._play["revision"])
    return page.received


def test_a_click_sends_the_view_then_the_reply_then_the_row(page):
    parts = [list(each.get("state") or each["content"]) for each in click(page)]
    assert parts == [["_play"], ["id", "result"], ["last_roll"]]


def test_a_click_does_not_grow_with_the_history(page, table):
    table.roll_many(10, "4D", 15)
    early = len(json.dumps(click(page)))
    table.roll_many(3000, "4D", 15)
    assert len(json.dumps(click(page))) < 1.2 * early < 5000


def test_a_fast_loop_is_drawn_once_while_observers_see_every_roll(stopped_clock):
    page, seen = Page(), []
    page.widget.observe(lambda change: seen.append(change.new["id"]), "last_roll")
    for _ in range(50):
        page.widget.roll("3D")
    assert seen == list(range(1, 51))
    assert page.received == [{"method": "custom", "content": {"behind": True}}]

    page.ask("catch_up")
    state = {key: value for each in page.received for key, value in each.get("state", {}).items()}
    assert state["_play"]["latest"]["id"] == state["last_roll"]["id"] == 50


def test_the_end_of_a_cell_draws_what_was_held_back(stopped_clock, monkeypatch, tmp_path):
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    monkeypatch.setattr(pacer, "get_ipython", lambda: shell)
    callbacks = list(shell.events.callbacks["post_execute"])
    widget = WildDieWidget()
    widget.roll("3D")
    assert widget._play["latest"] is None
    shell.events.trigger("post_execute")
    assert widget._play["latest"]["id"] == 1
    widget.close()
    assert shell.events.callbacks["post_execute"] == callbacks


def test_the_page_cannot_overwrite_what_shows_the_table(page):
    page.ask("roll", draft=draft())
    page.write(last_roll={"id": 99}, _play={}, _esm="", check="7D")
    assert page.widget.last_roll["id"] == page.widget._play["latest"]["id"] == 1
    assert page.widget._esm
    assert page.widget.check == "7D"


def test_a_bad_trait_from_the_page_is_shown_and_put_back(page):
    (note,) = page.write(variant="hero")
    assert "no variant 'hero'" in note["error"]["message"]
    assert page.received[-1]["state"] == {"variant": "d20_wild"}


def test_an_observer_that_fails_is_shown_and_the_roll_stands(page):
    page.widget.observe(lambda _: 1 / 0, "last_roll")
    request = {"id": "test", "name": "roll", "args": {"variant": "d20_wild", "draft": draft()}}
    reply, note = page.deliver({"method": "custom", "content": request})
    assert "error" not in reply
    assert "ZeroDivisionError" in note["error"]["message"]
    assert len(page.widget.history) == 1
    assert page.widget.revision == page.play["revision"]


def test_revision_follows_every_step_also_one_that_leaves_last_roll(page, table):
    table.add_character("Ana", character_points=1)
    table.roll("3D", 15, character="Ana")
    table.roll("3D")
    widget, last_roll, heard = page.widget, page.widget.last_roll, []
    widget.observe(lambda _: heard.append([row["chosen"] for row in widget.history]), "revision")
    page.ask("choose", roll=page.seen(1), choice="character_point", thrown=[])
    table.void(1)
    table.undo()
    assert heard == [["character_point", ""], [""], ["character_point", ""]]
    assert widget.last_roll == last_roll
    with pytest.raises(TraitError):
        widget.revision = 0


def test_a_step_of_another_table_shows_at_the_next_message(tmp_path):
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie"))
    with Table(path=tmp_path / "game.wilddie") as other:
        other.roll("3D", label="Elsewhere")
    assert page.play["latest"]["label"] == page.widget.last_roll["label"] == "Elsewhere"


def test_a_closed_table_is_reported_once(page, table):
    table.close()
    request = {"id": "test", "name": "set_variant", "args": {"name": "d6_plain"}}
    (reply,) = page.deliver({"method": "custom", "content": request})
    assert "closed" in reply["error"]["message"]


def test_an_interrupted_request_still_gets_its_reply(page, table, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(table, "new_session", interrupt)
    assert "interrupted" in page.refusal("new_session")["message"]


def test_closing_a_table_draws_it_once_more_and_stops(stopped_clock, monkeypatch, tmp_path):
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    monkeypatch.setattr(pacer, "get_ipython", lambda: shell)
    callbacks = list(shell.events.callbacks["post_execute"])
    with Table() as table:
        page = Page(WildDieWidget(table))
        table.roll_many(2, "3D")
    assert shell.events.callbacks["post_execute"] == callbacks
    state = {key: value for each in page.received for key, value in each.get("state", {}).items()}
    assert state["_play"]["latest"]["id"] == state["last_roll"]["id"] == 2
    assert "closed" in state["_play"]["warning"]
    assert page.deliver({"method": "custom", "content": {"name": "catch_up"}}) == [
        {"id": None, "result": None}
    ]
    assert "closed" in page.widget._repr_mimebundle_()[0]["text/plain"]
    page.widget.close()


def test_an_observer_that_fails_keeps_no_other_widget_waiting(table):
    first, second, third = (WildDieWidget(table) for _ in range(3))
    first.observe(lambda _: 1 / 0, "last_roll")
    second.observe(lambda _: int("x"), "last_roll")
    with pytest.raises(ZeroDivisionError):
        table.roll("3D")
    assert third.last_roll == table.history[0]


@pytest.mark.parametrize(("check", "rolls"), [("Lore", 2), ("Lure", 1)])
def test_a_click_on_roll_takes_in_the_steps_of_another_table(tmp_path, check, rolls):
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie"))
    with Table(path=tmp_path / "game.wilddie") as other:
        other.add_character("Ana", {"Lore": "3D"})
        other.roll("3D")
    page.send("roll", draft=draft(check, character="Ana"))
    assert len(page.widget._play["recent"]) == page.widget.last_roll["id"] == rolls


@pytest.fixture
def shared(tmp_path):
    """A widget's page, and another table on its file."""
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie"))
    with Table(path=tmp_path / "game.wilddie") as other:
        yield page, other


def roll_in_vain(page):
    with pytest.raises(WildDieError):
        page.widget.roll("no such check")


@pytest.mark.parametrize(
    "notice",
    [
        lambda page: page.ask("deck_odds"),
        roll_in_vain,
        lambda page: page.widget._ipython_display_(),
    ],
    ids=["a query", "a refused step", "being shown"],
)
def test_whatever_comes_upon_another_tables_step_shows_it(shared, notice):
    page, other = shared
    other.roll_many(40, "3D")
    notice(page)
    assert page.widget.last_roll["id"] == 40


def test_assigning_the_variant_in_view_overrules_another_tables_switch(shared):
    page, other = shared
    other.variant = "hero_points"
    page.widget.variant = "d20_wild"
    assert other.variant.name == page.widget.variant == "d20_wild"


def test_an_opposed_check_is_followed_however_old_without_a_read(shared):
    page, other = shared
    table = page.widget.table
    for name in ("Ana", "Bo"):
        table.add_character(name, character_points=1)
    table.roll("1D", character="Ana", faces=[3], wild=7)
    page.ask("roll", draft=draft("1D", 3, "Bo"), thrown=[4, 7], opposing=page.seen(1))
    table.choose("character_point", roll=1, wild=2)
    table.roll_many(10, "1D", character="Ana")
    statements = []
    table._store._db.set_trace_callback(statements.append)
    page.ask("roll", draft=draft())
    assert page.widget._play["appeal"]["words"].startswith("Ana now has 5,")
    assert "BEGIN" not in statements
    other.void(1)
    assert page.play["appeal"] is None


def test_a_closed_table_stays_closed_in_view(page, table):
    table.add_character("Ana")
    table.roll_group("3D")
    table.close()
    page.ask("dismiss_group", member=1)
    assert ("closed" in page.play["warning"], page.play["undo"]) == (True, None)
