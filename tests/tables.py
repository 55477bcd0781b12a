"""What the tests of the table share."""

import os
import sqlite3
import subprocess
import sys
import textwrap
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest

from wilddie_widget import WildDieError
from wilddie_widget.rules import Deck, Declaration, Die, Result, Variant
from wilddie_widget.table.standing import standing_of
from wilddie_widget.table.table import store_of

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files, locks and users")


@dataclass(frozen=True)
class Gambit(Variant):
    """A user's house rule: a Luck Point buys a card, which the player may have removed."""

    bonus: int = 0
    name = "gambit"

    def play(self, turn):
        turn.add_dice(turn.dice, Die(8))
        turn.add(turn.pips + self.bonus)
        goes = "discards"
        if turn.spend("luck_points", "draw"):
            turn.add(len(turn.draw_card()))
            goes = "removed" if turn.choose("player", "keep", "burn") == "burn" else goes
        return Result(turn.succeeds(), card_goes=goes)


@dataclass(frozen=True)
class Omens(Variant):
    """A house rule with points and a deck of its own. The format 2 fixture is played by it.

    On a 6 the Wild Die earns an Omen, and on a 1 it draws a card. An Omen buys +3 after the roll,
    and each Stress declared beforehand +1.
    """

    bonus: int = 0
    name = "omens"
    points = ("omens", "stress")
    deck = Deck("2H 3H KH AS")
    declarations = (Declaration("strain", "Strain", 0, low=0, cost="stress", per_unit=True),)

    def play(self, turn, strain):
        turn.add_dice(turn.dice - 1)
        face = turn.throw(Die(6, role="wild"))
        turn.add(face + turn.pips + strain + self.bonus)
        if face == 6:
            turn.gain("omens")
        if face == 1:
            turn.draw_card()
        if turn.spend("omens", "heed"):
            turn.add(3)
        return Result(turn.succeeds())


def held(table, name):
    """Return the points that a character has any of."""
    return {kind: count for kind, count in table.characters[name].points.items() if count}


def now(table):
    """Return the table's snapshot."""
    return store_of(table).current()


def standing(table, roll_id):
    return store_of(table).read(standing_of, now(table).rulebook, roll_id)


def open_rolls(table):
    return [*now(table).open_rolls()]


def contents(table):
    """Return all that a step can change."""
    choices = {roll.id: roll.choices for roll in open_rolls(table)}
    sheets = [(c.name, list(c.traits.items()), c.points, c.npc) for c in table.characters.values()]
    rows, fight = (table.history, table.ledger), (table.conditions, table.fight)
    return table.variant, table.session, table.deck, sheets, *rows, choices, *fight


def snapshot(table):
    return contents(table), now(table).undo, now(table).redo


@contextmanager
def refused(table, match, error=WildDieError):
    before = snapshot(table)
    with pytest.raises(error, match=match) as caught:
        yield caught
    assert snapshot(table) == before


def pips(value):
    """Count the pips written in a value such as "4D+2" or "Dexterity+1"."""
    terms = value.replace("-", "+-").split("+")
    numbers = [term for term in terms if term.strip("-D").isdigit()]
    return sum(3 * int(term[:-1]) if term.endswith("D") else int(term) for term in numbers)


def assert_ledger_sums_to_the_sheets(table):
    sums = Counter()
    for entry in table.ledger:
        sums[entry["character"], entry["what"]] += entry["change"]
        assert entry["balance"] == sums[entry["character"], entry["what"]]
    for name, sheet in table.characters.items():
        held = sheet.points | {trait: pips(value) for trait, value in sheet.traits.items()}
        booked = {what: total for (who, what), total in sums.items() if who == name and total}
        assert booked == {what: total for what, total in held.items() if total}


def folder_bytes(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


def layout(path):
    """Return a campaign's columns, its indexes and its format."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        queries = [
            "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, 2",
            "SELECT sql FROM sqlite_master WHERE type = 'index' ORDER BY name",
            "PRAGMA user_version",
        ]
        return [db.execute(query).fetchall() for query in queries]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def start_python(code, *arguments):
    """Start a real process that has `Table`, `WildDieError` and `sys`, and pipes both ways."""
    script = "import sys\nfrom wilddie_widget import Table, WildDieError\n" + textwrap.dedent(code)
    command = [sys.executable, "-u", "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
