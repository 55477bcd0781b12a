import json
from fractions import Fraction

import numpy as np
import pytest
from tables import assert_ledger_sums_to_the_sheets, now, refused

from wilddie_widget import FaceNeeded, Table
from wilddie_widget.variants.registry import BUILT_IN


def test_a_roll_uses_the_sheet_and_enters_the_history(seat):
    table = seat()
    roll = table.roll("blaster - 1D", "Moderate", character=" MIRA ", faces=[2, 5], wild=20)
    assert (roll.id, roll.character, roll.skill, roll.code) == (1, "Mira", "Blaster", "2D+2")
    assert (roll.total, roll.success, roll.physical) == (19, True, True)
    assert json.dumps(table.history) == json.dumps([roll.to_dict()])


def test_changing_what_is_returned_changes_nothing(seat):
    table = seat(character_points=1)
    table.roll("2D", faces=[1, 1], wild=5)
    table.history[0]["total"] = 99
    table.characters["Mira"].points["character_points"] = 99
    table.characters["Mira"].traits.clear()
    assert table.history[0]["total"] == 2
    assert table.characters["Mira"].points["character_points"] == 1
    assert table.characters["Mira"].traits["Blaster"] == "3D+2"


def test_every_mix_of_variants_makes_a_frame():
    table = Table(seed=1)
    for name, kind in BUILT_IN.items():
        table.variant = name
        table.roll_many(110, 12 if kind.uses_goal else "1D")
    assert table.history.to_polars().shape == table.history.to_pandas().shape == (1100, 41)


def test_dice_history_has_a_row_for_each_die(seat):
    table = seat("d6_classic")
    table.new_session()
    table.roll("2D", character="Mira", faces=[3], wild=[6, 2])
    shared = {"roll_id": 1, "character": "Mira", "sides": 6, "physical": True, "session": 2}
    assert table.dice_history == [
        {**shared, "face": 3, "role": "ordinary"},
        {**shared, "face": 6, "role": "wild"},
        {**shared, "face": 2, "role": "extra"},
    ]


def test_a_missing_face_is_asked_for(seat):
    table = seat("d6_classic", force_points=1)
    with refused(table, "one more d6", FaceNeeded):
        table.roll("1D", character="Mira", faces=[3], wild=6, double=True)


def test_a_declaration_is_paid_for_or_refused(seat):
    table = seat(force_points=1)
    assert table.roll("Dodge + 2D", character="Mira", double=True).code == "8D"
    assert table.characters["Mira"].points["force_points"] == 0
    with refused(table, "costs a Force Point"):
        table.roll("Dodge", character="Mira", double=True)


def test_dice_follow_from_the_seed_and_the_number():
    one_by_one, at_once = Table(seed=3), Table(seed=np.int64(3))
    faces = [one_by_one.roll("9D").to_dict()["faces"] for _ in range(5)]
    assert [row["faces"] for row in at_once.roll_many(5, "9D")] == faces
    assert len(set(faces)) == 5
    assert Table().roll("30D").faces != Table().roll("30D").faces


def test_an_opposed_check_takes_the_present_total(seat):
    table = seat(character_points=1)
    attack = table.roll("2D", character="Mira", faces=[3, 4], wild=9)
    table.choose("character_point", wild=5)
    assert table.roll("Dexterity", attack, character="Oswin").difficulty == 12


def test_a_roll_from_another_table_is_no_difficulty(seat):
    table = seat()
    table.roll("2D")
    with refused(table, "another table"):
        table.roll("2D", Table().roll("3D"))


def test_a_pip_counts_from_the_next_roll_within_one_step(seat):
    table = seat("card_chart")
    skill = 11
    for row in table.roll_many(300, "Blaster", character="Mira"):
        assert row["dice"] == skill // 3
        skill += row["effect"] == "skill_pip"
    assert skill > 12
    assert_ledger_sums_to_the_sheets(table)


def test_roll_many_happens_whole_or_not_at_all(seat):
    table = seat(force_points=2)
    with refused(table, "Mira: double costs a Force Point.*Nothing was rolled"):
        table.roll_many(3, "2D", character="Mira", double=True)
    assert table.roll("2D").id == 1


def test_a_group_is_everyone_in_order_of_total(seat):
    table = seat()
    table.add_character("Gone", {"Dexterity": "1D"})
    table.retire_character("Gone")
    order = table.roll_group("Dexterity")
    assert {row["character"]: row["code"] for row in order} == {"Mira": "3D", "Oswin": "2D"}
    assert order[0]["total"] >= order[1]["total"]
    table.undo()
    assert table.history == []


def test_troopers_are_numbered_and_share_a_sheet(seat):
    table = seat()
    table.add_character("Trooper", {"Dexterity": "2D"}, character_points=2)
    order = table.roll_group("Dexterity", characters={"mira": 1, "trooper": 12})
    ids = {row["character"]: row["id"] for row in order}
    assert set(ids) == {"Mira", *(f"Trooper {n}" for n in range(1, 13))}
    assert [row["total"] for row in order] == sorted((r["total"] for r in order), reverse=True)

    table.choose("character_point", roll=ids["Trooper 1"])
    assert table.roll("Dexterity", character="trooper 2").character == "Trooper 2"
    with refused(table, "Trooper 2 has rolled again"):
        table.choose("character_point", roll=ids["Trooper 2"])
    table.choose("character_point", roll=ids["Trooper 7"])
    with refused(table, "has none"):
        table.choose("character_point", roll=ids["Trooper 8"])
    with refused(table, "no character 'Trooper 13'"):
        table.roll("Dexterity", character="Trooper 13")

    table.rename_character("Trooper", "Guard")
    assert table.history[1]["character"] == "Guard 1"


