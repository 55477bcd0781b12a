import pytest
from widget_page import Page, draft

from wilddie_widget import WildDieWidget


def test_a_click_is_a_row_of_the_history(page, table):
    table.add_character("Ana", {"Blaster": "3D"}, force_points=1)
    page.ask("roll", draft=draft("blaster", "Easy", "Ana", double=True), label="Shot")
    row = table.history[0]
    assert (row["code"], row["difficulty"], row["label"]) == ("6D", 10, "Shot")
    assert page.widget._party[0]["points"]["force_points"] == 0


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (draft(check="4X"), "check"),
        (draft(difficulty="Modrate"), "difficulty"),
        (draft(character="Nobody"), "character"),
        (draft(faces="6 6 6 6"), "faces"),
    ],
)
def test_a_refusal_names_its_field(page, table, bad, field):
    assert page.refusal("roll", draft=bad)["field"] == field
    assert table.history == []


def test_a_double_click_spends_once(page, table):
    table.add_character("Ana", character_points=2)
    table.roll("3D", 15, character="Ana")
    click = {"roll": page.seen(1), "choice": "character_point"}
    page.ask("choose", thrown=[], **click)
    assert "roll 1 had changed" in page.refusal("choose", thrown=[], **click)["message"]
    assert table.characters["Ana"].points["character_points"] == 1


def test_an_open_roll_stays_listed_however_many_follow(page, table):
    table.add_character("Ana", character_points=1)
    table.roll("3D", 15, character="Ana")
    table.roll_many(20, "3D")
    assert [line["id"] for line in page.play["recent"] if line["open"]] == [21, 1]
    assert page.ask("show_roll", roll=1)["questions"][0]["heading"].startswith("Ana may spend")


def test_real_dice_are_asked_for_in_turn(page, table):
    table.variant = "hero_points"

    def need(*thrown):
        wanted = page.ask("roll", draft=draft("3D+1", 20), thrown=list(thrown)).get("need")
        return wanted and (wanted["role"], wanted["count"], len(wanted["dice"]))

    assert need() == ("ordinary", 2, 0)
    assert need(2, 3) == ("wild", 1, 2)
    assert need(2, 3, 6, 6) == ("extra", 1, 4)
    assert table.history == []
    assert need(2, 3, 6, 6, 4) is None
    assert [(row["total"], row["physical"]) for row in table.history] == [(22, True)]


def test_a_real_card_is_asked_for_before_the_die_that_it_grants(page, table):
    table.variant = "card_chart"
    table.roll("1D", wild=6, card="AS")
    check = draft("2D", 3)
    cards = dict(page.ask("roll", draft=check, thrown=[4, 6])["need"]["cards"])
    assert [card for card, is_left in cards.items() if not is_left] == ["AS"]
    assert page.refusal("roll", draft=check, thrown=[4, 6, "AS"])["field"] == "card"
    assert page.ask("roll", draft=check, thrown=[4, 6, "5H"])["need"]["sides"] == 6
    page.ask("roll", draft=check, thrown=[4, 6, "5H", 3])
    assert (table.history[-1]["effect"], table.history[-1]["total"]) == ("extra_wild_die", 3)


def test_the_deck_can_deal_for_real_dice(page, table):
    table.variant = "card_chart"
    assert page.ask("roll", draft=draft("1D", 1), thrown=[1, "deal"]) == {}
    assert len(table.deck.cards) == 39


def test_a_face_that_the_die_lacks_is_refused_at_once(page):
    assert "1 to 6" in page.refusal("roll", draft=draft(), thrown=[7])["message"]


def test_a_choice_on_real_dice_asks_for_its_die(page, table):
    table.roll("1D", 5, faces=[2], wild=10)
    click = {"roll": page.seen(1), "choice": "character_point"}
    assert page.ask("choose", thrown=[6], **click)["need"]["role"] == "extra"
    page.ask("choose", thrown=[6, 1], **click)
    assert table.history[0]["total"] == 9


def test_a_harder_difficulty_asks_for_the_explosion(page, table):
    table.variant = "hero_points"
    table.roll("1D", 5, wild=6)
    change = {"roll": page.seen(1), "note": "Steeper", "difficulty": "10"}
    assert "need" in page.ask("amend", **change)
    page.ask("amend", thrown=[4], **change)
    assert (table.history[0]["total"], table.history[0]["note"]) == (10, "Steeper")


def test_an_old_roll_takes_a_note_and_can_be_voided(page, table):
    table.roll_many(2, "3D", 10)
    assert not page.ask("show_roll", roll=1)["can_amend"]
    page.ask("amend", roll=page.seen(1), note="The rope frays")
    assert table.history[0]["note"] == "The rope frays"
    page.ask("void", roll=page.seen(1))
    assert [row["id"] for row in table.history] == [2]


