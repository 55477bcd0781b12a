from dataclasses import dataclass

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
    assert (latest["figure"], latest["headline"]) == ("−8", "Failure, by 13 · Severe penalty")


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
    assert rules["declarations"][0]["choices"] == [[None, "None"], ["bold", "Bold"]]
    assert rules["declarations"][0]["cost"] == "1 Luck Point"

    assert page.refusal("set_option", name="edge", value=4)["field"] == "edge"
    page.ask("set_option", name="edge", value=2)
    assert page.ask("first_need", draft=draft("1D", 7))["sides"] == 8
    page.ask("roll", draft=draft("1D", 7, stance="bold"), thrown=[8])
    assert choices(page)["GM’s choice"]["Take a cut"] == "total 6, failure, −1 Luck Point"


def test_a_campaign_opens_without_its_rule_and_says_so(tmp_path):
    with Table(Gamble(), path=tmp_path / "game.wilddie") as table:
        table.roll("1D", 7, faces=[8])
    page = Page(WildDieWidget(path=tmp_path / "game.wilddie"))
    assert "'gamble'" in page.play["warning"]
    assert page.play["latest"]["total"] == 8
    page.ask("set_variant", name="d20_wild")
    assert page.play["warning"] == ""
