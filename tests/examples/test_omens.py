from fractions import Fraction

from checkout import example_rule

from wilddie_widget import Table, odds

OMENS = example_rule("omens.py", "Omens")()


def test_a_boon_takes_a_6_and_two_cards_of_twelve():
    assert odds(OMENS, "3D", 12).effects["boon"] == Fraction(1, 6) * Fraction(2, 12)


def test_a_closing_draw_keeps_only_what_lasts():
    table = Table(OMENS)
    for name in ("Ann", "Bo"):
        table.add_character(name)
    assert table.closing_draw("Ann", card="QH").luck_points == 1
    assert table.closing_draw("Bo", card="KH").effect == "calm"
