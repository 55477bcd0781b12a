"""The cases behind a chance of success, beside icepool's figures for the same cases."""

import copy
import math
import pickle
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from fractions import Fraction

import pytest
from checkout import example_rule
from icepool import d6, d8, d20
from icepool_rules import DEPTH, EXPLODING, d20_wild

from wilddie_widget import Table, WildDieError, odds
from wilddie_widget.chance import TooMuchWork, odds_of
from wilddie_widget.rules import Die, Result, Variant
from wilddie_widget.rules.call import make_call


def cases(found):
    return [(row["case"], row["p_case"], row["p_success"]) for row in found.explain()]


def words_of(html):
    return " ".join(ET.fromstring(html).itertext())


@dataclass(frozen=True)
class Gambit(Variant):
    name = "gambit"

    def play(self, turn):
        if turn.throw(Die(4, "wild")) == 4:
            turn.add_dice(1)
        turn.add_dice(turn.dice)
        return Result(turn.succeeds())


def test_the_d20_wild_die_has_three_cases_as_a_class_would_write_them():
    found = odds("d20_wild", "5D", 15)
    assert cases(found) == [
        ("Wild Die shows 1", Fraction(1, 20), (5 @ d6).probability(">=", 25)),
        ("Wild Die shows 2–19", Fraction(18, 20), (5 @ d6).probability(">=", 15)),
        ("Wild Die shows 20", Fraction(1, 20), 1),
    ]
    shown = words_of(found.explain()._repr_html_())
    assert "1/20 × 252/7776 + 18/20 × 6054/7776 + 1/20 × 1 = 325/432" in shown
    assert "Wild Die shows 2–19" in shown


def test_an_exploding_wild_die_is_told_by_its_first_face():
    within = [0, *((2 @ d6 + face).probability(">=", 12) for face in range(2, 6))]
    within.append((2 @ d6 + 6 + EXPLODING).probability(">=", 12))
    assert cases(odds("d6_classic", "3D", 12)) == [
        (f"Wild Die shows {face}", Fraction(1, 6), chance) for face, chance in enumerate(within, 1)
    ]


def test_so_is_one_in_a_pool():
    trait = d8.explode(depth=DEPTH).probability(">=", 4)
    assert [chance for *_, chance in cases(odds("savage_worlds", "d8"))] == [trait] * 3 + [1] * 3


def test_a_rule_of_ones_own_is_explained():
    assert cases(odds(Gambit(), "2D", 9)) == [
        ("Wild Die shows 1–3", Fraction(3, 4), (2 @ d6).probability(">=", 9)),
        ("Wild Die shows 4", Fraction(1, 4), (3 @ d6).probability(">=", 9)),
    ]


def test_a_rule_that_asks_nothing_sums_over_its_totals():
    assert cases(odds("dice", "2d6", 11)) == [
        ("Total is 2–10", (2 @ d6).probability("<=", 10), 0),
        ("Total is 11", Fraction(2, 36), 1),
        ("Total is 12", Fraction(1, 36), 1),
    ]


def test_totals_that_cannot_fall_do_not_break_a_run():
    assert [case for case, *_ in cases(odds("dice", "1d6!", 15))] == [
        "Total is 1–14",
        "Total is 15 or more",
    ]


def test_two_dice_against_a_goal_go_one_by_one():
    hit = d20.probability("<=", 10)
    assert [each[1:] for each in cases(odds("fading_suns_2d20", 10))] == [
        (hit, 1),
        ((1 - hit) * hit, 1),
        ((1 - hit) ** 2, 0),
    ]


def test_another_sides_roll_is_part_of_each_case():
    found = cases(odds("d20_wild", "3D", odds("d6_plain", "2D")))
    lead = 3 @ d6 - 2 @ d6
    assert [each[2] for each in found] == [lead.probability(">=", need) for need in (10, 0, -10)]


def test_many_totals_of_the_other_side_go_into_bands_that_matter():
    found = cases(odds("dice", "2d6!", odds("dice", "2d6!")))
    assert all(0.01 < chance < 0.2 for _, chance, _ in found)
    assert found[-1][0].endswith("or more")


def test_conditional_odds_explain_what_is_left():
    found = cases(odds("d20_wild", "5D", 15).given(wild=range(1, 20)))
    assert [each[1] for each in found] == [Fraction(1, 19), Fraction(18, 19)]


