import pytest
from widget_page import Page

from wilddie_widget import WildDieWidget, read_log


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" game ", "game.wilddie"), ("game 1.5", "game 1.5.wilddie"), ("game.db", "game.db")],
)
def test_saving_a_game_gives_the_line_that_opens_it(page, table, typed, name):
    assert page.ask("save_as", path=typed)["line"] == f'WildDieWidget(path="{name}")'
    assert table.path.name == name


def test_a_copy_leaves_play_where_it_is(tmp_path):
    (tmp_path / "games").mkdir()
    page = Page(WildDieWidget(path="games/game.wilddie"))
    page.widget.roll("3D")
    assert page.ask("save_copy", path="backup")["line"] == ""
    page.widget.roll("3D")
    assert [len(read_log(f"games/{name}.wilddie")) for name in ("game", "backup")] == [2, 1]
    assert "never overwrites" in page.refusal("save_copy", path="backup")["message"]


def test_a_campaign_whose_file_is_gone_moves_to_the_new_one(tmp_path):
    page = Page(WildDieWidget(path="game.wilddie"))
    page.widget.roll("3D")
    (tmp_path / "game.wilddie").unlink()
    assert "rescued.wilddie" in page.ask("save_as", path="rescued")["line"]
    assert page.widget.roll("3D").id == 2


def test_a_copy_moves_no_play_even_if_the_file_has_just_been_moved(tmp_path):
    page = Page(WildDieWidget(path="game.wilddie"))
    page.widget.roll("3D")
    (tmp_path / "game.wilddie").rename("elsewhere.wilddie")
    assert "Play has not moved" in page.ask("save_copy", path="backup")["words"]
    assert (page.widget.table.path.name, len(read_log("backup.wilddie"))) == ("game.wilddie", 1)
    assert not page.play["is_saving"]
    assert "“save as…”" in page.play["warning"]


def test_a_game_that_another_view_has_just_saved_is_not_split(page, table):
    page.ask("save_as", path="first")
    assert "been saved in first.wilddie" in page.refusal("save_as", path="second")["message"]
    assert table.path.name == "first.wilddie"


def test_a_file_needs_a_name(page, tmp_path):
    assert page.refusal("save_as", path=" ")["field"] == "path"
    assert list(tmp_path.iterdir()) == []
