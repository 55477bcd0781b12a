"""What a rule can ask about pools, as a roll, as odds and as trials."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from wilddie_widget import Table, WildDieError, odds, simulate
from wilddie_widget.chance import TooMuchWork
from wilddie_widget.rules import D6, Checks, Declaration, Die, Pool, Result, Variant

D4, D8 = Die(4), Die(8)
FUDGE = Die(3, adds=(-1, 0, 1))


def rule(play, **attributes):
    def judged(_, turn, **declarations):
        outcome = play(turn, **declarations)
        return Result(turn.succeeds(), "" if outcome is None else str(outcome))

    return type("Rule", (Variant,), {"name": "rule", "play": judged, **attributes})()


def assert_trials_follow(variant, exact):
    """Few trials are mostly played one by one, and many go down the tree together."""
    few = [simulate(variant, "1D", n=1, seed=seed) for seed in range(400)]
    many = simulate(variant, "1D", n=40_000, seed=1)
    for trials in (few, [many]):
        totals = [total for each in trials for total in each["total"].tolist()]
        error = (exact.variance / len(totals)) ** 0.5
        assert sum(totals) / len(totals) == pytest.approx(exact.mean, abs=4 * error + 1e-9)
        seen = Counter(outcome for each in trials for outcome in each["outcome"])
        assert seen.keys() <= exact.outcomes.keys()
        for outcome, chance in exact.outcomes.items():
            expected = float(chance) * len(totals)
            assert seen[outcome] == pytest.approx(expected, abs=4 * expected**0.5 + 2)


@pytest.mark.parametrize("end", ["highest", "lowest"])
@pytest.mark.parametrize("kept", [1, 2, 4])
def test_the_best_or_worst_of_mixed_dice(end, kept):
    dice = [D4, Die(6, explodes=True), D8, FUDGE, D4]
    theirs = icepool.Pool(
        [icepool.d4, icepool.d6.explode(depth=9), icepool.d8, icepool.d(3) - 2, icepool.d4]
    )
    die = getattr(theirs, end)(kept).sum()
    variant = rule(lambda turn: turn.add_pool(Pool(dice, **{end: kept})))
    ours = odds(variant, "1D")
    assert {total: chance for total, chance in ours.totals.items() if total < 50} == {
        total: die.probability(total) for total in die if total < 50
    }
    assert_trials_follow(variant, ours)


@pytest.mark.parametrize("keep", [{}, {"highest": 2}, {"lowest": 3}, {"highest": 9}])
def test_groups_are_counted_among_the_dice_that_are_kept(keep):
    groups = [{6, 7, 8}, {1}, {1, 2, 6}]
    expected = Counter()
    for faces in product(range(1, 7), range(1, 5), range(1, 7), range(1, 9)):
        kept = sorted(faces, reverse="highest" in keep)[: max(keep.values(), default=4)]
        counts = tuple(sum(face in group for face in kept) for group in groups)
        expected[str(counts)] += Fraction(1, 6 * 4 * 6 * 8)
    variant = rule(lambda turn: turn.count(Pool([D6, D4, D6, D8], **keep), *groups))
    ours = odds(variant, "1D")
    assert ours.outcomes == expected
    assert_trials_follow(variant, ours)


def test_a_pool_of_large_dice_can_be_looked_at():
    variant = rule(lambda turn: turn.add(turn.throw_pool(Pool([Die(100)] * 3, lowest=1))[0]))
    ours = odds(variant, "1D")
    assert ours.totals[100] == Fraction(1, 100**3)
    assert_trials_follow(variant, ours)


@pytest.mark.parametrize("lower", [False, True])
def test_any_total_can_be_tried_again(lower):
    def play(turn):
        turn.add_dice(2)
        if not turn.at_least(9):
            turn.start_over()
            turn.add_dice(1, Die(4, explodes=True))
            turn.add(turn.throw(FUDGE))
            turn.keep_better(lower=lower)

    second = icepool.d4.explode(depth=12) + icepool.d(3)
    better = icepool.lowest if lower else icepool.highest
    theirs = (2 @ icepool.d6).map(lambda first: first if first >= 9 else better(first, second))
    ours = odds(rule(play), "1D")
    assert {total: chance for total, chance in ours.totals.items() if total < 45} == {
        total: theirs.probability(total) for total in theirs if total < 45
    }
    assert_trials_follow(rule(play), ours)


def marks(roll):
    return " ".join(f"{die.face}{die.mark[:1]}" for die in roll.thrown)


def test_the_working_and_the_marks_show_what_was_dropped():
    roll = Table("dice").roll("3d6!kh2 - d4 + 1", 10, faces=[2, 6, 3, 2, 4])
    assert roll.working == "(2 + (6 + 3)) on 3d6 − 4 on the d4 + 1 = 8 against 10. Dropped: 2."
    assert marks(roll) == "2 6e 3 2d 4"


def test_only_the_try_that_stands_keeps_its_dice():
    table = Table("savage_worlds")
    table.roll("d8+1", faces=[2], wild=3)
    assert marks(table.choose("benny", wild=[8, 3, 6, 1])) == "2d 3d 8e 3 6d 1d"
    roll = table.choose("benny", wild=[5, 2])
    assert marks(roll) == "2d 3d 8e 3 6d 1d 5d 2d"
    assert roll.working == (
        "(8 + 3) on the d8 + 1 as the modifier = 12 against 4. That is 2 raises. "
        "Dropped: (6 + 1) on the Wild Die. The other tries came to 4 and 6."
    )


def test_a_rule_with_too_many_answers_is_refused_at_once_and_can_be_simulated():
    variant = rule(lambda turn: turn.add(sum(turn.throw_pool(Pool([Die(20)] * 20)))))
    with pytest.raises(TooMuchWork):
        odds(variant, "1D")
    assert simulate(variant, "1D", n=500, seed=1)["total"].mean() == pytest.approx(210, abs=5)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (lambda turn: turn.add_pool([D6, D6]), "takes a Pool"),
        (lambda turn: Pool(4), "list of"),
        (lambda turn: Pool([6, 6]), "list of"),
        (lambda turn: Pool([D6], highest=1, lowest=1), "one of the two"),
        (lambda turn: Pool([D6], highest=0), "highest must be"),
        (lambda turn: Pool([Die(explodes=True)], subtracted=True), "cannot be subtracted"),
        (lambda turn: turn.count(Pool([Die(explodes=True)]), 6), "cannot explode"),
        (lambda turn: turn.count(Pool([D6]), "6"), "face to count"),
        (lambda turn: turn.keep_better(), "start_over"),
        (lambda turn: Die(3, adds=(1, 2)), "each of a d3's faces"),
        (lambda turn: Die(2, adds=(1, 0), explodes=True), "1 or more"),
        (lambda turn: Checks(fewest=3, most=2), "fewest must be"),
        (lambda turn: Checks(sides=[1]), "sides must be"),
        (lambda turn: Die(10, explodes=[9, 10]), "explodes must be"),
        (lambda turn: Die(10, success_on=10, explodes=9), "1 or more"),
        (lambda turn: Declaration("push", "Push", cost="luck_points", per_unit=True), "number"),
    ],
)
def test_a_slip_in_a_rule_names_its_cause(play, cause):
    with pytest.raises(WildDieError, match=cause):
        Table(rule(play)).roll("1D")


@pytest.mark.parametrize(
    ("takes", "check", "code", "seen"),
    [
        (Checks(fewest=0), "2D-2D+1", "0D+1", (0, 6, 1)),
        (Checks(most=0), " ", "+0", (0, 6, 0)),
        (Checks(most=0), 2, "+2", (0, 6, 2)),
        (Checks(most=1, sides=[4, 8]), "1D8 - 1", "d8-1", (1, 8, -1)),
        (Checks(sides=10), "5d10-d10", "4d10", (4, 10, 0)),
        (Checks(notation=True), "d20-d4", "d20-d4", (2, 20, 0)),
    ],
)
def test_a_rule_says_which_checks_it_takes(takes, check, code, seen):
    roll = Table(rule(lambda turn: (turn.dice, turn.sides, turn.pips), takes=takes)).roll(check)
    assert (roll.code, roll.outcome) == (code, str(seen))


@pytest.mark.parametrize(
    ("takes", "check", "cause"),
    [
        (Checks(fewest=0), "1D-2D", "less than 0D"),
        (Checks(fewest=2), "1D", "less than 2D"),
        (Checks(most=10), "11D", "limit is 10D"),
        (Checks(most=0), "2d12", "only a modifier"),
        (Checks(pips=False), "3D+1", "adds no numbers"),
        (Checks(sides=[4, 8]), "d4+d8", "second kind of die, beside the d4"),
        (Checks(notation=True, sides=[4, 8]), "d4+d20", "'d20' is another kind"),
        (Checks(), "3d6!", "more than a plain throw"),
    ],
)
def test_any_other_check_is_refused(takes, check, cause):
    with pytest.raises(WildDieError, match=cause) as refusal:
        odds(rule(lambda turn: None, takes=takes), check)
    assert refusal.value.field == "check"


def test_a_rule_of_the_first_release_keeps_names_that_now_mean_something():
    mine = rule(
        lambda turn: turn.add_dice(turn.dice), takes="a while", points={6: 2}, name="savage_worlds"
    )
    assert Table(mine).roll("3D", faces=[1, 2, 3]).total == 6
    table = Table("d6_plain")
    table.add_character("Artoo", {"1D20": "2D", "D06": "1D20", "R2-D2": "D06+1D"})
    assert table.roll("R2-D2 + d06", character="Artoo").code == "5D"


@pytest.mark.parametrize(
    ("die", "theirs"),
    [
        (Die(6, explodes=5), icepool.d6.explode([5, 6], depth=9)),
        (
            Die(10, success_on=8, explodes=9),
            icepool.d10.map(
                lambda face: 1 + icepool.Again if face > 8 else int(face > 7), again_depth=45
            ),
        ),
    ],
)
@pytest.mark.parametrize("keep", [{}, {"highest": 2}, {"lowest": 2}])
def test_several_faces_may_explode(die, theirs, keep):
    pool = theirs.pool(3)
    kept = getattr(pool, *keep)(2) if keep else pool
    variant = rule(lambda turn: turn.add_pool(Pool([die] * 3, **keep)))
    ours, summed = odds(variant, "1D"), kept.sum()
    compared = range(min(40, max(ours.totals)))
    assert [ours.totals.get(total, 0) for total in compared] == [*map(summed.probability, compared)]
    assert_trials_follow(variant, ours)


def test_a_first_1_may_differ_on_a_die_that_explodes_on_several_faces():
    die = Die(6, explodes=5, first_one=-3)
    later = icepool.d6.explode([5, 6], depth=9)
    theirs = 2 @ icepool.d6.map(lambda face: face + later if face > 4 else face - 4 * (face == 1))
    variant = rule(lambda turn: turn.add_dice(2, die))
    ours = odds(variant, "1D").totals
    assert [ours.get(total, 0) for total in range(-6, 40)] == [
        *map(theirs.probability, range(-6, 40))
    ]
    assert Table(variant).roll("1D", faces=[5, 1], wild=[6, 1]).total == 9


def test_a_unit_may_cost_several_points():
    effort = Declaration("effort", "Effort", 0, low=0, cost="might", per_unit=2)
    variant = rule(lambda turn, effort: None, declarations=(effort,), points=("might",))
    assert Table(variant).roll("1D", effort=3).might == -6


def test_a_rule_is_told_what_it_cannot_see_and_what_it_must_take():
    with pytest.raises(AttributeError, match="at_least"):
        Table(rule(lambda turn: turn.total)).roll("1D")
    attributes = {"name": "rule", "declarations": (Declaration("push", "Push"),)}
    with pytest.raises(WildDieError, match=r"def play\(self, turn, push\)"):
        Table(type("Rule", (Variant,), {**attributes, "play": lambda self, turn: None})())


def test_a_policy_function_is_never_shown_half_a_roll():
    def play(turn):
        turn.add_dice(1)
        turn.start_over()
        turn.add_dice(1)
        turn.add(bool(turn.spend("luck_points", "nudge")) * 1)
        turn.keep_better()

    assert odds(rule(play), "1D", 4, policy=["nudge"]).p_success == 1 - Fraction(3, 6) * Fraction(
        2, 6
    )
    with pytest.raises(WildDieError, match="two totals"):
        odds(rule(play), "1D", 4, policy=lambda roll: None if roll.success else "nudge")


def test_a_trial_that_is_played_alone_follows_a_policy_function():
    def play(turn):
        turn.add(sum(turn.throw(D6) for _ in range(8)))
        if turn.spend("luck_points", "rescue"):
            turn.add(100)

    def rescue(roll):
        return None if roll.success else "rescue"

    trials = simulate(rule(play), "1D", 28, n=300, seed=1, policy=rescue)
    assert trials["success"].all()
    assert ((trials["total"] > 100) == (trials["luck_points"] == -1)).all()
    assert trials["total"].max() < 128


def test_a_rules_own_mark_outlasts_a_new_try():
    def play(turn):
        wild = turn.throw(Die(20, "wild"))
        turn.add_dice(1)
        turn.start_over()
        turn.add_dice(1)
        turn.mark("kept", "wild", wild)

    assert marks(Table(rule(play)).roll("1D", faces=[1, 4], wild=20)) == "1d 4 20k"
