"""Notation, pools and Savage Worlds beside icepool."""

from fractions import Fraction
from functools import reduce
from operator import add

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wilddie_widget import Table, WildDieError, compare, odds, simulate
from wilddie_widget.chance import TooMuchWork, odds_of
from wilddie_widget.rules.call import make_call
from wilddie_widget.variants import Dice, SavageWorlds

SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)
DEPTH = 9  # icepool cuts explosions off here, so only totals below that are compared


def exploding(sides):
    return icepool.d(sides).explode(depth=DEPTH)


@st.composite
def terms(draw):
    """A term as it is typed, and as icepool has it."""
    count, sides = draw(st.integers(1, 5)), draw(st.sampled_from([2, 3, 4, 6, 8, 10, 20]))
    how = draw(st.sampled_from(["", "kh", "kl", "dh", "dl", ">=", "<="]))
    explodes = how not in (">=", "<=") and sides < 10 and draw(st.booleans())
    sign = 1 if explodes else draw(st.sampled_from([1, 1, -1]))
    die = exploding(sides) if explodes else icepool.d(sides)
    if how in (">=", "<="):
        number = draw(st.integers(1, sides))
        theirs = count @ die.map(
            lambda face: int(face >= number if how == ">=" else face <= number)
        )
    elif how:
        kept = draw(st.integers(1, count))
        number = kept if how[0] == "k" else count - kept
        pool = die.pool(count)
        theirs = (pool.highest(kept) if how in ("kh", "dl") else pool.lowest(kept)).sum()
    else:
        number, theirs = "", count @ die
    text = f"{'+' if sign > 0 else '-'}{count}d{sides}{'!' * explodes}{how}{number}"
    return text, theirs * sign, DEPTH * sides if explodes else None


@SEEDED
@given(st.lists(terms(), min_size=1, max_size=3), st.integers(-9, 9), st.integers(0, 12))
def test_random_notation_has_the_odds_that_icepool_finds(drawn, pips, above_least):
    texts, dice, depths = zip(*drawn, strict=True)
    check, theirs = "".join(texts) + f"{pips:+}", reduce(add, dice) + pips
    least = theirs.min_outcome()
    exact_to = least + min(filter(None, depths), default=10**6) - 5
    difficulty = min(least + above_least, exact_to)
    ours = odds("dice", check, difficulty)
    assert ours.p_success == theirs.probability(">=", difficulty)
    assert compare("dice", check, difficulty)[0]["p_success"] == float(ours.p_success)
    compared = range(least - 1, min(exact_to, max(ours.totals) + 1))
    assert [ours.totals.get(total, 0) for total in compared] == [*map(theirs.probability, compared)]
    assert sum(ours.totals.values()) + ours.tail == 1
    assert ours.tail < 1e-12 if any(depths) else ours.tail == 0


@settings(SEEDED, max_examples=40)
@given(st.lists(terms(), min_size=1, max_size=3))
def test_rolls_and_trials_of_random_notation_have_its_mean(drawn):
    check = "".join(text for text, _, _ in drawn)
    exact = odds("dice", check)
    rolled = [row["total"] for row in Table("dice", seed=1).roll_many(300, check)]
    for totals in (rolled, simulate("dice", check, n=20_000, seed=1)["total"].tolist()):
        assert {*totals} <= exact.totals.keys()
        error = (exact.variance / len(totals)) ** 0.5
        assert abs(sum(totals) / len(totals) - exact.mean) <= 4.5 * error + 1e-9


@pytest.mark.parametrize(
    ("check", "theirs"),
    [
        ("10d10kh3", lambda: icepool.d10.highest(10, 3)),
        ("20d6dl4", lambda: icepool.d6.highest(20, 16)),
        ("100d20", lambda: 100 @ icepool.d20),
        ("100d10>=7", lambda: 100 @ (icepool.d10 >= 7)),
        ("2d%kl", lambda: icepool.d100.lowest(2, 1)),
    ],
)
def test_large_pools(check, theirs):
    die = theirs()
    assert odds("dice", check).totals == {total: die.probability(total) for total in die}


