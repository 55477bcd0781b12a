"""One roll under another rule, and the decks that rules keep apart."""

from dataclasses import dataclass
from fractions import Fraction

import pytest
from tables import Gambit, Omens, held, now, on_posix, refused, snapshot

from wilddie_widget import Table
from wilddie_widget.rules import Deck
from wilddie_widget.storage.file_connection import FileConnection
from wilddie_widget.variants import HeroPoints


def omens_again(**attributes):
    """Return the class as another run of its cell defines it."""
    return dataclass(frozen=True)(type("Omens", (Omens,), attributes))


def test_it_is_one_step_and_the_tables_rule_stays(seat):
    table = seat()
    before = snapshot(table)[0]
    roll = table.roll("1D", 10, character="Mira", wild=6, variant=Omens(bonus=1))
    assert (roll.variant, roll.variant_options, roll.total) == ("omens", '{"bonus": 1}', 7)
    assert (table.variant.name, held(table, "Mira")) == ("d20_wild", {"omens": 1})
    table.undo()
    assert snapshot(table)[0] == before


def test_its_choices_and_a_new_difficulty_go_by_its_own_rule(seat):
    table = seat()
    roll = table.roll("1D", 12, character="Mira", wild=6, variant=Omens(bonus=1))
    assert (table.choose("heed").total, held(table, "Mira")) == (10, {})
    assert table.amend(roll, difficulty=10).success
    # 1D + 1 never makes 10.
    assert table.history.with_odds()[0]["p_success"] == 0
    table.void(roll)
    assert (table.history, held(table, "Mira")) == ([], {})


def test_many_a_group_and_odds_take_it_too(seat):
    table = seat()
    assert table.odds("2D", 7, variant="d6_plain").p_success == Fraction(21, 36)
    assert table.odds("1D", 6, character="Mira", variant=Omens()).p_success == Fraction(1, 6)
    assert (table.history.further_points, now(table).undo) == ((), "adding Oswin")
    assert {row["variant"] for row in table.roll_many(3, 12, variant="fading_suns_1d20")} == {
        "fading_suns_1d20"
    }
    assert table.roll_group("Dexterity", variant=Omens()).further_points == ("omens", "stress")
    assert table.roll("1D", variant="omens").variant == "omens"


def test_the_name_of_the_rule_in_play_keeps_its_options():
    table = Table(HeroPoints(must_beat=True))
    assert not table.roll("1D", 3, wild=3, variant="hero_points").success
    assert table.roll("1D", 3, wild=3, variant=HeroPoints()).success


def test_it_reopens_without_the_class_and_takes_choices_once_that_is_given(seat, path):
    with seat(path=path) as table:
        roll = table.roll("1D", character="Mira", wild=6, variant=Omens())
    table = Table(path=path)
    assert (table.history, held(table, "Mira")) == ([roll.to_dict()], {"omens": 1})
    with refused(table, "'omens', whose class was not given.*variant="):
        table.choose("heed")
    table.roll("1D", variant=Omens())
    assert table.choose("heed", roll=roll).total == 9


@pytest.mark.parametrize(
    "call",
    [
        lambda table: table.roll("Nothing", variant=Omens()),
        lambda table: table.roll("1D", character="Mira", strain=1, variant=Omens()),
        lambda table: table.roll("1D", wild=1, card="5C", variant=Omens()),
        lambda table: table.roll("1D", label=object(), variant=Omens()),
        lambda table: table.roll_group("Blaster", variant=Omens()),
        lambda table: table.roll_many(2, "1D", variant="omens"),
    ],
)
def test_a_refused_roll_teaches_the_table_nothing(call, seat):
    table = seat()
    with refused(table, "."):
        call(table)
    assert "omens" not in now(table).rulebook.known


@on_posix
def test_nor_does_one_that_cannot_be_saved(seat, path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    table = seat(path=path)
    with monkeypatch.context() as patch:
        patch.setattr(FileConnection, "commit", interrupt)
        with pytest.raises(KeyboardInterrupt):
            table.roll("1D", variant=Omens())
    assert ("omens" in now(table).rulebook.known, table.history.further_points) == (False, ())


def test_it_cannot_replace_the_rule_in_play(seat):
    table = seat(Omens())
    with refused(table, "another definition of Omens"):
        table.roll("1D", variant=omens_again()())
    assert type(table.variant) is Omens


def test_it_cannot_pass_for_another_rule_but_may_be_a_later_draft(seat):
    @dataclass(frozen=True)
    class Portents(Omens):
        pass

    table = seat()
    table.roll("1D", variant=Omens())
    with refused(table, "Portents and Omens are both named 'omens'"):
        table.roll("1D", variant=Portents())
    assert table.roll("1D", variant=omens_again()()).id == 2


def test_each_deck_is_kept_apart(seat, path):
    table = seat("card_chart", path)
    table.roll("1D", wild=1, card="KH")
    table.roll("1D", wild=1, card="KH", variant=Omens())
    table.roll("1D", wild=1, card="AS", variant=Omens())
    assert (table.deck.discards, len(table.deck.cards)) == (("KH",), 39)
    assert table.roll("1D", wild=1, variant=Omens()).card in {"2H", "3H"}
    table.undo()
    table.variant = Omens()
    assert Table(Omens(), path=path).deck.cards == table.deck.cards == ("2H", "3H")

    table.new_session()
    assert table.deck.discards == ()
    table.variant = "d20_wild"
    assert len(table.deck.cards) == 40
    table.undo(), table.undo()
    assert table.deck.discards == ("AS", "KH")


def test_the_same_cards_are_the_same_deck(seat):
    table = seat(Omens())
    twin = omens_again(name="twin", deck=Deck("AS KH 3H 2H"))
    table.roll("1D", wild=1, card="3H", variant=twin())
    assert table.deck.discards == ("3H",)


def test_a_choice_draws_from_the_deck_of_its_rolls_rule(seat):
    table = seat(Omens(), luck_points=1)
    table.roll("1D", character="Mira", variant=Gambit())
    card = table.choose("draw").card
    table.choose("burn")
    assert (table.deck.discards, table.deck.removed) == ((), ())
    table.variant = "card_chart"
    assert table.deck.removed == (card,)
