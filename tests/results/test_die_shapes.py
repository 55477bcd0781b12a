import xml.etree.ElementTree as ET

from wilddie_widget import Table
from wilddie_widget.rules import Die, Result, Variant

SIDES = [4, 6, 8, 10, 12, 20, 100, 7, 30]


class Bag(Variant):
    name = "bag"

    def play(self, turn):
        for sides in SIDES:
            turn.add_dice(1, Die(sides))
        return Result(None)


def test_each_usual_die_has_its_own_outline_and_any_other_says_its_sides():
    roll = Table(Bag()).roll("1D", faces=[3] * len(SIDES))
    dice = ET.fromstring(roll._repr_html_()).findall(".//svg")
    assert [die.get("aria-label") for die in dice] == [f"ordinary d{each}: 3" for each in SIDES]
    *usual, seven, thirty = [die.find(".//path").get("d") for die in dice]
    assert len({*usual, seven}) == len(usual) + 1
    assert seven == thirty
    words = [" ".join(die.itertext()).strip() for die in dice]
    assert words == ["3", "", "3", "3", "3", "3", "3", "3 d7", "3 d30"]
