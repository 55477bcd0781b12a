"""The dice, the chart and the lists say what counted."""

import pytest
from widget_page import Page

from wilddie_widget import WildDieWidget


def test_a_complication_that_was_waived_is_not_listed(page, table):
    table.variant = "hero_points"
    table.roll("2D", 5, faces=[6], wild=1)
    table.choose("no_complication")
    (line,) = page.ask("history_page", wanted={})["lines"]
    assert (page.play["recent"][0]["remark"], line["remark"]) == ("", "")


@pytest.mark.parametrize(
    ("faces", "nudge", "shown"),
    [
        ([11, 5], "first_up", [(12, "kept, was 11", False), (5, "", True)]),
        ([11, 11], "second_up", [(11, "", True), (12, "kept, was 11", False)]),
        ([12, 12], "first_up", [(13, "was 12", True), (12, "kept", False)]),
        ([11, 12], "second_down", [(11, "kept", False), (11, "was 12", True)]),
    ],
)
def test_a_nudged_die_shows_the_face_that_counts(page, table, faces, nudge, shown):
    table.variant = "fading_suns_2d20"
    table.roll(12, faces=faces)
    html = table.choose(nudge)._repr_html_()
    views = [page.play["latest"]]
    table.roll(12)
    views += [page.ask("show_roll", roll=1), page.ask("history_roll", key=1)]
    views.append(Page(WildDieWidget(table.history)).ask("history_roll", key=1))
    for view in views:
        assert [(die["face"], die["caption"], die["faded"]) for die in view["dice"]] == shown
    assert all(f"d20: {face}" in html for face, _, _ in shown)
    assert table.history[0]["faces"] == " ".join(map(str, faces))


def test_a_closing_draw_says_why_a_cell_does_not_count_and_does_not_outline_it(page, table):
    table.variant = "card_chart"
    table.add_character("Ana")
    table.closing_draw("Ana", card="8H")
    latest = page.play["latest"]
    assert "no effect, since “+1 success” counts only on a roll" in latest["working"]
    assert latest["column"] is None
