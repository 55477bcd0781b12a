import gc
import weakref
from pathlib import Path

import ipywidgets
import pandas as pd
import pytest
import traitlets
from widget_page import Page, draft

from wilddie_widget import Table, WildDieError, WildDieWidget, variants
from wilddie_widget.variants.registry import BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_new_widget_is_ready_to_roll(name):
    page = Page(WildDieWidget(name))
    page.ask("roll", draft=draft(page.widget.check, page.widget.difficulty))
    assert (page.widget.last_roll["success"] is None) == (name == "dice")


def test_keywords_set_the_traits():
    given = {"check": "5D", "difficulty": None, "character": "Ana", "tab": "odds"}
    widget = WildDieWidget(variant="hero_points", show_odds=False, **given)
    assert {name: getattr(widget, name) for name in given} == given
    assert (widget.variant, widget.show_odds) == ("hero_points", False)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"dificulty": 15}, "Did you mean 'difficulty'"),
        ({"tab": "dice"}, "one of roll, odds"),
        ({"show_odds": "yes"}, "True or False"),
        ({"difficulty": 1.5}, "whole number"),
        ({"variant": "hero"}, "no variant"),
        ({"table": "mine"}, "comes alone"),
    ],
)
def test_a_bad_keyword_is_refused_before_a_file_is_made(tmp_path, keywords, words):
    with pytest.raises(WildDieError, match=words):
        WildDieWidget(path=tmp_path / "game.wilddie", **keywords)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("name", "value"), [("variant", "hero"), ("tab", 3), ("check", None)])
def test_a_bad_trait_value_changes_nothing(name, value):
    widget = WildDieWidget()
    before = getattr(widget, name)
    with pytest.raises(WildDieError):
        setattr(widget, name, value)
    assert getattr(widget, name) == before


def test_the_variant_trait_and_the_table_follow_each_other():
    widget = WildDieWidget()
    widget.variant = variants.HeroPoints(must_beat=True)
    assert widget.variant == "hero_points"
    widget.variant = "hero_points"
    assert widget.table.variant.must_beat
    widget.undo()
    assert widget.variant == "d20_wild"


def test_a_change_of_variant_leaves_a_check_that_can_be_rolled():
    widget = WildDieWidget(check="6D", difficulty=20)
    forms = []
    for name in ("hero_points", "card_chart", "fading_suns_2d20", "d6_legend", "d20_wild"):
        widget.variant = name
        forms.append((widget.check, widget.difficulty))
    assert forms == [("6D", 20), ("6D", 3), ("12", 3), ("4D", 3), ("4D", 15)]


def test_traits_link_to_other_widgets():
    widget = WildDieWidget()
    slider, menu = ipywidgets.IntSlider(), ipywidgets.Dropdown(options=list(BUILT_IN))
    traitlets.link((widget, "difficulty"), (slider, "value"))
    traitlets.link((widget, "variant"), (menu, "value"))
    slider.value = 22
    assert widget.difficulty == 22
    menu.value = "card_chart"
    assert (widget.table.variant.name, slider.value) == ("card_chart", 3)


def test_last_roll_follows_rolls_choices_and_undo():
    widget, seen = WildDieWidget("hero_points"), []
    widget.observe(lambda change: seen.append(change.new and change.new["outcome"]), "last_roll")
    widget.roll("2D", 5, faces=[3], wild=6)
    widget.choose("ordinary")
    widget.undo()
    widget.undo()
    assert seen == ["exceptional_success", "success", "exceptional_success", None]


def test_the_picked_character_follows_a_new_name_and_a_retirement():
    widget = WildDieWidget(character="Ana")
    widget.table.add_character("Ana")
    widget.table.rename_character("Ana", "Anna")
    assert widget.character == "Anna"
    widget.table.retire_character("Anna")
    assert widget.character == ""


def test_the_static_view_shows_recent_rolls_as_text():
    widget = WildDieWidget("d6_plain")
    widget.roll("2D", 7, faces=[3, 5], label="<b>Leap</b>")
    data, metadata = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert isinstance(metadata, dict)
    assert "3 + 5 = 8 against 7" in data["text/plain"]
    assert "8 vs 7" in data["text/html"]
    assert "<b>Leap" not in data["text/html"]


def test_a_closed_widget_leaves_nothing_behind():
    with Table() as table:
        widget = WildDieWidget(table)
        left = [weakref.ref(widget), weakref.ref(widget.layout)]
        widget.close()
        widget.close()
        del widget
        gc.collect()
        assert [each() for each in left] == [None, None]
        assert table.roll("3D").id == 1


def test_closing_a_widget_closes_a_table_of_its_own():
    widget = WildDieWidget()
    widget.close()
    with pytest.raises(WildDieError, match="closed"):
        widget.roll("3D")


def test_it_starts_with_the_last_roller_or_the_first_character(table):
    for name in ("Ana", "Bo"):
        table.add_character(name)
    assert WildDieWidget(table).character == "Ana"
    table.roll("3D", character="Bo")
    assert WildDieWidget(table).character == "Bo"
    assert WildDieWidget(table, character="").character == ""


@pytest.mark.parametrize("path", ["log.csv", Path("game")])
def test_a_path_in_place_of_a_variant_is_shown_the_way(path):
    with pytest.raises(WildDieError, match=r"read_log\(.*path="):
        WildDieWidget(path)


def test_a_dataframe_opens_as_a_read_only_log(table):
    table.roll_many(3, "3D", 10)
    widget = WildDieWidget(pd.DataFrame(table.history))
    assert (widget.tab, widget.history) == ("history", table.history)
    assert not hasattr(widget, "roll")
    with pytest.raises(WildDieError, match="read-only"):
        widget.roll("3D")