def test_explosions_have_no_cut_off():
    assert odds("dice", "d6!", 601).p_success == Fraction(1, 6**100)
    assert odds("dice", "2d6!kl", 61).p_success == Fraction(1, 6**20)
    assert odds("dice", "2d6!kh", 61).p_success == 1 - (1 - Fraction(1, 6**10)) ** 2


def test_a_difficulty_reaches_as_far_as_the_dice():
    assert odds("dice", "30d100", 3000).p_success == Fraction(1, 100**30)


def test_odds_out_of_reach_point_to_a_simulation_that_works():
    with pytest.raises(TooMuchWork, match="simulate"):
        odds("dice", "200d100!")
    with pytest.raises(TooMuchWork):
        odds_of(make_call(Dice(), "200d100!kl100"), budget=100_000)
    assert len(simulate("dice", "200d100!kl100", n=50)["total"]) == 50


def savage(sides, bennies, *, extra=False, content_at=None):
    """The die that counts, with 0 for a critical failure."""
    throw = exploding(sides)
    if not extra:
        throw = icepool.highest(throw, exploding(6)).map({1: 0})

    def again(old, new):
        return old if old == 0 or (content_at and old >= content_at) else new and max(old, new)

    return reduce(lambda old, _: icepool.map(again, old, throw), range(bennies), throw)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
@pytest.mark.parametrize("bennies", [0, 1, 2])
@pytest.mark.parametrize("extra", [False, True])
def test_savage_worlds(sides, bennies, extra):
    theirs = savage(sides, bennies, extra=extra)
    for modifier, difficulty in [(0, 4), (-2, 4), (3, 4), (1, 19)]:
        ours = odds(
            SavageWorlds(benny_limit=bennies),
            f"d{sides}{modifier:+}",
            difficulty,
            policy=["benny"],
            extra=extra,
        )
        assert ours.p_success == theirs.probability(">=", max(difficulty - modifier, 1))
        assert ours.outcomes["raise"] == theirs.probability(">=", difficulty + 4 - modifier)
        assert ours.outcomes.get("critical_failure", 0) == theirs.probability(0)
        assert ours.totals[11 + modifier] == theirs.probability(11)
        assert ours.tail < 1e-12


def test_a_benny_spent_only_on_a_failure():
    def rescue(roll):
        return None if roll.success else "benny"

    ours = odds("savage_worlds", "d6-2", policy=rescue)
    theirs = savage(6, 2, content_at=6)
    assert ours.p_success == theirs.probability(">=", 6)
    trials = simulate("savage_worlds", "d6-2", n=200_000, seed=2, policy=rescue)
    assert trials["success"].mean() == pytest.approx(float(ours.p_success), abs=0.005)
    assert trials["bennies"].mean() == pytest.approx(ours.expected("bennies"), abs=0.01)


def test_a_d4_and_the_wild_die_meet_4_five_times_in_eight():
    assert odds("savage_worlds", "d4").p_success == 1 - Fraction(3, 4) * Fraction(3, 6)


@pytest.mark.parametrize(
    "slip",
    [
        'odds("2d6")',
        'odds("4d6dl1", 15)',
        'odds(check="d20", difficulty=11)',
        'simulate("3d6!", n=10)',
        'compare(["2d6", "d12"], 7)',
        'odds("d20_wild", "1D20+4", "Moderate")',
        'odds("card_chart", "4d6kh3")',
        'odds("fading_suns_2d20", "5d20<=13")',
        'odds("savage_worlds", "2d8")',
        't.roll("d100")',
    ],
)
def test_a_slip_is_answered_with_calls_that_work(slip):
    names = {"odds": odds, "simulate": simulate, "compare": compare, "t": Table()}
    with pytest.raises(WildDieError) as refusal:
        eval(slip, names)
    for call in str(refusal.value).rpartition(" use ")[2].removesuffix(".").split(" or "):
        assert eval(call, names)
