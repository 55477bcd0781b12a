from dataclasses import dataclass

import pytest
from widget_page import Page, draft

from wilddie_widget import Table, WildDieWidget
from wilddie_widget.rules import Declaration, Die, Result, Variant, option


@dataclass(frozen=True)
class Gamble(Variant):
    edge: int = option(1, "The house's edge", low=0, high=3)

    name = "gamble"
    points = ("luck_points",)
    declarations = (Declaration("stance", "Stance", None, values=("bold",), cost="luck_points"),)

    def play(self, turn, **_):
        turn.add_dice(turn.dice, Die(8))
        if turn.choose("GM", "let_it_stand", "take_a_cut") == "take_a_cut":
            turn.add(-self.edge)
        return Result(turn.succeeds())


def choices(page):
    return {
        question["heading"]: {each["label"]: each["gives"] for each in question["choices"]}
        for question in page.play["latest"]["questions"]
    }


def test_choices_say_whose_they_are_and_what_they_give(page, table):
    table.variant = "hero_points"
    table.roll("2D", 5, faces=[5], wild=1)
    assert choices(page) == {
        "GM’s choice": {
            "Success with a catch": "+1 Hero Point",
            "Make it fail": "failure, +2 Hero Points",
            "No complication": "success",
        }
    }


def test_a_nudge_shows_its_victory_points(page, table):
    table.variant = "fading_suns_2d20"
    table.add_character("Erian", wyrd_points=1)
    table.roll(12, character="Erian", faces=[11, 5])
    assert choices(page)["Erian may spend a Wyrd Point"]["11 → 12"] == "8 VP, critical"
    dice = [(die["caption"], die["faded"]) for die in page.play["latest"]["dice"]]
    assert dice == [("kept", False), ("", True)]


def test_a_negative_total_has_a_real_minus(page, table):
    table.roll("1D", 5, faces=[2], wild=1)
    latest = page.play["latest"]
    assert (latest["figure"], latest["headline"]) == ("−8", "Failure by 13, with a severe penalty")


def test_the_dealt_card_points_at_its_cell(page, table):
    table.variant = "card_chart"
    table.roll("1D", wild=1, card="6S")
    column = page.play["latest"]["column"]
    chart = page.widget._rules["chart"]
    row = next(row for row in chart["rows"] if row["rank"] == "6")
    assert chart["columns"][column] == {"heading": "Wild Die 1", "suits": "SC"}
    assert row["cells"][column] == {"label": "−2 successes", "tone": "awful"}
    assert page.play["deck"] == {"left": 39, "discarded": 1, "removed": ()}


def test_a_users_own_rule_gets_the_whole_widget():
    page = Page(WildDieWidget(Gamble()))
    rules = page.widget._rules
    assert ("gamble", "Gamble") in rules["variants"]
    assert rules["declarations"][0]["choices"] == [(None, "None"), ("bold", "Bold")]
    assert rules["declarations"][0]["cost"] == "1 Luck Point"

    assert page.refusal("set_option", name="edge", value=4)["field"] == "edge"
    page.ask("set_option", name="edge", value=2)
    assert page.ask("first_need", draft=draft("1D", 7))["sides"] == 8
    page.ask("roll", draft=draft("1D", 7, stance="bold"), thrown=[8])
    assert choices(page)["GM’s choice"]["Take a cut"] == "total 6, failure"


def test_a_campaign_opens_without_its_rule_and_says_so(tmp_path):
    with Table(Gamble(), path=tmp_path / "game.wilddie") as table:
        table.roll("1D", 7, faces=[8])
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie"))
    assert "'gamble'" in page.play["warning"]
    assert page.play["latest"]["total"] == 8
    page.ask("set_variant", name="d20_wild")
    assert page.play["warning"] == ""


def test_a_choice_leaves_out_what_was_already_spent(page, table):
    table.roll("1D", 5, faces=[2], wild=1)
    table.choose("character_point", wild=3)
    assert choices(page)["GM’s choice"] == {"Complication": "", "No complication": ""}
    table.variant = "hero_points"
    table.roll("1D", 5, faces=[5], wild=6, double=True)
    assert choices(page)["The player’s choice"] == {
        "Exceptional": "+1 Hero Point",
        "Ordinary": "success, +2 Hero Points",
    }


@pytest.mark.parametrize(
    ("variant", "difficulty", "is_quiet"),
    [
        ("d20_wild", 9, False),
        ("d20_wild", 4, True),
        ("d20_wild", None, True),
        ("card_chart", 3, False),
        ("card_chart", 4, True),  # one more success is not enough
    ],
)
def test_a_spend_is_quiet_unless_it_can_save_the_roll(page, table, variant, difficulty, is_quiet):
    table.variant = variant
    table.roll("1D" if variant == "d20_wild" else "2D", difficulty, faces=[4], wild=4)
    assert page.play["latest"]["questions"][0]["choices"][0]["quiet"] == is_quiet


def test_a_line_tells_a_decision_from_a_spend(page, table):
    table.roll("1D", 5, faces=[2], wild=1)
    assert page.play["recent"][0]["undecided"]
    table.choose("complication")
    assert (page.play["recent"][0]["open"], page.play["recent"][0]["undecided"]) == (True, False)


def test_headlines_are_phrases(page, table):
    table.roll("1D", faces=[2], wild=20)
    assert page.play["latest"]["headline"] == "Total, with a bonus"
    table.variant = "hero_points"
    table.roll("1D", 9, wild=[6, 4])
    assert page.play["latest"]["headline"] == "Success by 1, with an Advantage"
    table.roll("1D", 9, wild=1)
    table.choose("no_complication")
    assert page.play["latest"]["headline"] == "Failure by 8"


def test_an_accent_is_named_with_its_cost(page, table):
    table.variant = "fading_suns_2d20"
    table.roll(12, faces=[11, 5], accent="up")
    assert page.play["latest"]["points"] == "Accent up, −3 initiative, −1 Wyrd Point"


@pytest.mark.parametrize(
    ("check", "card", "reward"),
    [
        ("Lore", "JH", "+1 Luck Point"),
        ("Lore", "KS", "+1 pip to Lore"),
        ("1D", "KS", "+1 pip: no skill was named, so add it by hand"),
    ],
)
def test_a_cards_reward_is_said_once(page, table, check, card, reward):
    table.variant = "card_chart"
    table.add_character("Ana", {"Lore": "1D"})
    table.roll(check, character="Ana", wild=6, card=card)
    latest = page.play["latest"]
    assert latest["points"] == reward
    assert not any(word in latest["working"] for word in ("Luck", "pip"))


def test_a_new_session_starts_with_an_empty_tray(page, table):
    table.roll("3D")
    table.new_session()
    assert page.play["latest"] is None
    assert [line["session"] for line in page.play["recent"]] == [1]


def test_a_cell_and_the_widget_word_a_roll_alike(page, table):
    table.variant = "hero_points"
    table.roll("1D", 9, wild=1)
    assert "Worsened failure (margin −8), with a Complication" in table.amend(1)._repr_html_()
    assert page.play["latest"]["headline"] == "Worsened failure (margin −8), with a Complication"
    assert "Complication" not in table.choose("no_complication")._repr_html_()
    assert page.play["recent"][0]["remark"] == ""
