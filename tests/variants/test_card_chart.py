"""All 80 pairs of card and face, against the chart written out effect by effect."""

from dataclasses import replace
from fractions import Fraction

import pytest

from wilddie_widget import Table, odds, variants

RED, BLACK = "HD", "SC"
CELLS = {
    "fate_point": [(6, RED, "A"), (6, BLACK, "A"), (1, RED, "A")],
    "skill_pip": [(6, RED, "K Q"), (6, BLACK, "K")],
    "luck_point": [(6, RED, "J 10"), (6, BLACK, "Q")],
    "add_success": [(6, RED, "9 8 7 6"), (6, BLACK, "J 10 9")],
    "extra_wild_die": [(6, RED, "5"), (6, BLACK, "8 7 6 5")],
    "no_effect": [(1, RED, "K Q J 10 9"), (1, BLACK, "A K Q J")],
    "lose_success": [(1, RED, "8 7 6 5"), (1, BLACK, "10 9 8 7")],
    "lose_two_successes": [(1, BLACK, "6 5")],
}
PAIRS = {
    (face, rank + suit): effect
    for effect, cells in CELLS.items()
    for face, suits, ranks in cells
    for rank in ranks.split()
    for suit in suits
}
SUCCESSES = {"add_success": 1, "extra_wild_die": 1, "lose_success": -1, "lose_two_successes": -2}


@pytest.fixture
def table():
    with Table("card_chart") as table:
        table.add_character("Mira", {"Lore": "3D+2"})
        yield table


def assert_booked(table, face, card, effect):
    mira = table.characters["Mira"]
    assert mira.points["fate_points"] == (effect == "fate_point")
    assert mira.points["luck_points"] == (effect == "luck_point")
    assert mira.traits["Lore"] == ("4D" if effect == "skill_pip" else "3D+2")
    returns = face == 6 and card in {"AH", "AD"}
    assert (card in table.deck.cards) == returns
    assert table.deck.removed == ((card,) if card[0] == "A" and not returns else ())
    assert table.deck.discards == (() if card[0] == "A" else (card,))


def test_the_list_holds_every_pair():
    assert len(PAIRS) == 80


@pytest.mark.parametrize(("face", "card"), PAIRS)
def test_a_card_does_what_the_chart_says(table, face, card):
    effect = PAIRS[face, card]
    wild = [face, 4] if effect == "extra_wild_die" else face
    roll = table.roll("Lore", character="Mira", faces=[3, 5], wild=wild, card=card)
    assert (roll.effect, roll.card) == (effect, card)
    assert roll.total == 2 + (face == 6) + SUCCESSES.get(effect, 0)
    assert_booked(table, face, card, effect)


@pytest.mark.parametrize("card", [card for face, card in PAIRS if face == 6])
def test_a_closing_draw_keeps_only_what_lasts(table, card):
    effect = "no_effect" if PAIRS[6, card] in SUCCESSES else PAIRS[6, card]
    draw = table.closing_draw("Mira", "Lore", card=card)
    assert (draw.effect, draw.outcome, draw.faces, draw.wild) == (effect, "unjudged", (), None)
    assert_booked(table, 6, card, effect)


def test_the_discards_return_when_only_aces_are_left(table):
    for card in table.deck.cards:
        if card[0] != "A":
            table.roll("1D", wild=1, card=card)
    assert table.deck.cards == ("AC", "AD", "AH", "AS")
    table.roll("1D", wild=1, card="KH")
    assert (len(table.deck.cards), table.deck.discards) == (39, ("KH",))


def test_without_discarding_only_aces_leave_the_deck(table):
    table.variant = variants.CardChart(discard=False)
    table.roll("1D", wild=1, card="KH")
    table.roll("1D", wild=1, card="AS")
    assert (len(table.deck.cards), table.deck.discards, table.deck.removed) == (39, (), ("AS",))


def test_a_column_for_any_face_draws_on_every_other_face(table):
    class Always(variants.CardChart):
        name = "always"
        chart = replace(
            variants.CardChart.chart, columns=[(6, RED), (6, BLACK), (None, RED), (None, BLACK)]
        )

    table.variant = Always()
    assert table.roll("1D", wild=3, card="5S").effect == "lose_two_successes"
    assert table.roll("1D", wild=6, card="9S").effect == "add_success"
    assert odds(Always(), "1D").effects["lose_two_successes"] == Fraction(5, 6) * Fraction(4, 40)
