"""Rules written against the public interface, the good and the broken."""

import inspect
import itertools
from dataclasses import dataclass
from fractions import Fraction

import icepool
import numpy as np
import pytest

from wilddie_widget import Table, WildDieError, compare, odds, simulate, variants
from wilddie_widget.rules import D6, Declaration, Die, Result, Variant, option


@dataclass(frozen=True)
class PushYourLuck(Variant):
    sides: int = 8

    name = "push_your_luck"
    declarations = (Declaration("aim", "Take aim", 0, low=0, high=3),)

    def play(self, turn, *, aim):
        turn.add_dice(turn.dice)
        turn.add(turn.pips + aim)
        if turn.spend("fate_points", "push"):
            turn.add_dice(2, Die(self.sides, "wild", explodes=True, first_one=-4))
        return Result(turn.succeeds(), "triumph" if turn.succeeds(margin=10) else "")


def house_rule(play, name="odd_one"):
    return type("OddOne", (Variant,), {"name": name, "play": lambda _, turn: play(turn)})()


def test_a_house_rule_rolls_and_chooses():
    with Table(PushYourLuck()) as table:
        assert table.roll("2D", 5, aim=2, faces=[3, 4]).choices == ("push",)
        roll = table.choose("push", wild=[8, 5, 1])
    assert (roll.total, roll.outcome, roll.fate_points) == (3 + 4 + 2 + 8 + 5 - 4, "triumph", -1)


def test_a_house_rule_has_exact_odds_and_a_simulation():
    die = icepool.d8.explode(depth=20).map({1: -4})
    total = 2 @ icepool.d6 + 1 + 2 @ die
    found = odds(PushYourLuck(), "2D", 25, aim=1, policy=["push"])
    assert found.p_success == total.probability(">=", 25)
    assert found.outcomes["triumph"] == total.probability(">=", 35)
    trials = simulate(PushYourLuck(), "2D", 25, aim=1, policy=["push"], n=100_000, seed=1)
    assert trials["total"].mean() == pytest.approx(float(total.mean()), abs=0.1)


def test_dropping_the_lowest():
    def best_of(turn):
        turn.add(-turn.add_dice_and_find_lowest(turn.dice + 1), "dropped")
        return Result(turn.succeeds())

    rule, theirs = house_rule(best_of), icepool.d6.highest(9, 8)
    assert odds(rule, "8D").totals == {total: theirs.probability(total) for total in theirs}
    trials = simulate(rule, "8D", n=100_000, seed=1)
    assert trials["total"].mean() == pytest.approx(float(theirs.mean()), abs=0.05)
    with Table(rule) as table:
        assert table.roll("2D", faces=[5, 2, 4]).total == 9


def test_a_rule_may_loop_on_the_total():
    def until_four(turn):
        throws = 0
        while not turn.at_least(4):
            turn.add_dice(1)
            throws += 1
        return Result(throws == 1)

    assert odds(house_rule(until_four), "1D").p_success == Fraction(1, 2)


def test_a_rule_with_too_many_paths_can_still_be_simulated():
    def all_different(turn):
        return Result(len({turn.throw(D6) for _ in range(turn.dice)}) == 6)

    with pytest.raises(WildDieError, match="simulate"):
        odds(house_rule(all_different), "12D")
    assert 0.3 < simulate(house_rule(all_different), "12D", n=300, seed=1)["success"].mean() < 0.6


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (lambda turn: None, "must return a Result"),
        (lambda turn: Result("yes"), "True, False or None"),
        (lambda turn: Result(True, event=3), "event"),
        (lambda turn: turn.add(1.5), "whole number"),
        (lambda turn: turn.add_dice(10**9), "whole number"),
        (lambda turn: turn.gain("karma"), "no points called 'karma'"),
        (lambda turn: turn.gain("luck_points", 0.5), "whole number"),
        (lambda turn: Result(True, card_goes="discard"), "must be one of"),
        (lambda turn: Result(True, skill_pips=10**30), "skill_pips"),
        (lambda turn: turn.throw(6), "throws a Die"),
        (lambda turn: turn.choose("GM"), "at least one choice"),
        (lambda turn: turn.choose("GM", "let it go"), "letters, digits"),
        (lambda turn: turn.draw_card() + turn.draw_card(), "one card a roll"),
        (lambda turn: turn.throw(Die(1000)), "from 2 to 100"),
    ],
)
def test_a_broken_rule_is_told_what_is_wrong(play, cause):
    with pytest.raises(WildDieError, match=cause):
        odds(house_rule(play), "1D")
    with Table(house_rule(play)) as table, pytest.raises(WildDieError, match=cause):
        table.roll("1D")


def test_a_rule_may_not_pass_for_a_built_in_one():
    class Tweaked(variants.D20Wild):
        pass

    with pytest.raises(WildDieError, match="a name of its own"):
        Table(Tweaked())


def test_numpy_numbers_are_stored_as_plain_ones(tmp_path):
    def generous(turn):
        turn.gain("hero_points", np.int64(2))
        return Result(None)

    with Table(house_rule(generous), path=tmp_path / "c.wilddie") as table:
        table.add_character("Ana")
        table.roll("1D", character="Ana")
    with Table(path=tmp_path / "c.wilddie") as table:
        assert table.characters["Ana"].points["hero_points"] == 2


def test_slips_in_writing_the_class_are_named():
    class Undecorated(PushYourLuck):
        bonus: int = option(1, "Bonus")

    @dataclass(frozen=True)
    class Annotated(PushYourLuck):
        name: str = "annotated"

    with pytest.raises(WildDieError, match="Put @dataclass"):
        Table(Undecorated())
    with pytest.raises(WildDieError, match="makes it an option"):
        Table(Annotated())


@pytest.mark.parametrize(
    "call", [Table.roll, Table.roll_many, Table.roll_group, Table.odds, odds, compare, simulate]
)
def test_no_declaration_can_take_the_name_of_an_argument(call):
    for name in inspect.signature(call).parameters.keys() - {"declarations"}:
        with pytest.raises(WildDieError, match="cannot be named"):
            Declaration(name, "A label")


def test_a_rule_or_policy_with_a_mind_of_its_own_has_no_exact_odds():
    numbers = itertools.count(1)

    def fickle(turn):
        turn.add(next(numbers))
        return Result(turn.succeeds())

    with pytest.raises(WildDieError, match="played again"):
        odds(house_rule(fickle), "1D", 1)
    with pytest.raises(WildDieError, match="two answers"):
        odds("d20_wild", "1D", policy=lambda _: "character_point" if next(numbers) % 2 else None)
