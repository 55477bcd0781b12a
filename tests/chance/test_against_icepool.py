"""Every variant's odds beside icepool's, with the rules written a second time for the purpose."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6, d20
from icepool_rules import DEPTH, EXPLODING, classic, d20_wild

from wilddie_widget import odds, variants

POOLS = [1, 2, 3, 5, 8]


def assert_same_totals(ours, theirs):
    totals = ours.totals
    expected = {total: theirs.probability(total) for total in theirs if total <= max(totals)}
    assert totals == {total: chance for total, chance in expected.items() if chance}
    assert sum(totals.values()) + ours.tail == 1
    assert ours.tail < 1e-12
    assert ours.mean == pytest.approx(float(theirs.mean()), abs=1e-11)
    assert ours.variance == pytest.approx(float(theirs.variance()), abs=1e-9)


def assert_same_odds(variant, check, theirs, difficulties=(1, 5, 12, 20, 33, 60), **keywords):
    for difficulty in difficulties:
        ours = odds(variant, check, difficulty, **keywords)
        assert ours.p_success == theirs.probability(">=", difficulty)
    assert_same_totals(odds(variant, check, **keywords), theirs)


@pytest.mark.parametrize("dice", POOLS)
def test_sums(dice):
    assert_same_odds("d6_plain", f"{dice}D+2", dice @ d6 + 2)
    assert_same_odds("d20_wild", f"{dice}D-1", d20_wild(dice) - 1)
    assert_same_odds("d20_wild", f"{dice}D+1", d20_wild(2 * dice) + 2, double=True)
    assert_same_odds("d6_classic", f"{dice}D+1", classic(dice) + 1)
    assert_same_odds("d6_classic", f"{dice}D", classic(dice, drop=False), policy=["add"])


@pytest.mark.parametrize(("variant", "before"), [("d20_wild", d20_wild), ("d6_classic", classic)])
def test_character_points(variant, before):
    assert_same_odds(variant, "3D", before(3) + 2 @ EXPLODING, policy=["character_point"])

    def rescue(total):
        return total if total >= 18 else total + EXPLODING

    ours = odds(variant, "3D", 18, policy=lambda roll: None if roll.success else "character_point")
    once = before(3).map(rescue)
    assert_same_totals(ours, once.map(rescue))
    spent = before(3).probability("<", 18) + once.probability("<", 18)
    assert ours.expected("character_points") == pytest.approx(-float(spent))


@pytest.mark.parametrize("dice", POOLS)
def test_the_automatic_d20_and_its_events(dice):
    ours = odds(variants.D20Wild(automatic=True), f"{dice}D", 15)
    assert ours.p_success == (1 + 18 * (dice @ d6).probability(">=", 15)) / 20
    assert ours.events.get("severe_penalty", 0) == (dice @ d6).probability("<", 15) / 20


@pytest.mark.parametrize("must_beat", [False, True])
@pytest.mark.parametrize("difficulty", [3, 12, 25, 50])
@pytest.mark.parametrize("dice", POOLS)
def test_hero_points(dice, difficulty, must_beat):
    needed = difficulty + must_beat

    def ending(others, wild, more):
        total = others + wild
        if wild == 6 and total < needed:
            total += more
            return (total, "success", 0) if total >= needed else (total, "failure", 1)
        passed = {6: "exceptional_success", 1: "partial_success"}.get(wild, "success")
        failed = "worsened_failure" if wild == 1 else "failure"
        return total, passed if total >= needed else failed, int(wild in {1, 6})

    theirs = icepool.map(ending, (dice - 1) @ d6, d6, EXPLODING)
    ours = odds(variants.HeroPoints(must_beat=must_beat), f"{dice}D", difficulty)
    outcomes = theirs.marginals[1]
    assert ours.outcomes == {name: outcomes.probability(name) for name in outcomes}
    assert ours.expected("hero_points") == pytest.approx(float(theirs.marginals[2].mean()))
    assert_same_totals(ours, theirs.marginals[0])


def counting(success_on):
    """Return an ordinary die, a chain of explosions, and a standard Wild Die."""
    die = d6.map(lambda face: int(face >= success_on))
    chain = die
    for _ in range(2 * DEPTH):
        chain = icepool.Die([*(int(face >= success_on) for face in range(1, 6)), 1 + chain])
    return die, chain, d6.map(lambda face: {1: -1, 6: 1 + chain}.get(face, int(face >= success_on)))


@pytest.mark.parametrize("success_on", [3, 5])
@pytest.mark.parametrize(("dice", "wild_dice"), [(1, 1), (4, 1), (4, 2), (6, 4), (3, 3)])
def test_counted_successes(dice, wild_dice, success_on):
    die, chain, standard = counting(success_on)
    rest = (dice - wild_dice) @ die + (wild_dice - 1) @ standard
    keywords = {"difficulties": (0, 1, 3, 7, 15), "wild_dice": wild_dice}

    def floored(total):
        return total.map(lambda number: max(number, 0))

    legend = variants.D6Legend(success_on=success_on)
    assert_same_odds(legend, f"{dice}D+2", floored(rest + standard), **keywords)

    # Of the chart's 20 cells for each face, how many change the total, and by what.
    on_six = icepool.Die([0, 1, chain], times=[8, 7, 5])
    on_one = icepool.Die([0, -1, -2], times=[10, 8, 2])
    special = d6.map(lambda face: {6: 1 + on_six, 1: on_one}.get(face, int(face >= success_on)))
    chart = variants.CardChart(success_on=success_on)
    assert_same_odds(chart, f"{dice}D", floored(rest + special), **keywords)
    assert_same_odds(
        chart, f"{dice}D", floored(rest + special) + 1, policy=["use_luck"], **keywords
    )


def fading_suns(first, second, goal, accent, options):
    """The table of the rules, row by row."""
    top = 18 if options.get("nineteen_fails", True) else 19
    dice = [first, second]
    wins = [face for face in dice if face == 1 or face <= min(goal, top)]
    goals = [face for face in dice if face == min(goal, top)]
    pick = {"up": max(dice), "down": min(dice)}.get(accent, max(wins, default=0))
    rows = [
        (options.get("strict_accent") and accent == "up" and len(wins) == 1, "failure", 0),
        (dice == [20, 20], "terrible_botch", 0),
        (20 in dice and not wins, "embarrassing_botch", 0),
        (20 in dice, "tainted_success", min(dice)),
        (len(goals) == 2, "blessed_critical", first),
        (goals and len(wins) == 2, "critical", pick),
        (goals, "success", min(goal, top)),
        (pick in wins, "success", pick),
        (True, "failure", 0),
    ]
    outcome, face = next(row[1:] for row in rows if row[0])
    worth = face // 2 if accent else face // 3
    if accent and options.get("book_accents"):
        worth = (face - 1) // {"up": 2, "down": 4}[accent]
    worth = max(1, worth) + ((goal - 18) // 3 if goal >= 21 else 0)
    return face, outcome, worth * (face > 0) * (2 if "critical" in outcome else 1)


@pytest.mark.parametrize(
    "options", [{}, {"nineteen_fails": False}, {"strict_accent": True, "book_accents": True}]
)
@pytest.mark.parametrize("accent", [None, "up", "down"])
@pytest.mark.parametrize("goal", [-1, 1, 2, 10, 18, 19, 20, 21, 27])
def test_fading_suns(goal, accent, options):
    theirs = icepool.map(lambda a, b: fading_suns(a, b, goal, accent, options), d20, d20)
    ours = odds(variants.FadingSuns2d20(**options), goal, accent=accent)
    for place, found in enumerate([ours.totals, ours.outcomes, ours.victory_points]):
        marginal = theirs.marginals[place]
        assert found == {value: marginal.probability(value) for value in marginal}


@pytest.mark.parametrize(("goal", "faces"), [(0, 1), (1, 1), (9, 9), (18, 18), (25, 18)])
def test_the_flat_d20(goal, faces):
    ours = odds("fading_suns_1d20", goal)
    assert ours.p_success == Fraction(faces, 20)
    assert ours.outcomes["botch"] == Fraction(1, 20)
    assert ours.outcomes.get("critical", 0) == Fraction(goal > 0, 20)
