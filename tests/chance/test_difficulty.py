"""Questions about the difficulty: answering for many at once, and telling what they can change."""

from fractions import Fraction

import icepool
import pytest

from wilddie_widget import WildDieError, variants
from wilddie_widget.chance import chances_of, ignores_difficulty
from wilddie_widget.rules import D6, Die, Result, Variant
from wilddie_widget.rules.call import make_call

EXPLODING = icepool.d6.explode(depth=30)


def call_of(play, check="2D", difficulty=7):
    rule = type("OddOne", (Variant,), {"name": "odd_one", "play": lambda _, turn: play(turn)})()
    return make_call(rule, check, difficulty)


def after_dice(judge, die=D6):
    def play(turn):
        turn.add_dice(turn.dice, die)
        return judge(turn)

    return call_of(play)


def graded(turn):
    grades = {(False, False): "miss", (True, False): "hit", (True, True): "triumph"}
    passed = turn.succeeds()
    return Result(passed, grades[passed, turn.succeeds(margin=3)])


def second_chance(turn):
    if not turn.succeeds():
        turn.add_dice(1)
    return Result(turn.succeeds())


def late_bonus(turn):
    passed = turn.succeeds()
    turn.add(2)
    return Result(passed)


def consolation(turn):
    if not (passed := turn.succeeds()):
        turn.gain("luck_points")
    return Result(passed)


def optional_second_chance(turn):
    if not turn.succeeds() and turn.spend("luck_points", "again"):
        turn.add_dice(1)
    return Result(turn.succeeds())


def until_it_passes(turn):
    while not turn.succeeds():
        turn.add_dice(1)
    return Result(True)


def until_a_six(turn):
    while turn.throw(D6) != 6:
        turn.add(1)
    return Result(turn.succeeds())


@pytest.mark.parametrize(
    ("judge", "wins"),
    [
        (lambda turn: Result(turn.succeeds()), lambda total, number: total >= number),
        (lambda turn: Result(turn.succeeds(40)), lambda total, number: total >= number + 40),
        (lambda turn: Result(not turn.succeeds(1)), lambda total, number: total <= number),
        (lambda turn: Result(turn.succeeds() or True), lambda total, number: True),
        (lambda turn: Result(turn.succeeds() and None), lambda total, number: False),
        (lambda turn: Result(turn.at_least(9)), lambda total, number: total >= 9),
        (graded, lambda total, number: total >= number),
        (late_bonus, lambda total, number: total >= number),
    ],
)
@pytest.mark.parametrize(("ours", "theirs"), [(D6, icepool.d6), (Die(explodes=True), EXPLODING)])
def test_many_difficulties_are_answered_at_once(judge, wins, ours, theirs):
    difficulties, totals = [30, -40, *range(15), 7], 2 @ theirs
    assert chances_of(after_dice(judge, ours), difficulties) == {
        number: sum(totals.probability(total) for total in totals if wins(total, number))
        for number in difficulties
    }


def test_a_rule_fails_only_at_difficulties_that_reach_its_fault():
    call = after_dice(lambda turn: Result(True) if turn.succeeds() else None)
    assert chances_of(call, [1, 2]) == {1: Fraction(1), 2: Fraction(1)}
    with pytest.raises(WildDieError, match="must return a Result"):
        chances_of(call, [2, 3])


@pytest.mark.parametrize("check", ["1D", "5D+2", "200D"])
@pytest.mark.parametrize(
    ("variant", "ignores"),
    [
        (variants.D20Wild(), True),
        (variants.D20Wild(automatic=True), True),
        (variants.D6Classic(), True),
        (variants.D6Legend(), True),
        (variants.D6Plain(), True),
        (variants.CardChart(), True),
        (variants.HeroPoints(), False),  # its 6 explodes only on a failure
    ],
)
def test_which_variants_ignore_the_difficulty(variant, ignores, check):
    assert ignores_difficulty(make_call(variant, check, 3)) is ignores
    assert ignores_difficulty(make_call(variant, check)) is ignores


def test_a_goal_has_no_difficulty_to_heed():
    assert ignores_difficulty(make_call(variants.FadingSuns2d20(), 10))


@pytest.mark.parametrize(
    "judge",
    [
        lambda turn: Result(turn.succeeds(), "triumph" if turn.succeeds(10) else ""),
        lambda turn: Result(turn.succeeds() and not turn.succeeds(10)),
        lambda turn: Result(turn.succeeds(), event="high" if turn.at_least(10) else ""),
        late_bonus,
        optional_second_chance,
    ],
)
def test_a_house_rule_that_only_judges_ignores_the_difficulty(judge):
    assert ignores_difficulty(after_dice(judge))


@pytest.mark.parametrize(
    "judge",
    [
        lambda turn: Result(True, event="close" if turn.succeeds() else ""),
        lambda turn: Result(True, effect="stun" if turn.succeeds() else ""),
        lambda turn: Result(True, victory_points=int(turn.succeeds(3))),
        lambda turn: Result(True, event="ace" if turn.succeeds() and turn.at_least(12) else ""),
        lambda turn: second_chance(turn) if turn.draw_card() == "7H" else Result(False),
        lambda turn: (
            second_chance(turn) if turn.add_dice_and_find_lowest(2) == 6 else Result(False)
        ),
        second_chance,
        consolation,
    ],
)
def test_a_house_rule_that_acts_on_the_verdict_does_not(judge):
    assert not ignores_difficulty(after_dice(judge))


@pytest.mark.parametrize(
    "play",
    [
        until_it_passes,
        until_a_six,
        lambda turn: Result(len({turn.throw(D6) for _ in range(12)}) == 6),
        lambda turn: None,
        graded,
    ],
)
def test_a_rule_that_cannot_be_read_to_its_end_is_not_vouched_for(play):
    assert not ignores_difficulty(call_of(play))
