"""The example rules that ask about pools, beside the same rules written for icepool."""

import icepool
import pytest
from checkout import example_rule
from icepool import d6, d12

from wilddie_widget import Table, WildDieError, odds, simulate
from wilddie_widget.chance import odds_of
from wilddie_widget.chance.budget import FULL_BUDGET
from wilddie_widget.rules.call import make_call
from wilddie_widget.widget.odds.allowance import ROLL_TAB_BUDGET

BLADES = example_rule("blades.py", "Blades")()
YEAR_ZERO = example_rule("year_zero.py", "YearZero")()
DAGGERHEART = example_rule("daggerheart.py", "Daggerheart")()


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die}


def joint(ours, *columns):
    found = {}
    for row in ours.rows:
        key = tuple(row[column] for column in columns)
        found[key] = found.get(key, 0) + row["p"]
    return pytest.approx(found, rel=1e-12)


@pytest.mark.parametrize("dice", range(11))
def test_blades(dice):
    def read(faces):
        if faces.count(6) > 1:
            return "critical"
        return {6: "success", 5: "partial_success", 4: "partial_success"}.get(max(faces), "failure")

    kept = d6.pool(dice) if dice else d6.pool(2).lowest(1)
    ours = odds_of(make_call(BLADES, f"{dice}D"), budget=ROLL_TAB_BUDGET)
    assert ours.outcomes == chances(kept.expand().map(read, star=False))


@pytest.mark.parametrize("dice", [1, 4, 12])
def test_year_zero(dice):
    def once(face):
        return icepool.Vector([int(face == 6), int(face == 1)])

    pushed = dice @ d6.map(lambda face: once(face) if face in (1, 6) else d6.map(once))
    # With only 6s and 1s there is nothing to push, and so no Stress.
    settled = dice @ icepool.Die([once(1), once(6)])
    share = icepool.Die([0, 1], times=[3**dice - 1, 1]).probability(1)
    expected = {tuple(key): chance for key, chance in chances(pushed).items()}
    for (sixes, ones), chance in chances(settled).items():
        expected[sixes, ones] -= share * chance
        expected[sixes, 0] += share * chance

    call = make_call(YEAR_ZERO, f"{dice}D")
    ours = odds_of(call, policy=["push"], budget=FULL_BUDGET / 10)
    assert {key: float(p) for key, p in expected.items() if p} == joint(ours, "total", "stress")
    assert ours.p_success == pushed.marginals[0].probability(">=", 1)
    assert odds_of(call).totals == chances(dice @ d6.map(lambda face: int(face == 6)))
    for n, error in [(1_000, 0.2), (300_000, 0.012)]:
        trials = simulate(YEAR_ZERO, f"{dice}D", n=n, seed=1, policy=["push"])
        assert trials["total"].mean() == pytest.approx(ours.mean, abs=error)
        assert trials["stress"].mean() == pytest.approx(ours.expected("stress"), abs=error)


def test_a_push_throws_only_the_dice_that_show_neither_6_nor_1():
    table = Table(YEAR_ZERO)
    assert table.roll("5D", 2, faces=[6, 1, 3, 4, 1]).success is False
    row = table.choose("push", wild=[6, 1]).to_dict()
    assert (row["total"], row["success"], row["stress"], row["first_total"]) == (2, True, 3, 1)


@pytest.mark.parametrize(("modifier", "experiences"), [(0, 0), (-1, 0), (2, 2)])
def test_daggerheart(modifier, experiences):
    def read(hope, fear):
        passes = hope == fear or hope + fear + modifier + 2 * experiences >= 15
        event = "" if hope == fear else "hope" if hope > fear else "fear"
        return passes, event, int(hope >= fear) - experiences

    expected = chances(icepool.map(read, d12, d12))
    ours = odds(DAGGERHEART, f"{modifier:+}", 15, experiences=experiences)
    assert {key: float(p) for key, p in expected.items()} == joint(ours, "success", "event", "hope")


def test_each_experience_costs_a_hope():
    table = Table(DAGGERHEART)
    table.add_character("Marlowe", {"Agility": "+1"}, hope=2)
    with pytest.raises(WildDieError, match="costs 3 Hope, and this character has 2"):
        table.roll("Agility", 12, character="Marlowe", experiences=3)
    roll = table.roll("Agility", 12, character="Marlowe", experiences=2, faces=[5, 2])
    assert (roll.total, roll.event, table.characters["Marlowe"].points["hope"]) == (12, "hope", 1)