@pytest.mark.parametrize(
    ("variant", "check", "difficulty", "keywords"),
    [
        ("d20_wild", "3D", 18, {"policy": ["character_point"]}),
        ("d20_wild", "1D", 40, {}),
        ("d6_plain", "20D", 60, {}),
        ("hero_points", "4D", 15, {}),
        ("card_chart", "4D", 3, {}),
        ("card_chart", "4D", 3, {"policy": ["use_luck"]}),
        ("d6_legend", "5D", 3, {}),
        ("fading_suns_1d20", 12, None, {}),
        ("dice", "4d6dl1", 13, {}),
        ("dice", "1d100", 30, {}),
        ("dice", "6d10>=8", 3, {}),
        (example_rule("blades.py", "Blades")(), "3D", None, {}),
        (example_rule("year_zero.py", "YearZero")(), "5D", 2, {}),
        (example_rule("daggerheart.py", "Daggerheart")(), "+2", 14, {}),
    ],
)
def test_a_dozen_cases_at_most_make_up_the_chance(variant, check, difficulty, keywords):
    found = odds(variant, check, difficulty, **keywords)
    rows = found.explain()
    assert len({row["case"] for row in rows}) == len(rows) <= 12
    assert sum(row["p_case"] for row in rows) == 1
    assert all(row["contribution"] == row["p_case"] * row["p_success"] for row in rows)
    assert sum(row["contribution"] for row in rows) == found.p_success
    if "≈" not in (working := rows.notes[0]):
        terms = working.split(" = ")[0].split(" + ")
        products = [math.prod(map(Fraction, term.split(" × "))) for term in terms]
        assert products == [row["contribution"] for row in rows]


def test_it_keeps_the_deck_as_it_was_when_the_odds_were_asked():
    with Table("card_chart") as table:
        before = table.odds("4D", 3)
        table.roll("1D", wild=1, card="AS")
        assert cases(before) == cases(odds("card_chart", "4D", 3)) != cases(table.odds("4D", 3))


def test_against_exploding_dice_it_says_that_it_is_not_exact():
    found = odds("d20_wild", "3D", odds("d6_classic", "1D")).explain()
    truth = (d20_wild(3) - EXPLODING.map(lambda wild: 0 if wild == 1 else wild)).probability
    assert sum(row["contribution"] for row in found) == pytest.approx(truth(">=", 0), abs=1e-12)
    assert "within 1e-12" in found._repr_html_()


def test_the_rows_drop_into_frames():
    found = odds("d20_wild", "5D", 15).explain()
    assert found.to_pandas().contribution.sum() == Fraction(325, 432)
    assert found.to_polars()["contribution"].sum() == pytest.approx(325 / 432)


def test_what_is_not_judged_is_refused():
    with pytest.raises(WildDieError, match="Give it a difficulty"):
        odds("d20_wild", "5D").explain()
    with pytest.raises(WildDieError, match="Explain one roll"):
        odds("d20_wild", "5D", 15).repeated(3).explain()


def test_it_has_the_budget_of_the_odds():
    call = make_call(example_rule("year_zero.py", "YearZero")(), "5D", 2)
    least = next(units for units in range(100, 10**6, 100) if fits(call, units))
    with pytest.raises(TooMuchWork, match="too long"):
        odds_of(call, budget=least).explain()


def fits(call, units):
    try:
        return bool(odds_of(call, budget=units))
    except TooMuchWork:
        return False


def test_a_pickle_explains_unless_it_had_to_leave_a_function_behind():
    found = odds("d20_wild", "5D", 15)
    assert cases(pickle.loads(pickle.dumps(found))) == cases(found)
    copied = pickle.loads(pickle.dumps(odds("d6_classic", "2D", 9, policy=lambda _: "add")))
    with pytest.raises(WildDieError, match="copied without a function"):
        copied.explain()


def test_a_copy_explains_whatever_it_rests_on():
    found = odds("d6_classic", "2D", 9, policy=lambda _: "add")
    assert cases(copy.copy(found)) == cases(copy.deepcopy(found)) == cases(found)


def test_a_roll_that_judges_only_its_criticals_is_refused():
    found = odds(example_rule("daggerheart.py", "Daggerheart")(), "+2")
    for ask in found.explain, lambda: found.repeated(3, "success"):
        with pytest.raises(WildDieError, match="Give it a difficulty"):
            ask()


def test_a_second_throw_is_named_as_such():
    found = odds(example_rule("year_zero.py", "YearZero")(), "2d6", 1, policy=["push"])
    pushed = [case for case, *_ in cases(found) if case.count("show") > 2]
    assert pushed
    assert all("second throw: " in case for case in pushed)


def test_a_chance_near_one_is_one_factor():
    assert "1/20 × (≈ 1 − " in odds("d20_wild", "17D", 10).explain().notes[0]


def test_a_slice_is_not_drawn_as_the_whole_tree():
    assert "shows 20" not in odds("d20_wild", "5D", 15).explain()[:1]._repr_html_()


@pytest.mark.parametrize("difficulty", [5, None])
def test_a_policy_that_has_changed_its_mind_is_refused(difficulty):
    choice = "add"
    found = odds("d6_classic", "2D", difficulty, policy=lambda _: choice)
    choice = None
    with pytest.raises(WildDieError, match="other answers than it did"):
        found.given(wild=1)
