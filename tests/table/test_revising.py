import pytest
from tables import assert_ledger_sums_to_the_sheets, open_rolls, refused, standing

from wilddie_widget import FaceNeeded, Table

ADVANTAGE = {"check": "2D", "difficulty": 8, "character": "Mira", "faces": [3], "wild": 6}
PIP = {"check": "Blaster", "character": "Mira", "faces": [3, 3], "wild": 6, "card": "KH"}


def held(table, kind):
    assert_ledger_sums_to_the_sheets(table)
    return table.characters["Mira"].points[kind]


def test_a_choice_rebooks_points_and_closes_its_question(seat):
    table = seat("hero_points")
    first = table.roll(**ADVANTAGE)
    assert (first.choices, held(table, "hero_points")) == (("exceptional", "ordinary"), 1)
    roll = table.choose("ordinary")
    assert (roll.outcome, roll.chosen, roll.choices) == ("success", "ordinary", ())
    assert (first.outcome, held(table, "hero_points")) == ("exceptional_success", 2)
    with refused(table, "no open choice 'exceptional'"):
        table.choose("exceptional")


def test_answering_one_question_leaves_the_others(seat):
    table = seat("d6_classic", character_points=1)
    table.roll("3D", character="Mira", faces=[2, 5], wild=1)
    roll = table.choose("character_point", wild=[6, 2])
    assert (roll.total, roll.choices) == (10, ("drop", "add", "complication"))
    roll = table.choose("add")
    assert (roll.total, roll.first_total, roll.chosen) == (16, 2, "character_point add")
    assert held(table, "character_points") == 0


def test_a_choice_keeps_the_seeded_dice_and_the_dice_as_rolled(seat):
    table = seat(character_points=2)
    first = table.roll("Blaster", character="Mira")
    table.set_traits("Mira", {"Blaster": None})
    table.variant = "card_chart"
    roll = table.choose("character_point")
    assert (roll.variant, roll.code, roll.faces) == ("d20_wild", "3D+2", first.faces)
    assert roll.total == first.total + sum(roll.extra_faces) > first.total
    table.undo()
    assert table.choose("character_point") == roll


def test_a_choice_keeps_the_card_and_the_deck(seat):
    table = seat("card_chart")
    first = table.roll("1D", 2, character="Mira", wild=6, card="JH")
    deck = table.deck
    roll = table.choose("use_luck")
    assert (first.luck_points, roll.luck_points, roll.card, roll.success) == (1, 0, "JH", True)
    assert (table.deck, held(table, "luck_points")) == (deck, 0)


def test_a_spend_is_open_while_the_character_can_pay(seat):
    table = seat()
    assert table.roll("2D", character="Mira", faces=[4, 4], wild=9).choices == ()
    with refused(table, "costs a Character Point, and Mira has none"):
        table.choose("character_point", wild=3)
    table.award("Mira", character_points=1)
    assert standing(table, 1).roll.choices == ("character_point",)
    assert table.choose("character_point", wild=3).choices == ()


def test_choices_close_with_the_rollers_next_roll_or_a_new_session(seat):
    table = seat(character_points=9)
    attack, nobodys = table.roll("3D", character="Mira"), table.roll("3D")
    table.roll("3D", character="Oswin")
    table.choose("character_point", roll=attack)
    table.choose("character_point", roll=nobodys.id)
    table.roll("3D")
    with refused(table, "its roller has rolled again"):
        table.choose("character_point", roll=nobodys)
    table.new_session()
    with refused(table, "new game session"):
        table.choose("character_point", roll=attack)


def test_real_and_computer_dice_never_mix(seat):
    table = seat(character_points=2)
    table.roll("2D", character="Mira")
    with refused(table, "takes no real dice"):
        table.choose("character_point", wild=3)
    table.roll("2D", character="Mira", faces=[1, 2], wild=7)
    for wild in (None, 6):
        with refused(table, "one more d6", FaceNeeded):
            table.choose("character_point", wild=wild)
    with refused(table, r"no use for \[4\]"):
        table.choose("character_point", wild=[3, 4])


