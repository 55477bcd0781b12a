"""Odds under a rare condition, a policy or a rule's own verdict say what they are."""

import pickle
from dataclasses import dataclass
from fractions import Fraction

import icepool
import pytest

from wilddie_widget import Table, compare, odds, simulate, variants
from wilddie_widget.chance import TooMuchWork, odds_of
from wilddie_widget.rules import Die, Result, Variant
from wilddie_widget.rules.call import make_call


def rescue(roll):
    return None if roll.success else "character_point"


@dataclass(frozen=True)
class Jackpot(Variant):
    name = "jackpot"

    def play(self, turn):
        turn.add_dice(turn.dice, Die(explodes=True))
        return Result(turn.succeeds(), event="jackpot" if turn.at_least(300) else "")


@dataclass(frozen=True)
class Sevens(Variant):
    name = "sevens"

    def play(self, turn):
        turn.add_dice(turn.dice)
        return Result(turn.succeeds() if turn.judged else turn.at_least(7))


@dataclass(frozen=True)
class Oracle(Variant):
    name = "oracle"

    def play(self, turn):
        turn.add_dice(turn.dice)
        return Result(None, "yes" if turn.succeeds() else "no")


@pytest.mark.parametrize(
    ("variant", "difficulty", "condition", "least"),
    [
        ("d6_classic", 60, {"success": True}, 60),
        ("d6_classic", 96, {"success": True}, 96),
        ("d6_classic", 1998, {"outcome": "success"}, 1998),
        (Jackpot(), None, {"event": "jackpot"}, 300),
    ],
)
def test_a_rare_condition_lists_its_own_totals(variant, difficulty, condition, least):
    # It takes so many sixes in a row, and what follows is a fresh exploding die.
    found = odds(variant, "1D", difficulty).given(**condition)
    fresh = icepool.d6.explode(depth=30)
    assert found.totals == {total: fresh.probability(total - least) for total in found.totals}
    assert 1 - sum(found.totals.values()) == found.tail < Fraction(1, 10**12)
    assert (found.mean, found.variance) == pytest.approx((least + 4.2, 10.64), abs=1e-9)
    assert f"{least + 1}: 16.7%" in found._repr_html_()


def test_so_does_one_on_several_exploding_dice():
    found = odds(Jackpot(), "3D").given(event="jackpot")
    pool = 3 @ icepool.d6.explode(depth=51)
    assert found.tail < Fraction(1, 10**12)
    assert found.totals[301] == pytest.approx(pool.probability(301) / pool.probability(">=", 300))


def test_a_tail_that_the_budget_leaves_large_is_shown_as_such():
    found = odds_of(make_call(Jackpot(), "1D"), budget=1000)
    assert found.events == {"jackpot": Fraction(1, 6**50)}
    assert "only rough" not in found._repr_html_()
    assert "only rough" in found.given(event="jackpot")._repr_html_()


def test_a_rule_that_judges_itself_has_the_same_chance_everywhere():
    found = compare(Sevens(), ["1D", "2D"], [None, 12])
    assert [row["p_success"] for row in found] == [0, 0, 21 / 36, 1 / 36]
    assert found.notes == ()
    with Table(Sevens()) as table:
        table.roll("2D")
        table.roll("2D", 12)
        assert [row["p_success"] for row in table.history.with_odds()] == [21 / 36, 1 / 36]


def test_such_a_comparison_draws_itself():
    assert "58.3%" in (html := compare(Sevens(), ["1D", "2D"])._repr_html_())
    assert "goal" not in html
    assert "0.5833" in compare(Sevens(), "2D", [None, 3, 4])._repr_html_()


def test_a_rule_that_never_judges_has_no_chance_anywhere():
    with Table(Oracle()) as table:
        table.roll("2D", 7)
        rows = [*table.history.with_odds(), *compare(Oracle(), "2D", 7)]
    assert [row["p_success"] for row in rows] == [None, None]


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (["add", "character_point"], "with the policy [add, character_point]"),
        (rescue, "with the policy rescue"),
        (lambda _: "add", "with a policy function"),
    ],
)
@pytest.mark.parametrize(
    "ask",
    [
        lambda policy: odds("d6_classic", "2D", 9, policy=policy),
        lambda policy: pickle.loads(pickle.dumps(odds("d6_classic", "2D", 9, policy=policy))),
        lambda policy: odds("d6_classic", "2D", 9, policy=policy).given(success=True),
        lambda policy: Table("d6_classic").odds("2D", 9, policy=policy),
        lambda policy: simulate("d6_classic", "2D", 9, n=9, policy=policy),
        lambda policy: compare("d6_classic", "2D", 9, policy=policy),
        lambda policy: compare("d6_classic", "2D", [8, 9, 10], policy=policy)[1:],
    ],
)
def test_a_result_names_its_policy(ask, policy, words):
    assert words in ask(policy)._repr_html_()
    assert "policy" not in ask([])._repr_html_()


def test_a_result_names_its_declarations_and_a_deck_that_is_not_full():
    assert "double=True" in compare("d20_wild", ["1D", "2D"], 9, double=True)._repr_html_()
    with Table(variants.CardChart()) as table:
        assert "cards" not in repr(table.odds("2D"))
        table.roll("1D", wild=1, card="AS")
        assert "with 39 of 40 cards" in repr(table.odds("2D"))


def test_a_comparison_has_a_budget_for_each_check_and_none_overall(monkeypatch):
    monkeypatch.setattr("wilddie_widget.chance.exact.FULL_BUDGET", 2_000)
    found = compare("d6_plain", [f"1D+{pips}" for pips in range(200)], 20)
    assert [row["p_success"] for row in found] == [
        float((icepool.d6 + pips).probability(">=", 20)) for pips in range(200)
    ]
    with pytest.raises(TooMuchWork, match="simulate"):
        compare("d6_classic", ["1D", "200D"], 700)
