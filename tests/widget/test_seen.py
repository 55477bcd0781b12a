"""A command runs if what it was about still stands, and is refused otherwise."""

import pytest
from widget_page import Page, draft

from wilddie_widget import Table, WildDieWidget
from wilddie_widget.storage.file import CampaignFile


@pytest.fixture(params=["noticed", "unnoticed"])
def page(request, tmp_path, monkeypatch):
    """Unnoticed, a change comes between the look at the file and the step's transaction."""
    if request.param == "unnoticed":
        monkeypatch.setattr(CampaignFile, "seems_changed", lambda _: False)
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie", seed=7))
    for name in ("Ana", "Bo"):
        page.widget.table.add_character(name, {"Lore": "3D"}, character_points=2)
    page.ask("roll", draft=draft("3D", 15, "Ana"))
    return page


@pytest.fixture
def other(table):
    with Table(path=table.path) as other:
        yield other


def everything(table):
    return table.history, table.ledger, table.session, table.variant


def roll_another_in_its_place(other):
    other.undo()
    other.roll("4D", 15, character="Ana")


def refuses(page, other, name, /, **args):
    before = everything(other)
    message = page.refusal(name, **args)["message"]
    assert everything(other) == before
    assert "this click did nothing" in message
    return message


@pytest.mark.parametrize(
    "change", [lambda other: other.roll("2D"), Table.undo, roll_another_in_its_place]
)
def test_undo_takes_back_only_the_step_that_it_named(page, other, change):
    step = page.play["undo"]
    change(other)
    refuses(page, other, "undo", step=step)
    assert page.widget._play["undo"] != step
    page.ask("undo")


def test_undo_runs_once_its_step_is_the_last_again(page, other):
    step = page.play["undo"]
    other.roll("2D")
    other.undo()
    page.ask("undo", step=step)
    assert other.history == []


def test_undo_tells_apart_two_notes_on_an_old_roll(page, table, other):
    table.roll_many(8, "2D")
    table.amend(1, note="Mine")
    step = page.play["undo"]
    other.undo()
    other.amend(1, note="Them")
    assert "Another step" in refuses(page, other, "undo", step=step)


def undo_another_in_its_place(other):
    other.roll("9D", 15, character="Ana")
    other.undo()


@pytest.mark.parametrize("change", [Table.undo, Table.redo, undo_another_in_its_place])
def test_redo_restores_only_the_step_that_it_named(page, other, change):
    page.ask("undo")
    step = page.play["redo"]
    change(other)
    refuses(page, other, "redo", step=step)


@pytest.mark.parametrize("change", [roll_another_in_its_place, lambda other: other.void(1)])
@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("amend", {"note": "Mine"}),
        ("void", {}),
        ("choose", {"choice": "character_point", "thrown": []}),
    ],
)
def test_a_roll_that_is_gone_takes_no_command(page, other, change, name, args):
    seen = page.seen(1)
    change(other)
    assert "voided or undone" in refuses(page, other, name, roll=seen, **args)


def test_a_roll_that_stands_takes_commands_whatever_else_has_changed(page, other):
    seen = page.seen(1)
    other.roll("2D", character="Bo")
    other.rename_character("Ana", "Anna")
    other.amend(1, label="Theirs")
    page.ask("choose", roll=seen, choice="character_point", thrown=[])
    other.amend(1, difficulty=5)
    page.ask("amend", roll=seen, note="Mine")
    row = other.history[0]
    assert (row["label"], row["note"], row["difficulty"]) == ("Theirs", "Mine", 5)
    page.ask("void", roll=seen)
    assert [row["id"] for row in other.history] == [2]


def test_a_spend_is_not_made_on_a_result_that_it_never_saw(page, other):
    seen = page.seen(1)
    other.amend(1, difficulty=5)
    refuses(page, other, "choose", roll=seen, choice="character_point", thrown=[])


def test_no_roll_is_made_against_one_that_is_gone(page, other):
    seen = page.seen(1)
    other.void(1)
    refuses(page, other, "roll", draft=draft("3D", 9, "Bo"), opposing=seen)


def test_a_game_session_is_started_and_closed_only_from_the_one_in_view(page, other):
    other.variant = "card_chart"
    other.new_session()
    assert "session 2" in refuses(page, other, "new_session", session=1)
    refuses(page, other, "closing_draw", session=1, character="Ana", skill=None)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("roll", {"draft": draft()}),
        ("roll_group", {"draft": draft(), "label": "", "counts": {"Ana": "1"}}),
        ("set_option", {"name": "character_point_limit", "value": 1}),
    ],
)
def test_nothing_is_done_under_a_variant_that_was_not_in_view(page, other, name, args):
    other.variant = "d6_classic"
    assert "variant had become" in refuses(page, other, name, variant="d20_wild", **args)


def test_dismiss_leaves_an_order_that_it_never_showed(page, other):
    other.roll_group("Lore")
    member = page.play["group"][0]["id"]
    other.roll_group("Lore")
    page.ask("catch_up")
    page.ask("dismiss_group", member=member)
    assert len(page.play["group"]) == 2


def test_a_step_that_an_observer_takes_is_not_bound_by_the_click(page, table):
    onlooker = WildDieWidget(table)
    onlooker.observe(lambda _: table.history or table.roll("1D"), "last_roll")
    page.ask("undo")
    assert [row["check"] for row in table.history] == ["1D"]


def test_nor_is_one_that_an_observer_takes_as_the_click_is_refused(page, table, other):
    step, onlooker = page.play["undo"], WildDieWidget(table)
    onlooker.observe(lambda _: table.amend(1, note="Heard"), "last_roll")
    other.roll("2D")
    assert "this click did nothing" in page.refusal("undo", step=step)["message"]
    assert [row["note"] for row in other.history] == ["Heard", ""]
