"""Sums over many rolls, beside icepool's and the binomial distribution."""

import math
from fractions import Fraction

import icepool
import pytest
from icepool import d6
from icepool_rules import EXPLODING, classic, d20_wild

from wilddie_widget import WildDieError, odds
from wilddie_widget.chance import TooMuchWork


def chances(die):
    return {total: die.probability(total) for total in die if die.quantity(total)}


def as_die(shares):
    whole = math.lcm(*(share.denominator for share in shares.values()))
    return icepool.Die({value: int(share * whole) for value, share in shares.items()})


@pytest.mark.parametrize("n", [1, 2, 7, 30])
@pytest.mark.parametrize(
    ("variant", "check", "die"),
    [
        ("d6_plain", "1D", d6),
        ("d20_wild", "1D", d20_wild(1)),
        ("dice", "4d6dl1", d6.highest(4, 3)),
        ("dice", "1d4-9", icepool.d4 - 9),
    ],
)
def test_totals_add_up_exactly(variant, check, die, n):
    found = odds(variant, check).repeated(n)
    assert found.totals == chances(n @ die)
    assert (found.tail, found.p_success) == (0, None)
    assert (found.mean, found.variance) == pytest.approx((n * die.mean(), n * die.variance()))


@pytest.mark.parametrize(
    ("check", "variant", "die"), [("1d6!", "dice", EXPLODING), ("3D", "d6_classic", classic(3))]
)
@pytest.mark.parametrize("n", [2, 5])
def test_exploding_dice_stay_exact_up_to_a_small_tail(variant, check, die, n):
    found, theirs = odds(variant, check).repeated(n), chances(n @ die)
    assert found.totals == {total: p for total, p in theirs.items() if total <= max(found.totals)}
    assert 0 < found.tail == 1 - sum(found.totals.values()) < 1e-12
    assert found.mean == pytest.approx(n * die.mean(), abs=1e-9)
    assert found.chance(total=lambda total: total >= 250) < found.tail


def test_successes_are_binomial():
    p, found = Fraction(325, 432), odds("d20_wild", "5D", 15).repeated(30, "success")
    assert found.totals == {k: math.comb(30, k) * p**k * (1 - p) ** (30 - k) for k in range(31)}
    assert found.chance(total=range(29, 31)) == p**30 + 30 * p**29 * (1 - p)


def test_an_evenings_points_and_a_sustained_action():
    one = odds("hero_points", "4D", 15)
    gains = {gain: one.chance(hero_points=gain) for gain in range(-3, 4)}
    assert sum(gains.values()) == 1 > gains[0]
    assert one.repeated(30, "hero_points").totals == chances(30 @ as_die(gains))
    one = odds("fading_suns_2d20", 10)
    assert one.repeated(4, "victory_points").totals == chances(4 @ as_die(one.victory_points))


def test_a_sum_is_odds_like_any_other():
    four = odds("dice", "1d6").repeated(4)
    assert four.repeated(3).totals == chances(12 @ d6)
    assert four.given(total=range(23, 99)).totals == {23: Fraction(4, 5), 24: Fraction(1, 5)}
    assert odds("dice", "3d6", four).p_success == (3 @ d6 - 4 @ d6).probability(">=", 0)
    assert odds("dice", "2d6").given(total=7).repeated(5).totals == {35: 1}


def test_it_is_drawn_with_its_normal_curve():
    html = odds("dice", "1d6").repeated(100)._repr_html_()
    assert "normal curve" in html
    assert "Mean 350.00, standard deviation 17.08" in html  # the root of 100 × 35/12


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0,), "n "),
        ((2.5,), "n "),
        ((3, "totals"), "Did you mean 'total'"),
        ((3, "success"), "Give it a difficulty"),
        ((3, "victory_points"), "no victory points"),
    ],
)
def test_a_bad_question_is_refused(arguments, words):
    with pytest.raises(WildDieError, match=words):
        odds("d20_wild", "2D").repeated(*arguments)


@pytest.mark.parametrize("variant", ["d6_plain", "d6_classic"])
def test_too_many_rolls_are_refused_with_what_is_known_of_them(variant):
    with pytest.raises(TooMuchWork, match="mean is 100,000 times that of one roll"):
        odds(variant, "3D").repeated(100_000)