def test_a_group_order_stays_until_it_is_dismissed(page, table):
    for name in ("Ana", "Trooper", "Absent"):
        table.add_character(name)
    counts = {"Ana": "1", "Trooper": "12", "Absent": "0"}
    page.ask("roll_group", draft=draft("3D", None), label="Initiative", counts=counts)
    table.roll("3D")
    totals = [line["total"] for line in page.play["group"]]
    assert totals == sorted((row["total"] for row in table.history[:13]), reverse=True)
    page.ask("dismiss_group", member=1)
    assert page.play["group"] == []
    table.roll_group("3D")
    assert len(page.play["group"]) == 3


def test_a_group_rolled_again_after_undo_shows_again(page, table):
    table.add_character("Ana")
    table.roll_group("3D")
    page.ask("dismiss_group", member=1)
    page.ask("undo")
    table.roll_group("4D")
    assert len(page.play["group"]) == 1


def test_a_closing_draw_asks_for_a_real_card(page, table):
    table.variant = "card_chart"
    table.add_character("Ana", {"Lore": "3D+2"})
    assert page.ask("closing_draw", character="Ana", skill="Lore", thrown=[])["need"]["cards"]
    page.ask("closing_draw", character="Ana", skill="Lore", thrown=["KS"])
    assert page.widget._party[0]["traits"] == [("Lore", "4D")]
    assert (page.play["latest"]["headline"], page.play["latest"]["column"]) == ("Closing draw", 1)
    again = page.refusal("closing_draw", character="Ana", skill=None, thrown=[])
    assert "has had" in again["message"]


def test_a_closing_draw_knows_who_is_left_and_their_likely_skill(page, table):
    table.variant = "card_chart"
    for name in ("Ana", "Bo"):
        table.add_character(name, {"Climb": "2D", "Lore": "3D"})
    table.roll("Lore", character="Ana")
    assert [page.ask("likely_skill", character=name) for name in ("Ana", "Bo")] == ["Lore", "Climb"]
    table.closing_draw("Ana", "Lore")
    assert page.ask("closing_drawers") == ["Bo"]
    assert page.play["recent"][0]["what"] == "Closing draw"


@pytest.mark.parametrize(
    ("variant", "form", "thrown", "prompt"),
    [
        ("fading_suns_2d20", draft("12", None), [], "Enter the d20s: 2 to go"),
        ("fading_suns_2d20", draft("12", None), [7], "Enter the d20s: 1 to go"),
        ("hero_points", draft("4D"), [], "Enter the d6s: 3 to go, then the Wild Die"),
        ("d6_classic", draft("3D"), [4], "Enter the d6s: 2 to go"),
        ("d6_legend", draft("2D", 2, wild_dice=2), [6], "The d6 explodes: enter its next throw"),
        (
            "d6_legend",
            draft("2D", 2, wild_dice=2),
            [6, 3],
            "What does the next Wild Die (d6) show?",
        ),
        ("card_chart", draft("1D", 2), [6, "5H"], "What does the next Wild Die (d6) show?"),
    ],
)
def test_the_prompt_says_what_a_die_is_for(page, table, variant, form, thrown, prompt):
    table.variant = variant
    assert page.ask("roll", draft=form, thrown=thrown)["need"]["prompt"] == prompt


def test_a_late_spend_offers_to_judge_the_answer_again(page, table):
    for name in ("Ana", "Bo"):
        table.add_character(name, character_points=1)
    table.roll("1D", character="Ana", faces=[3], wild=7)
    page.ask("roll", draft=draft("1D", 3, "Bo"), thrown=[4, 7], opposing=page.seen(1))
    assert page.play["appeal"] is None
    table.choose("character_point", roll=1, wild=2)
    words = "Ana now has 5, but Bo was judged against 3."
    assert page.play["appeal"] == {
        "words": words,
        "roll": page.seen(2),
        "opponent": page.seen(1),
    }
    page.ask("judge_again", roll=page.seen(2), opponent=page.seen(1), thrown=[])
    assert table.history[1]["difficulty"] == 5
    assert (table.history[1]["success"], page.play["appeal"]) == (False, None)
    table.undo()
    assert page.play["appeal"]
    table.void(1)
    assert page.play["appeal"] is None


def test_a_trait_without_a_roller_asks_for_one(page, table):
    assert "Pick who" not in page.refusal("roll", draft=draft("Blaster"))["message"]
    table.add_character("Ana", {"Blaster": "3D"})
    assert "Pick who rolls" in page.refusal("roll", draft=draft("Blaster"))["message"]
    assert "Pick who" not in page.refusal("roll", draft=draft("900D"))["message"]


def test_an_order_against_a_goal_shows_what_ranks_it(page, table):
    table.variant = "fading_suns_2d20"
    table.add_character("Thug", {"Wits": 18})
    first = table.roll_group("Wits", characters={"Thug": 4}, label="Initiative")[0]
    assert page.play["group_title"] == "Initiative · Wits, ranked by the die kept"
    assert page.play["group"][0]["score"] == f"die {first['total']} · {first['victory_points']} VP"


def test_a_new_widget_shows_an_order_only_if_it_is_the_latest(table):
    table.add_character("Ana")
    table.roll_group("3D")
    assert Page(WildDieWidget(table)).play["group_is_latest"]
    table.roll("3D")
    assert Page(WildDieWidget(table)).play["group"] == []
