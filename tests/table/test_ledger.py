"""A roll's cost and its gain are separate rows, also when they cancel."""

from dataclasses import dataclass

import pytest
from tables import assert_ledger_sums_to_the_sheets

from wilddie_widget import Table
from wilddie_widget.rules import Result, Variant


@dataclass(frozen=True)
class Tithe(Variant):
    """A success earns a Luck Point, and one may be spent for 10 more."""

    name = "tithe"

    def play(self, turn):
        turn.add_dice(turn.dice)
        if turn.spend("luck_points", "push"):
            turn.add(10)
        turn.gain("luck_points", int(bool(turn.succeeds())))
        return Result(turn.succeeds())


@dataclass(frozen=True)
class Toll(Variant):
    """Every roll costs a Luck Point, and a success earns two first."""

    name = "toll"

    def play(self, turn):
        turn.add_dice(turn.dice)
        turn.gain("luck_points", 2 * bool(turn.succeeds()))
        turn.gain("luck_points", -1)
        return Result(turn.succeeds())


@pytest.fixture
def table(seat):
    """Mira pays her one Hero Point to double, and her Advantage on a pass earns one."""
    table = seat("hero_points", hero_points=1)
    table.roll("1D", 5, character="Mira", double=True, faces=[3], wild=6)
    return table


def rows(table):
    """Return the change and the balance of each row of roll 1."""
    assert_ledger_sums_to_the_sheets(table)
    return [(row["change"], row["balance"]) for row in table.ledger if row["roll_id"] == 1]


def test_a_roll_that_spends_a_point_and_earns_one_has_both_rows(table):
    assert rows(table) == [(-1, 0), (1, 1)]
    assert table.history[0]["hero_points"] == 0
    table.undo()
    assert rows(table) == []
    table.redo()
    assert rows(table) == [(-1, 0), (1, 1)]


def test_a_choice_and_a_new_difficulty_book_only_what_they_change(table):
    table.choose("ordinary")
    table.amend(1, difficulty=None)
    assert rows(table) == [(-1, 0), (1, 1), (1, 2), (-2, 0)]
    table.void(1)
    assert rows(table)[4:] == [(1, 1)]


def test_voiding_refunds_the_cost_and_takes_back_the_gain(table):
    table.void(1)
    assert rows(table)[2:] == [(1, 2), (-1, 1)]
    table.undo()
    assert rows(table) == [(-1, 0), (1, 1)]


def test_voiding_takes_no_more_than_the_refund_once_the_gain_is_gone(table):
    table.choose("ordinary")
    table.award("Mira", hero_points=-2)
    table.void(1)
    assert rows(table)[3:] == [(1, 1), (-1, 0)]


def test_a_choice_that_spends_and_earns_has_both_rows(seat):
    table = seat(Tithe(), luck_points=1)
    table.roll("1D", 10, character="Mira", faces=[2])
    table.choose("push")
    assert rows(table) == [(-1, 0), (1, 1)]


def test_a_roll_may_pay_from_what_it_earns(seat):
    table = seat(Toll())
    table.roll("1D", 1, character="Mira")
    assert rows(table) == [(2, 2), (-1, 1)]


def test_a_cost_that_could_not_be_paid_is_not_refunded(seat):
    table = seat(Toll())
    table.roll("1D", 7, character="Mira")
    table.void(1)
    assert rows(table) == []


def test_without_its_rule_a_roll_is_voided_by_its_net(seat, path):
    seat(Toll(), path).roll("1D", 1, character="Mira")
    table = Table(path=path)
    table.void(1)
    assert rows(table) == [(2, 2), (-1, 1), (-1, 0)]