def test_a_paid_declaration_stays_paid_when_the_points_are_gone(seat):
    table = seat("hero_points", hero_points=1)
    table.roll("1D", 8, character="Mira", faces=[3], wild=6, double=True)
    table.award("Mira", hero_points=-1)
    assert table.choose("ordinary").hero_points == 1
    assert held(table, "hero_points") == 1


def test_words_can_be_amended_at_any_time(seat):
    table = seat()
    roll = table.roll("2D", 5, label="Dor")
    table.roll("2D")
    table.new_session()
    table.amend(roll, label="Door")
    assert table.amend(roll, note="It creaks").to_dict() == table.history[0]
    assert table.history[0] == roll.to_dict() | {"label": "Door", "note": "It creaks"}
    assert table.amend(1, note=None).note == ""
    with refused(table, "has rolled since"):
        table.amend(roll, difficulty=6)


def test_a_new_difficulty_judges_the_same_dice_and_rebooks(seat):
    table = seat("hero_points")
    table.roll(**ADVANTAGE)
    table.choose("ordinary")
    assert table.amend(1, difficulty="Very Easy").chosen == "ordinary"
    with refused(table, "one more d6", FaceNeeded):
        table.amend(1, difficulty=12)
    roll = table.amend(1, difficulty=12, wild=4)
    assert (roll.total, roll.first_total, roll.chosen, roll.success) == (13, 13, "", True)
    assert held(table, "hero_points") == 0
    roll = table.amend(1, difficulty=8)
    assert (roll.total, roll.extra_faces, roll.choices) == (9, (4,), ("exceptional", "ordinary"))
    assert table.amend(1, difficulty=None).outcome == "unjudged"
    assert held(table, "hero_points") == 0


def test_an_attack_is_amended_to_the_defence_rolled_after_it(seat):
    table = seat(character_points=1)
    attack = table.roll("2D", character="Mira", faces=[3, 4], wild=9)
    table.choose("character_point", wild=2)
    defence = table.roll("2D", character="Oswin", faces=[5, 4], wild=9)
    roll = table.amend(attack, difficulty=defence)
    assert (roll.difficulty, roll.total, roll.first_total, roll.success) == (9, 9, 7, True)
    assert held(table, "character_points") == 0
    with refused(table, "cannot oppose itself"):
        table.amend(attack, difficulty=attack)
    with refused(table, "To correct a face"):
        table.amend(attack, wild=3)


def test_amending_neither_deals_again_nor_grants_a_second_pip(seat):
    table = seat("card_chart")
    table.roll(**PIP)
    deck = table.deck
    roll = table.amend(1, difficulty=3)
    assert (roll.card, roll.dice, table.deck) == ("KH", 3, deck)
    assert table.characters["Mira"].traits["Blaster"] == "4D"


def test_a_point_that_could_not_be_taken_back_is_not_given_twice(seat):
    table = seat("hero_points")
    table.roll(**ADVANTAGE)
    table.award("Mira", hero_points=-1)
    table.amend(1, difficulty=None)
    table.amend(1, difficulty=8)
    assert held(table, "hero_points") == 0


def test_a_voided_roll_is_gone_and_its_number_is_never_used_again(seat, path):
    table = seat("hero_points", path)
    table.void(table.roll(**ADVANTAGE))
    assert (table.history, table.dice_history, held(table, "hero_points")) == ([], [], 0)
    with refused(table, "Roll 1 was voided"):
        table.void(1)
    assert Table(path=path).roll("1D").id == 2


def test_voiding_refunds_a_spend_and_takes_only_what_is_left(seat):
    table = seat("hero_points")
    gain = table.roll(**ADVANTAGE)
    spend = table.roll("1D", character="Mira", faces=[3], wild=3, double=True)
    table.void(gain)
    assert held(table, "hero_points") == 0
    table.void(spend)
    assert held(table, "hero_points") == 0


