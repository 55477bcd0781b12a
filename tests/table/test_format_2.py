"""A campaign of format 2. Never write the fixture anew: it must keep opening.

Its rolls were typed in, so what is expected here follows from the rules.
"""

import shutil
from pathlib import Path

import pytest
from tables import Omens, assert_ledger_sums_to_the_sheets, contents, held, layout, now

from wilddie_widget import Table
from wilddie_widget.results import FIRST_COLUMNS, HISTORY_COLUMNS
from wilddie_widget.storage.schema import FORMAT

FIXTURE = Path(__file__).with_name("format-2.wilddie")


def play(table):
    """Take the steps that made the fixture, at `Table(Omens(), seed=7)`."""
    table.add_character("Zoë", {"Lore": "2D"}, stress=3, hero_points=1)
    table.track_points("dark_side_points")
    table.track_points("hero_points")
    table.award("Zoë", dark_side_points=2)
    table.roll("Lore", 9, character="Zoë", faces=[2], wild=6)
    table.void(table.roll("Lore", character="Zoë", faces=[4], wild=6))
    table.roll("Lore", 2, character="Zoë", faces=[4], wild=1, card="5C", variant="card_chart")
    table.add_character("Imp", {"Lore": "2D"}, npc=True)
    table.set_conditions("Imp 1", {"Banished": "out"})
    table.start_fight("Lore", characters=["Imp 1", "Imp 2"])
    table.void(4)
    table.next_round()
    table.set_conditions("Zoë", {"Blessed": "+1"}, rounds=2)
    ward = table.roll("Lore", character="Imp", faces=[4], wild=5, hidden=True)
    table.roll("Lore", ward, character="Zoë", faces=[2], wild=1, card="KH", strain=2)
    table.choose("heed")
    table.undo()


@pytest.fixture
def table(path):
    return Table(Omens(), path=shutil.copy(FIXTURE, path))


@pytest.mark.parametrize("rule", [Omens(), None])
def test_it_opens_whole(rule, path):
    table = Table(rule, path=shutil.copy(FIXTURE, path))
    assert held(table, "Zoë") == {"hero_points": 1, "omens": 1, "stress": 1, "dark_side_points": 2}
    assert now(table).state.tracked == {"dark_side_points", "hero_points"}
    assert_ledger_sums_to_the_sheets(table)
    assert [*table.history.columns] == [*HISTORY_COLUMNS, "omens", "stress", "dark_side_points"]
    keys = ("id", "variant", "total", "card", "omens", "stress", "dark_side_points")
    assert [tuple(row[key] for key in keys) for row in table.history] == [
        (1, "omens", 8, "", 1, 0, 0),
        (3, "card_chart", 0, "5C", 0, 0, 0),
        (5, "omens", 9, "", 0, 0, 0),
        (6, "omens", 6, "KH", 0, -2, 0),
    ]


def test_it_is_in_the_middle_of_a_fight(table):
    assert (table.fight.order, table.fight.round, table.fight.turn) == (["Imp 2"], 2, "Imp 2")
    assert table.conditions == {"Imp 1": {"Banished": "out"}, "Zoë": {"Blessed": "+1"}}
    keys = ("code", "margin", "opposes", "npc", "hidden")
    assert [tuple(row[key] for key in keys) for row in table.history[-2:]] == [
        ("2D", None, None, True, True),
        ("2D+1", -3, 5, False, False),
    ]
    table.redo()
    assert table.history[-1]["working"].endswith("Conditions: Blessed +1.")
    table.next_round()
    assert "Zoë" in table.conditions
    table.next_round()
    assert "Zoë" not in table.conditions


def test_it_has_two_decks(table):
    assert (table.deck.cards, table.deck.discards) == (("2H", "3H", "AS"), ("KH",))
    table.variant = "card_chart"
    assert table.deck.discards == ("5C",)


def test_it_holds_what_the_same_steps_give_today(table):
    def timeless(rows):
        return [row | {"time": "", "working": ""} for row in rows]

    today = Table(Omens(), seed=7)
    play(today)
    assert timeless(table.history) == timeless(today.history)
    assert timeless(table.ledger) == timeless(today.ledger)


def test_every_step_can_be_undone_and_redone(table):
    table.redo()
    end, steps = contents(table), 0
    assert (table.history[-1]["total"], table.history[-1]["omens"]) == (9, -1)
    while now(table).undo:
        table.undo()
        steps += 1
    assert (table.history, table.ledger, table.characters, table.deck.discards) == ([], [], {}, ())
    assert table.history.further_points == ("omens", "stress")
    for _ in range(steps):
        table.redo()
    assert contents(table) == end


def test_a_change_to_the_tables_or_indexes_needs_a_new_format(path):
    Table(path=path).close()
    assert layout(path) == layout(FIXTURE.with_name(f"format-{FORMAT}.wilddie"))
    stored = [name for table, _, name, *_ in layout(path)[0] if table == "rolls"]
    assert [name.replace("character_id", "character") for name in stored[:-3]] == [*FIRST_COLUMNS]
