import pytest
from widget_page import draft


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
    click = {"roll": 1, "choice": "character_point", "revision": page.play["revision"]}
    page.ask("choose", thrown=[], **click)
    assert "table changed" in page.refusal("choose", thrown=[], **click)["message"]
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
    click = {"roll": 1, "choice": "character_point", "revision": page.play["revision"]}
    assert page.ask("choose", thrown=[6], **click)["need"]["role"] == "extra"
    page.ask("choose", thrown=[6, 1], **click)
    assert table.history[0]["total"] == 9


def test_a_harder_difficulty_asks_for_the_explosion(page, table):
    table.variant = "hero_points"
    table.roll("1D", 5, wild=6)
    change = {"roll": 1, "label": "", "note": "Steeper", "difficulty": 10}
    assert "need" in page.ask("amend", **change)
    page.ask("amend", thrown=[4], **change)
    assert (table.history[0]["total"], table.history[0]["note"]) == (10, "Steeper")


def test_an_old_roll_takes_a_note_and_can_be_voided(page, table):
    table.roll_many(2, "3D", 10)
    assert not page.ask("show_roll", roll=1)["can_amend"]
    page.ask("amend", roll=1, label="", note="The rope frays", difficulty=10)
    assert table.history[0]["note"] == "The rope frays"
    page.ask("void", roll=1, revision=page.play["revision"])
    assert [row["id"] for row in table.history] == [2]


def test_a_group_order_stays_until_it_is_dismissed(page, table):
    for name in ("Ana", "Trooper", "Absent"):
        table.add_character(name)
    counts = {"Ana": "1", "Trooper": "12", "Absent": "0"}
    page.ask("roll_group", draft=draft("3D", None), label="Initiative", counts=counts)
    table.roll("3D")
    totals = [line["total"] for line in page.play["group"]]
    assert totals == sorted((row["total"] for row in table.history[:13]), reverse=True)
    page.ask("dismiss_group")
    assert page.play["group"] == []
    table.roll_group("3D")
    assert len(page.play["group"]) == 3


def test_a_group_rolled_again_after_undo_shows_again(page, table):
    table.add_character("Ana")
    table.roll_group("3D")
    page.ask("dismiss_group")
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