@pytest.mark.parametrize(
    ("since", "left"), [("4D", "3D+2"), ("5D", "4D+2"), ("3D+2", "3D+2"), (None, None)]
)
def test_voiding_takes_back_a_pip_that_is_still_there(seat, since, left):
    table = seat("card_chart")
    table.roll(**PIP)
    table.set_traits("Mira", {"Blaster": since})
    table.void(1)
    assert table.characters["Mira"].traits.get("Blaster") == left
    assert table.deck.discards == ("KH",)
    assert_ledger_sums_to_the_sheets(table)


def test_voiding_a_slip_reopens_the_roll_before_it(seat):
    table = seat("hero_points")
    table.roll(**ADVANTAGE)
    table.void(table.roll("1D", character="Mira"))
    assert table.choose("ordinary").id == 1


def test_a_roll_that_was_undone_does_not_stand_for_its_successor(seat):
    table = seat()
    stale = table.roll("2D")
    table.undo()
    with refused(table, "undone, or never rolled"):
        table.void(stale)
    with refused(table, "no roll yet"):
        table.choose("character_point")
    table.roll("3D")
    with refused(table, "now another roll"):
        table.void(stale)


@pytest.mark.parametrize(
    "other",
    [{"character": "Oswin"}, {"character": None}, {"character": "Mira 1"}, {"reactive": True}],
)
def test_an_undone_roll_does_not_stand_for_the_one_that_took_its_number(seat, other):
    table = seat("fading_suns_2d20")
    table.roll_group(12, characters={"Mira": 2})
    undone = table.roll(12, character="Mira")
    table.undo()
    assert table.roll(12, **{"character": "Mira"} | other).faces == undone.faces
    for call in (table.void, table.amend, lambda roll: table.choose("first_up", roll=roll)):
        with refused(table, "is now another roll"):
            call(undone)


def test_a_roll_is_found_after_its_rollers_name_has_gone_to_another(seat):
    table = seat()
    table.roll_group("2D", characters={"Mira": 2})
    rolls = [table.roll("2D", character=name) for name in ("Mira", "Mira 2")]
    table.rename_character("Mira", "Myra")
    table.rename_character("Oswin", "Mira")
    assert [table.amend(roll, note="Hers").character for roll in rolls] == ["Myra", "Myra 2"]


def test_a_closing_draw_leaves_the_last_roll_open(seat):
    table = seat("card_chart", luck_points=1)
    roll = table.roll("2D", 2, character="Mira", faces=[3], wild=4)
    table.closing_draw("Mira", card="9H")
    assert open_rolls(table) == [roll]
    assert table.amend(roll, difficulty=3).difficulty == 3
    assert (table.choose("use_luck").id, held(table, "luck_points")) == (roll.id, 0)


def test_real_dice_that_an_amendment_calls_off_are_kept_and_can_count_again(seat):
    table = seat("hero_points")
    roll = table.roll("3D", 20, faces=[4, 4], wild=[6, 6, 1])
    easier = table.amend(roll, difficulty=10)
    assert (easier.total, easier.extra_faces, len(table.dice_history)) == (14, (6, 1), 5)
    assert table.choose("ordinary").extra_faces == (6, 1)
    again = table.amend(roll, difficulty=20)
    assert (again.total, again.thrown) == (21, roll.thrown)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_voiding_a_gain_and_its_spend_leaves_no_point_in_either_order(seat, order):
    table = seat("hero_points")
    table.roll(**ADVANTAGE)
    table.roll("1D", character="Mira", double=True, faces=[3], wild=3)
    table.award("Mira", fate_points=1)
    for roll in order:
        table.void(roll)
    assert (held(table, "hero_points"), held(table, "fate_points")) == (0, 1)


def test_a_misspelled_keyword_is_refused_with_a_hint(seat):
    table = seat()
    table.roll("1D")
    with refused(table, "Did you mean 'difficulty'"):
        table.amend(1, dificulty=3)
    with refused(table, "Table has no argument 'sede'"):
        Table(sede=3)


def test_points_cannot_pass_for_a_trait(seat):
    table = seat()
    with refused(table, "hero_points=1"):
        table.add_character("Inez", {"Hero Points": 2})
