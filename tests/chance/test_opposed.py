"""Odds against another roll, beside icepool's."""

import pytest
from icepool import d6
from icepool_rules import EXPLODING, classic, d20_wild

from wilddie_widget import Table, WildDieError, compare, odds, simulate

CHART = {
    "stunned": (0, 3),
    "wounded": (4, 8),
    "incapacitated": (9, 12),
    "mortally_wounded": (13, 15),
    "killed": (16, 10_000),
}


def opposed(variant, own, theirs, **keywords):
    return odds(variant, own, odds(variant, theirs), **keywords)


def test_five_dice_beat_four():
    ours = opposed("d20_wild", "5D", "4D")
    assert ours.p_success == (d20_wild(5) >= d20_wild(4)).probability(True)
    assert (ours.tail, ours.totals) == (0, odds("d20_wild", "5D").totals)
    assert repr(ours).endswith(": 73.9% to succeed>")


@pytest.mark.parametrize(("variant", "rule"), [("d20_wild", d20_wild), ("d6_classic", classic)])
def test_the_chance_of_each_wound(variant, rule):
    ours, margin = opposed(variant, "5D", "3D", damage=True), rule(5) - rule(3)
    assert ours.tail < 1e-12
    for wound, (low, high) in CHART.items():
        theirs = margin.probability(">=", low) - margin.probability(">", high)
        assert abs(ours.effects[wound] - theirs) <= ours.tail


@pytest.mark.parametrize("dice", [1, 4, 30])
def test_against_dice_that_explode_the_tail_bounds_the_error(dice):
    ours = odds("d6_plain", f"{dice}D", odds("dice", "d6!"))
    assert 0 < ours.tail < 1e-12
    assert abs(ours.p_success - (dice @ d6 >= EXPLODING).probability(True)) <= ours.tail
    assert sum(ours.totals.values()) + ours.tail == sum(ours.outcomes.values()) == 1
    assert "≈" in repr(ours)
    assert "≈" in repr(ours.given(success=True))


def test_a_policy_sees_the_other_sides_total():
    def rescue(roll):
        return None if roll.success else "character_point"

    def after(own, theirs):
        return own if own >= theirs else own + EXPLODING

    ours = odds("d20_wild", "2D", odds("d6_plain", "2D"), policy=rescue)
    theirs = (2 @ d6).map(lambda other: d20_wild(2).map(after, other).map(after, other) >= other)
    assert ours.p_success == theirs.probability(True)


def test_the_table_compare_and_simulate_agree(seat):
    table, dodge = seat(), odds("d6_classic", "3D")
    table.wound("Mira", "wounded")
    chance = float((d20_wild(2) >= classic(3)).probability(True))
    assert table.odds("Dodge", dodge, character="Mira").p_success == pytest.approx(chance)
    rows = compare("d20_wild", ["2D", "3D"], [dodge, 7])
    assert [(row["difficulty"], row["against"]) for row in rows[:2]] == [
        (None, "3D in Classic Wild Die"),
        (7, ""),
    ]
    assert rows[0]["p_success"] == pytest.approx(chance)
    assert "≈" in rows._repr_html_()
    trials = simulate("d20_wild", "2D", dodge, n=300_000, seed=1)
    assert trials["success"].mean() == pytest.approx(chance, abs=0.004)
    assert trials["total"][:1000].mean() == pytest.approx(7, abs=0.5)


def test_what_cannot_be_opposed_is_refused():
    dodge = odds("d20_wild", "4D")
    for call in (odds, compare):
        with pytest.raises(WildDieError, match="has no difficulty"):
            call("fading_suns_2d20", 12, dodge)
    with pytest.raises(WildDieError, match="difficulty must be"):
        Table().roll("4D", dodge)
    with pytest.raises(WildDieError, match="too long"):
        opposed("dice", "100d100", "100d100")
