"""Conditions on a roll's total, margin, Wild Die and card."""

from fractions import Fraction

import numpy as np
import pytest
from icepool import d6, d8
from icepool_rules import DEPTH, EXPLODING, classic, d20_wild

from wilddie_widget import Table, WildDieError, WildDieWarning, odds

FIVE_DICE = odds("d20_wild", "5D", 15)


def test_the_wild_die_is_a_condition_though_no_column():
    assert FIVE_DICE.given(wild=1).p_success == Fraction(7, 216)
    assert FIVE_DICE.given(wild=7).p_success == (5 @ d6).probability(">=", 15)
    assert FIVE_DICE.given(success=False).chance(wild=1) == Fraction(209, 4320) / Fraction(107, 432)
    assert "wild" not in FIVE_DICE.rows.columns


@pytest.mark.parametrize(
    "wanted",
    [range(10, 13), [10, 11, 12], {12, 11, 10}, np.arange(10, 13), lambda total: 9 < total < 13],
)
def test_a_range_a_collection_and_a_function_say_the_same(wanted):
    found = odds("dice", "2d6")
    assert found.chance(total=wanted) == Fraction(6, 36)
    assert found.given(total=wanted).totals == {n: Fraction(13 - n, 6) for n in (10, 11, 12)}


def test_conditions_combine_and_chain():
    chance = Fraction(1, 20) * (5 @ d6 + 10).probability(">=", 30)
    assert FIVE_DICE.chance(wild=20, margin=range(15, 99)) == chance
    assert FIVE_DICE.given(wild=[1, 20]).chance(wild=20, total=range(30, 99)) == chance * 10
    assert FIVE_DICE.chance() == 1


def test_a_wild_die_is_its_first_face_wherever_the_rule_puts_it():
    found = odds("d6_classic", "3D", 20).given(wild=6)
    assert found.p_success == (2 @ d6 + 6 + EXPLODING).probability(">=", 20)
    trait = d8.explode(depth=DEPTH)
    assert odds("savage_worlds", "d8").given(wild=2).p_success == trait.probability(">=", 4)
    assert odds("d6_plain", "2D").chance(wild=None) == 1
    assert odds("d6_plain", "2D").chance(wild=range(10**12)) == 0


def test_a_card_comes_from_those_that_are_left():
    with Table("card_chart") as table:
        assert table.odds("3D", 2).given(wild=6).chance(card="ah") == Fraction(1, 40)
        table.roll("1D", wild=1, card="AS")
        drawing = table.odds("3D", 2).given(wild=6)
    assert drawing.chance(card=lambda card: card.startswith("A")) == Fraction(3, 39)
    assert drawing.chance(card="AS") == 0


def test_a_margin_is_against_the_other_sides_own_total():
    found, lead = odds("d20_wild", "3D", odds("d6_plain", "2D")), d20_wild(3) - 2 @ d6
    assert found.chance(margin=0) == lead.probability(0)
    assert found.chance(margin=lambda margin: margin >= 5) == lead.probability(">=", 5)


@pytest.mark.parametrize("least", [20, 150])
def test_exploding_dice_are_followed_as_far_as_a_condition_looks(least):
    found = odds("d6_classic", "3D")
    assert found.chance(total=lambda total: total >= least) == classic(3).probability(">=", least)
    assert found.chance(total=least + 1) == classic(3).probability(least + 1)


def test_a_condition_that_never_settles_says_that_it_is_not_exact():
    with pytest.warns(WildDieWarning, match="within 1e-12"):
        even = odds("dice", "1d6!").chance(total=lambda total: total % 2 == 0)
    assert even == pytest.approx(2 / 5, abs=1e-12)


def test_a_range_that_ends_out_of_reach_is_not_exact_either():
    found = odds("dice", "1d6!")
    assert found.chance(total=range(1, 601)) == 1 - Fraction(1, 6**100)
    with pytest.warns(WildDieWarning, match="not exact"):
        assert found.chance(total=range(1, 3001)) == pytest.approx(1)
    with pytest.raises(WildDieError, match="too few to tell"):
        found.given(total=np.array(5001))


def test_a_function_that_has_changed_its_mind_is_refused():
    least = 3
    found = odds("dice", "1d6!").given(total=lambda total: total >= least)
    least = 10
    with pytest.raises(WildDieError, match="other answers than it did"):
        found.repeated(2)


def test_against_exploding_dice_a_condition_states_its_error_or_is_refused():
    with pytest.raises(WildDieError, match="No roll has total=7"):
        odds("dice", "1d6", odds("dice", "1d6!")).given(total=7)
    duel = odds("d6_classic", "3D", odds("d6_classic", "3D"))
    rare = duel.given(total=50)
    assert rare.p_success == pytest.approx(classic(3).probability("<=", 50), abs=1e-9)
    assert "within 1e-9 of" in rare._repr_html_()
    with pytest.raises(WildDieError, match="too rare"):
        duel.given(total=lambda total: total >= 120)


def test_a_chance_may_be_nothing_where_given_is_refused():
    assert FIVE_DICE.chance(total=99) == 0
    with pytest.raises(WildDieError, match="No roll has total=99"):
        FIVE_DICE.given(total=99)
    with pytest.warns(WildDieWarning, match="Did you mean 'bonus'"):
        assert FIVE_DICE.chance(event="bonsu") == 0
    with pytest.warns(WildDieWarning, match="'embarrassing_botch' or 'terrible_botch'"):
        assert odds("fading_suns_2d20", 10).chance(outcome="botch") == 0


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"margin": 0}, "no difficulty"),
        ({"success": True}, "Give it a difficulty"),
        ({"total": "7"}, "total takes a number"),
        ({"event": range(3)}, "event takes text"),
        ({"card": "1X"}, "1X"),
        ({"wilde": 1}, "Did you mean 'wild'"),
    ],
)
def test_a_bad_condition_is_refused(conditions, words):
    with pytest.raises(WildDieError, match=words):
        odds("d20_wild", "2D").chance(**conditions)