@pytest.mark.parametrize(
    ("characters", "cause"),
    [
        (["Mira", "mira"], "named twice"),
        ([], "this one has 0"),
        ({"Mira": 0}, "count of Mira"),
        ({"Mira": 2.5}, "count of Mira"),
        ({"Mira": 200_000, "Oswin": 1}, "200,000"),
        ({"Oswin": 2}, "has or had the name Oswin 2"),
        (["Myra"], "Did you mean 'Mira'"),
        (None, "Oswin: There is no trait 'Blaster'"),
    ],
)
def test_a_bad_group_is_refused(seat, characters, cause):
    table = seat()
    table.add_character("Oswin 2")
    with refused(table, cause):
        table.roll_group("Blaster", characters=characters)


def test_cards_go_where_the_chart_says_until_a_new_session(seat):
    table = seat("card_chart")
    for card in ("AH", "AS", "9D"):
        table.roll("1D", character="Mira", wild=6, card=card)
    assert (len(table.deck.cards), table.deck.discards, table.deck.removed) == (
        38,
        ("9D",),
        ("AS",),
    )
    assert table.characters["Mira"].points["fate_points"] == 2
    with refused(table, "9D is not in the deck"):
        table.roll("1D", wild=6, card="9D")
    table.new_session()
    assert (table.session, len(table.deck.cards)) == (2, 40)


def test_undo_takes_back_a_reshuffle():
    table = Table("card_chart")
    for card in table.deck.cards:
        if not card.startswith("A"):
            table.roll("1D", wild=1, card=card)
    before = table.deck
    table.roll("1D", wild=1, card="KS")
    assert (len(before.cards), len(table.deck.cards), table.deck.discards) == (4, 39, ("KS",))
    table.undo()
    assert table.deck == before


def test_the_closing_draw_comes_once_a_session(seat):
    table = seat("card_chart")
    draw = table.closing_draw("mira", "dodge", card="KS")
    assert (draw.outcome, draw.effect, draw.skill) == ("unjudged", "skill_pip", "Dodge")
    assert (draw.total, draw.dice, draw.faces, draw.choices) == (None, None, (), ())
    assert table.characters["Mira"].traits["Dodge"] == "Dexterity+1"
    assert table.history == [draw.to_dict()]
    with refused(table, "has had the closing draw"):
        table.closing_draw("Mira")
    with refused(table, "no total"):
        table.roll("2D", draw)
    with refused(table, "no dice"):
        table.amend(draw, difficulty=3)
    with refused(table, "no trait 'Blaster'"):
        table.closing_draw("Oswin", "Blaster")
    table.new_session()
    assert table.closing_draw("Mira", card="9H").effect == "no_effect"
    table.variant = "d6_legend"
    with refused(table, "no closing draw"):
        table.closing_draw("Oswin")


def test_odds_count_the_cards_that_are_left(seat):
    table = seat("card_chart")
    assert table.odds("1D").effects["skill_pip"] == Fraction(1, 6) * Fraction(6, 40)
    table.roll("1D", wild=1, card="KS")
    assert table.odds("1D").effects["skill_pip"] == Fraction(1, 6) * Fraction(5, 39)


def test_odds_count_the_points_that_can_be_paid(seat):
    table = seat(character_points=1)
    spend = ["character_point"]
    # 1D reaches 17 only with the d20's +10 and a second die, so that the two d6s make 7 or more.
    assert table.odds("1D", 17, character="Oswin", policy=spend).p_success == 0
    assert table.odds("1D", 17, character="Mira", policy=spend).p_success > Fraction(21, 36) / 20


@pytest.mark.parametrize(
    ("given", "kept"), [(7, "7"), (np.int64(7), "7"), (1.5, "1.5"), (float("nan"), ""), (None, "")]
)
def test_a_label_is_always_text(given, kept):
    assert Table().roll("1D", label=given).label == kept


@pytest.mark.parametrize("text", ["007", "1e3", "'); DROP TABLE rolls; --", "李\n😀", "x" * 100])
def test_text_comes_back_as_it_was_given(path, text):
    with Table(path=path) as table:
        table.add_character(text)
        table.amend(table.roll("1D", character=text, label=text), note=text)
        table.undo()
        table.redo()
    (row,) = Table(path=path).history
    assert row["character"] == row["label"] == row["note"] == text


def test_a_critical_leads_a_success_on_the_same_die_in_a_group():
    table = Table("fading_suns_2d20", seed=1)
    table.add_character("Guard")
    rows = table.roll_group(12, characters={"Guard": 100})
    on_the_goal = [row["victory_points"] for row in rows if row["total"] == 12]
    assert on_the_goal == sorted(on_the_goal, reverse=True)
    assert set(on_the_goal) == {4, 8}
    assert [*now(table).group.order] == [row["id"] for row in rows]
