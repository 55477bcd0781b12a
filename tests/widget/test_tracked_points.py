"""Further kinds of points in the widget."""

import pytest
from tables import Omens, held
from widget_page import Page, draft

from wilddie_widget import WildDieWidget, read_log


@pytest.fixture
def page():
    return Page(WildDieWidget(Omens(), seed=7))


def used(page):
    page.ask("catch_up")
    return [each["title"] for each in page.widget._rules["points"] if each["used"]]


@pytest.mark.parametrize(
    ("typed", "kind", "title"),
    [
        (" Dark  Side Points ", "dark_side_points", "Dark Side Points"),
        ("XP", "XP", "XP"),
        ("HeroPoints", "hero_points", "Hero Points"),
    ],
)
def test_a_gm_tracks_a_kind_by_its_title(page, typed, kind, title):
    page.ask("track_points", title=typed)
    assert {*used(page)} == {"Omens", "Stress", title}
    page.ask("add_character", name="Red", traits=[], points={kind: "2"})
    page.ask("award", name="Red", kind=kind, change=1)
    page.ask("edit_character", old="Red", name="Red", before=[], traits=[], points={"omens": "4"})
    assert held(page.widget.table, "Red") == {kind: 3, "omens": 4}
    for _ in range(4):
        page.ask("undo")
    assert used(page) == ["Omens", "Stress"]


@pytest.mark.parametrize("typed", ["", "Total", "What?"])
def test_a_bad_title_is_refused_in_the_widgets_words(page, typed):
    refusal = page.refusal("track_points", title=typed)
    assert (refusal["field"], "_" in refusal["message"]) == ("kind", False)


def test_costs_and_gains_are_worded(page):
    assert page.widget._rules["declarations"][0]["cost"] == "1 Stress each"
    page.widget.table.add_character("Red", omens=1, stress=2)
    page.ask("roll", draft=draft("1D", 30, "Red", strain=2))
    latest = page.play["latest"]
    assert "−2 Stress" in latest["points"]
    assert latest["questions"][0]["heading"] == "Red may spend an Omen"


@pytest.mark.parametrize("is_log", [False, True])
def test_the_history_tab_charts_them(page, is_log, tmp_path):
    table = page.widget.table
    table.roll("1D", wild=6)
    table.roll("1D", wild=2, strain=2)
    if is_log:
        page = Page(WildDieWidget(read_log(table.export(tmp_path / "rolls.csv"))))
    assert page.ask("history_summary", wanted={}, asked=True)["points"]["series"] == [
        {"name": "Omens", "sums": [0, 1, 1]},
        {"name": "Stress", "sums": [0, 0, -2]},
    ]
