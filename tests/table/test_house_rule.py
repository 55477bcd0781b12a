from dataclasses import dataclass

import pytest
from tables import Gambit, refused

from wilddie_widget import Table, WildDieWarning, read_log
from wilddie_widget.rules import Variant
from wilddie_widget.table.lens import Lens


@pytest.fixture
def roll(seat, path):
    with seat(Gambit(bonus=2), path, luck_points=1) as table:
        return table.roll("2D", 9, character="Mira", faces=[8, 1])


def test_a_campaign_reopens_with_an_instance(roll, path):
    table = Table(Gambit(bonus=2), path=path)
    assert (roll.total, Lens(table).roll(1)) == (11, roll)
    assert table.choose("draw").choices == ("keep", "burn")
    # Two d8s make 7 or more in all but 15 of 64 ways.
    assert table.history.with_odds()[0]["p_success"] == 49 / 64


def test_the_campaigns_options_win(roll, path):
    with pytest.warns(WildDieWarning, match="bonus"):
        assert Table(Gambit(), path=path).variant == Gambit(bonus=2)


def test_without_the_class_the_history_opens_and_rolling_is_refused(roll, path):
    table = Table(path=path)
    lens = Lens(table)
    assert table.history == read_log(path) == [roll.to_dict()]
    shown = lens.roll(1)
    assert (shown.thrown, shown.working, shown.choices) == (roll.thrown, roll.working, ())
    assert table.variant.name == lens.missing_variant == "gambit"
    for call in (
        lambda: table.roll("2D"),
        lambda: table.roll_group("2D"),
        lambda: table.odds("2D"),
        lambda: table.choose("draw"),
        lambda: table.amend(1, difficulty=3),
        lambda: setattr(table, "variant", table.variant),
    ):
        with refused(table, "'gambit', whose class was not given"):
            call()
    assert table.amend(1, note="Still here").note == "Still here"

    revision = lens.revision
    table.variant = Gambit(bonus=2)
    assert (lens.undo_label, lens.roll(1).choices) == ("amending roll 1", ("draw",))
    assert lens.revision > revision


def test_a_class_that_lost_an_option_is_reported(roll, path):
    @dataclass(frozen=True)
    class Rewritten(Variant):
        name = "gambit"
        play = Gambit.play

    with pytest.warns(WildDieWarning):
        table = Table(Rewritten(), path=path)
    with refused(table, "no longer takes"):
        table.roll("1D")


def test_a_choice_can_draw_a_card_and_move_it(seat):
    table = seat(Gambit(), luck_points=1)
    table.roll("1D", character="Mira")
    card = table.choose("draw").card
    assert (table.deck.discards, table.deck.removed) == ((card,), ())
    assert table.choose("burn").card == card
    assert (table.deck.discards, table.deck.removed) == ((), (card,))


def test_a_fault_in_a_rule_is_raised_as_it_is_and_changes_nothing(seat):
    @dataclass(frozen=True)
    class Faulty(Gambit):
        name = "faulty"

        def play(self, turn):
            return super().play(turn) if turn.dice == 3 else 1 / 0

    table = seat(Faulty())
    with refused(table, "division", ZeroDivisionError):
        table.roll_group("Dexterity")
