"""A campaign written by the first release. Never write the fixture anew: it must keep opening.

Its rolls were typed in, so what is expected here follows from the rules.
"""

import shutil
from pathlib import Path

import pytest
from tables import assert_ledger_sums_to_the_sheets, contents, now, open_rolls

from wilddie_widget import Table
from wilddie_widget.variants import D6Classic

FIXTURE = Path(__file__).with_name("format-1.wilddie")


def play(table):
    """Take the steps that made the fixture, at `Table("hero_points", seed=7)`."""
    table.add_character("Zoe", {"Dexterity": "3D", "Dodge": "Dexterity", "Lore": "1D"})
    table.add_character("Trooper", {"Dexterity": "1D"})
    table.award("Zoe", character_points=2)
    table.roll("Dodge", "Easy", character="Zoe", label="Leap", faces=[2, 3], wild=6)
    table.choose("ordinary")
    table.amend(1, note="Onto the 李 banner")
    table.void(table.roll("1D", 5, character="Zoe", wild=1))
    table.variant = "fading_suns_2d20"
    table.roll(12, faces=[12, 5])
    table.variant = "d6_plain"
    table.roll_group("Dexterity", characters={"Trooper": 2})
    table.retire_character("Trooper")
    table.rename_character("Zoe", "Zoë")
    table.set_traits("Zoë", {"Lore": None})
    table.new_session()
    table.variant = "card_chart"
    table.roll("Dodge", 2, character="Zoë", faces=[1, 4], wild=6, card="KH")
    table.closing_draw("Zoë", card="AS")
    table.variant = D6Classic(character_point_limit=1)
    table.roll("3D+1", 10, character="Zoë", faces=[2, 5], wild=1)
    table.choose("character_point", wild=[6, 2])
    table.choose("add")
    table.undo()


@pytest.fixture
def table(path):
    return Table(path=shutil.copy(FIXTURE, path))


def test_it_opens_whole(table):
    assert (table.variant, table.session) == (D6Classic(character_point_limit=1), 2)
    assert (table.deck.discards, table.deck.removed) == (("KH",), ("AS",))
    (zoe,) = table.characters.values()
    assert (zoe.name, zoe.traits) == ("Zoë", {"Dexterity": "3D", "Dodge": "Dexterity+1"})
    held = {kind: count for kind, count in zoe.points.items() if count}
    assert held == {"hero_points": 2, "fate_points": 1, "character_points": 1}
    assert_ledger_sums_to_the_sheets(table)

    keys = ("id", "character", "total", "outcome", "chosen", "card")
    rows = [tuple(row[key] for key in keys) for row in table.history]
    assert [row[:2] for row in rows[2:4]] == [(4, "Trooper 1"), (5, "Trooper 2")]
    assert rows[:2] + rows[4:] == [
        (1, "Zoë", 11, "success", "ordinary", ""),
        (3, "", 12, "critical", "", ""),
        (6, "Zoë", 2, "success", "", "KH"),
        (7, "Zoë", None, "unjudged", "", "AS"),
        (8, "Zoë", 11, "success", "character_point", ""),
    ]
    assert table.history[0]["note"] == "Onto the 李 banner"
    (still_open,) = open_rolls(table)
    assert still_open.choices == ("drop", "add", "complication")
    assert [die.mark for die in still_open.thrown] == ["", "dropped", "dropped", "explodes", ""]


def test_it_holds_what_the_same_steps_give_today(table):
    def timeless(rows):
        return [row | {"time": "", "working": ""} for row in rows]

    today = Table("hero_points", seed=7)
    play(today)
    assert timeless(table.history) == timeless(today.history)
    assert timeless(table.ledger) == timeless(today.ledger)
    assert table.dice_history == today.dice_history
    assert table.roll("20D").faces == today.roll("20D").faces


def test_it_remembers_former_names_and_traits(table):
    before = contents(table)
    table.add_character("Zoe", {"Lore": "1D"})
    table.add_character("Trooper")
    assert contents(table) == before


def test_every_step_can_be_undone_and_redone(table):
    table.redo()
    end, steps = contents(table), 0
    assert table.history[-1]["total"] == 17
    while now(table).undo:
        table.undo()
        steps += 1
    assert (table.history, table.ledger, table.characters, table.session) == ([], [], {}, 1)
    for _ in range(steps):
        table.redo()
    assert contents(table) == end
