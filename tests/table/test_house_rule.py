from dataclasses import dataclass

import pytest
from tables import Gambit, now, refused, standing

from wilddie_widget import Table, WildDieWarning, WildDieWidget, read_log
from wilddie_widget.rules import Die, Result, Variant


@pytest.fixture
def roll(seat, path):
    with seat(Gambit(bonus=2), path, luck_points=1) as table:
        return table.roll("2D", 9, character="Mira", faces=[8, 1])


def test_a_campaign_reopens_with_an_instance(roll, path):
    table = Table(Gambit(bonus=2), path=path)
    assert (roll.total, standing(table, 1).roll) == (11, roll)
    assert table.choose("draw").choices == ("keep", "burn")
    # Two d8s make 7 or more in all but 15 of 64 ways.
    assert table.history.with_odds()[0]["p_success"] == 49 / 64


def test_the_campaigns_options_win(roll, path):
    with pytest.warns(WildDieWarning, match="bonus"):
        assert Table(Gambit(), path=path).variant == Gambit(bonus=2)


def test_without_the_class_the_history_opens_and_rolling_is_refused(roll, path):
    table = Table(path=path)
    assert table.history == read_log(path) == [roll.to_dict()]
    shown = standing(table, 1).roll
    assert (shown.thrown, shown.working, shown.choices) == (roll.thrown, roll.working, ())
    assert table.variant.name == "gambit"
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

    revision = now(table).revision
    table.variant = Gambit(bonus=2)
    assert (now(table).undo, standing(table, 1).roll.choices) == ("amending roll 1", ("draw",))
    assert now(table).revision > revision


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


def draft_rule(sides=6, more=0, bonus=0, outcome=""):
    """Return a rule as one run of its cell defines it."""

    @dataclass(frozen=True)
    class Draft(Variant):
        name = "draft"

        def play(self, turn):
            turn.add_dice(turn.dice + more, Die(sides))
            turn.add(bonus)
            if turn.choose("GM", "stand", "push") == "push":
                turn.add_dice(1)
            return Result(turn.succeeds(), outcome)

    return Draft()


@pytest.mark.parametrize("faces", [None, [1, 2, 3]])
@pytest.mark.parametrize("change", [{"sides": 8}, {"more": 1}, {"bonus": 1}, {"outcome": "odd"}])
def test_a_changed_rule_cannot_rewrite_a_roll(change, faces):
    table = Table(draft_rule(), seed=3)
    roll = table.roll("3D", 10, faces=faces)
    table.variant = draft_rule(**change)
    assert (standing(table, 1).roll.choices, standing(table, 1).can_amend) == ((), False)
    for call in (lambda: table.choose("stand"), lambda: table.amend(roll, difficulty=5)):
        with refused(table, "'draft' has changed since roll 1"):
            call()
    table.variant = draft_rule()
    assert table.choose("stand").total == roll.total


def test_a_roll_is_found_after_a_choice_has_thrown_more_dice():
    table = Table(draft_rule())
    roll = table.roll("3D")
    table.choose("push")
    assert len(table.amend(roll, note="Pushed").faces) == 4


def test_read_log_takes_the_rule_of_a_campaign(roll, path):
    assert read_log(path, variant=Gambit()).with_odds()[0]["p_success"] == 49 / 64


def test_the_name_of_the_variant_in_play_keeps_its_options(roll, path):
    table = Table(Gambit(bonus=2), path=path)
    table.variant = "gambit"
    assert (table.variant, now(table).undo) == (Gambit(bonus=2), "roll 1 by Mira")
    table.variant = Gambit()
    assert table.variant.bonus == 0


@pytest.mark.parametrize("opener", [Table, WildDieWidget])
def test_the_warning_of_a_kept_variant_is_at_the_callers_line(roll, path, opener):
    with pytest.warns(WildDieWarning, match="keeps its own variant") as caught:
        opener("d6_plain", path=path).close()
    assert caught[0].filename == __file__


def test_a_roll_can_be_voided_once_its_rule_raises(tmp_path, monkeypatch):
    with Table("hero_points", path=tmp_path / "game.wilddie") as table:
        table.add_character("Ana")
        table.roll("1D", 5, character="Ana", wild=6)
    monkeypatch.setattr(type(Table("hero_points").variant), "play", lambda *_, **__: {}["gone"])
    with Table(path=tmp_path / "game.wilddie") as table:
        table.void(1)
        assert (table.history, table.characters["Ana"].points["hero_points"]) == ([], 0)
