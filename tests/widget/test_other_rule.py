"""One roll under another rule, while the variant stays in play."""

import pytest
from widget_page import draft

from wilddie_widget.variants import D6Plain


def under(name, *args, **declarations):
    return draft(*args, **declarations) | {"under": name}


def test_the_roll_and_its_choices_follow_the_rule_and_nothing_else_changes(page, table):
    table.add_character("Ana", {"Rapier": "2D"})
    form = under("hero_points", "Rapier", "Average", "Ana")
    assert page.ask("first_need", draft=form)["count"] == 1  # its other d6 is the Wild Die
    page.ask("roll", draft=under("hero_points", "Rapier", 5, "Ana"), thrown=[4, 6])
    page.ask("choose", roll=page.seen(1), choice="ordinary", thrown=[])
    assert [(row["variant"], row["total"]) for row in table.history] == [("hero_points", 10)]
    assert table.characters["Ana"].points["hero_points"] == 2
    widget = page.widget
    assert (table.variant.name, widget.check, widget.difficulty) == ("d20_wild", "4D", 15)


def test_the_forecast_follows_it(page):
    # Of 36 pairs, 21 come to 7 or more.
    forecast = page.ask("forecast", draft=under("d6_plain", "2D", 7), hidden=False)
    assert forecast["chance"].startswith("58.3%")


def test_a_group_rolls_under_it_with_its_declarations(page, table):
    table.add_character("Trooper")
    form = under("d6_legend", "3D", 2, wild_dice=2)
    page.ask("roll_group", draft=form, label="", counts={"Trooper": "2"})
    rolled = [(row["variant"], row["declarations"]) for row in table.history]
    assert rolled == [("d6_legend", '{"wild_dice": 2}')] * 2
    assert table.variant.name == "d20_wild"


@pytest.mark.parametrize(
    ("name", "typed", "carried"),
    [
        ("hero_points", ("5D", "Moderate"), ("5D", 15)),
        ("card_chart", ("5D", 15), ("5D", 3)),
        ("fading_suns_2d20", ("5D", None), ("12", None)),
    ],
)
def test_its_form_keeps_what_means_something_there(page, name, typed, carried):
    form = page.ask("form_under", name=name, draft=draft(*typed))
    assert (form["rules"]["name"], form["check"], form["difficulty"]) == (name, *carried)


def test_a_refusal_uses_its_labels(page, table):
    table.add_character("Ana")
    refusal = page.refusal("roll", draft=under("fading_suns_2d20", "12", None, "Ana", accent="up"))
    assert refusal["message"].startswith("“Accent” costs a Wyrd Point")
    assert page.refusal("roll", draft=under("nothing"))["field"] == "variant"


def test_the_click_still_says_which_variant_it_saw(page, table):
    table.variant = "hero_points"
    refusal = page.refusal("roll", variant="d20_wild", draft=under("d6_plain"))
    assert "had become Hero Points" in refusal["message"]
    assert table.history == []


@pytest.mark.parametrize("check", ["d100", "d20+5", "d8", "4d6dl1", "d20-1d4"])
def test_a_refused_check_is_offered_the_rule_of_any_dice(page, table, check):
    table.add_character("Nobody's pick")
    form = page.ask("rule_that_takes", draft=draft(check, "Easy", double=True))
    assert (form["rules"]["name"], form["check"], form["difficulty"]) == ("dice", check, 10)


@pytest.mark.parametrize("check", ["4D", "", "4", "Blastr", "4D+", "201D", "2D - 3D"])
def test_no_rule_is_offered_for_a_sound_check_or_a_slip(page, check):
    assert page.ask("rule_that_takes", draft=draft(check)) is None


def test_a_rules_usual_difficulty_does_not_go_along(page, table):
    table.variant = "savage_worlds"
    assert page.ask("rule_that_takes", draft=draft("d100", None))["difficulty"] is None


def test_a_house_rule_that_was_played_is_on_offer(page, table):
    table.variant = type("Mine", (D6Plain,), {"name": "mine"})()
    table.variant = "d20_wild"
    page.ask("roll", draft=under("mine"))
    assert table.history[0]["variant"] == "mine"
