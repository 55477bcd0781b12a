"""What the players' screen is given, and what it never is."""

import json

import pytest
from widget_page import draft


@pytest.fixture
def screen(page):
    assert page.widget._screen is None
    assert ".wd-screen" in page.ask("open_screen")

    def look():
        page.ask("catch_up")
        return page.widget._screen

    return look


def test_it_has_the_order_and_the_heroes_points_alone(table, screen):
    table.wound("Imp 2", "killed")
    table.amend(table.roll("Blaster", character="Imp 1", label="Snipe"), note="He is a spy")
    table.choose("character_point")
    view = screen()
    assert view["purses"] == [
        (name, ["3 Character Points", "0 Force Points"]) for name in ("Ana", "Bo")
    ]
    lines = {each["name"]: each for each in view["order"]["lines"]}
    assert (lines["Ana"]["is_turn"], lines["Imp 2"]["remark"]) == (True, "Killed")
    assert (view["roll"]["title"], view["roll"]["points"]) == ("Imp 1 · Snipe", "")
    assert [word for word in ("spy", "Sting", "76", "%") if word in json.dumps(view)] == []


@pytest.mark.parametrize("count", [1, 30])
def test_hidden_rolls_leave_it_as_it_was(table, screen, count):
    table.roll("Blaster", 5, character="Ana")
    table.roll("Blaster", 5, character="Ana")
    before = screen()
    table.roll_many(count, "Sting", character="Imp 1", hidden=True)
    table.roll_group("Sting", characters={"Imp": 3}, hidden=True)
    assert screen() == before


@pytest.mark.parametrize("variant", ["d20_wild", "hero_points", "savage_worlds"])
def test_an_answer_tells_nothing_of_a_hidden_total(table, screen, variant):
    secret = table.roll("1D+1110", character="Imp 1", faces=[1], wild=9, hidden=True)
    answer = table.roll("d6+1777", secret, character="Ana", variant=variant)
    shown = json.dumps(screen()["roll"])
    assert [word for word in ("1111", str(answer.margin), "raises") if word in shown] == []
    assert screen()["roll"]["working"].endswith(f"= {answer.total}.")
    table.void(secret)
    assert json.dumps(screen()["roll"]) == shown


def test_a_revealed_roll_is_shown_until_the_next(page, table, screen):
    old = table.roll("Sting", character="Imp 1", hidden=True)
    table.roll_many(20, "1D", character="Imp 1")
    dodge = table.roll("Dodge", character="Imp 1", faces=[2], wild=9, hidden=True)
    table.roll("1D", dodge, character="Ana", faces=[5], wild=9)
    table.amend(dodge, hidden=False)
    assert screen()["roll"]["title"] == "Imp 1 · Dodge"
    page.ask("amend", roll=page.seen(old.id), hidden=False)
    assert screen()["roll"]["title"] == "Imp 1 · Sting"
    page.ask("undo")
    assert screen()["roll"]["headline"] == "Success by 3"


def test_a_hidden_initiative_has_no_number(table, screen):
    table.amend(1, hidden=True)
    assert screen()["order"]["lines"][0]["score"] == ""
    table.next_round("Wits")
    assert [bool(each["score"]) for each in screen()["order"]["lines"]] == [False] + [True] * 4


def test_it_has_the_card_and_its_place_in_the_chart(table, screen):
    table.variant = "card_chart"
    table.roll("2D", character="Ana", faces=[4], wild=1, card="9S")
    assert (screen()["roll"]["card"], screen()["roll"]["column"]) == ("9S", 3)
    assert len(screen()["chart"]["rows"]) == 10


def test_it_names_no_hidden_stranger_and_no_fixed_defence_of_an_npc(page, table, screen):
    table.add_character("Assassin", npc=True)
    table.roll("Wits", table.roll("9D", character="Assassin", hidden=True), character="Ana")
    assert "Assassin" not in json.dumps(screen())
    aim = {"aim": {"target": "Imp 1", "check": "Parry"}}
    page.ask("roll", draft=draft("Blaster", None, "Ana") | aim, thrown=[6, 6, 9])
    shown = [screen()["roll"][key] for key in ("against", "headline", "working")]
    assert shown == ["against Imp 1", "Success", "6 + 6 = 12."]


def test_it_says_that_the_other_side_has_spent_since(page, table, screen):
    dodge = table.roll("Dodge", character="Bo", faces=[2], wild=9)
    shot = table.roll("1D", dodge, character="Ana", faces=[5], wild=9, hidden=True)
    table.choose("character_point", roll=dodge, wild=4)
    table.amend(shot, hidden=False)
    assert screen()["roll"]["against"] == "against Bo · Dodge: now 6"


def test_a_group_can_answer_a_hidden_roll(page, table, screen):
    sneak = table.roll("1D+90", character="Imp 1", hidden=True)
    asked = {"draft": draft("Dodge"), "label": "", "counts": {"Ana": "1", "Bo": "1"}}
    page.ask("roll_group", opposing=page.seen(sneak.id), **asked)
    assert [row["difficulty"] for row in table.history[-2:]] == [sneak.total] * 2
    assert [each["remark"][:7] for each in screen()["group"]["lines"]] == ["Failure"] * 2
    assert " by " not in json.dumps(screen()["group"])


def test_the_same_difficulty_typed_again_stays_secret(table, screen):
    secret = table.roll("1D", faces=[4], wild=9, hidden=True)
    answer = table.roll("Blaster", secret, character="Ana", faces=[6, 6], wild=9)
    table.amend(answer, difficulty=4)
    assert screen()["roll"]["working"] == "6 + 6 = 12."


def test_a_spend_on_a_hidden_roll_leaves_a_revealed_one_there(table, screen):
    first = table.roll("Sting", character="Imp 1", hidden=True)
    table.roll("Blaster", character="Ana")
    table.roll("Dodge", character="Imp 2", hidden=True)
    table.amend(first, hidden=False)
    table.choose("character_point")
    assert screen()["roll"]["title"] == "Imp 1 · Sting"
