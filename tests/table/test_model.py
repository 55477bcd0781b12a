"""Random steps, undos and reopenings, against a model that copies its whole state at every step.

The model takes each roll's result from the table, and works out by itself all that follows from
it: numbers, names, points, pips, cards, and which rolls are open.
"""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from random_play import RandomPlayer
from tables import Omens, assert_ledger_sums_to_the_sheets, now, open_rolls, pips

from wilddie_widget import Table
from wilddie_widget.rules.points import POINTS

VARIANTS = ["card_chart", "card_chart", "hero_points", "d6_classic", "fading_suns_2d20"]
WEIGHTS = {"roll": 5, "choose": 3, "undo": 4, "redo": 3, "award": 2, "amend": 1, "void": 1}
WEIGHTS |= {"many": 1, "group": 1, "draw": 1, "add": 1, "rename": 1, "switch": 1}
WEIGHTS |= {"session": 1, "reopen": 1, "track": 1, "aside": 2}
MAY_BE_REFUSED = {"roll", "group", "draw", "amend", "award"}
SPENDS = {"card_chart": "luck_points", "fading_suns_2d20": "wyrd_points", "omens": "omens"}


@dataclass
class Game:
    variant: str
    session: int = 1
    next_id: int = 1
    points: dict = field(default_factory=dict)
    lore: dict = field(default_factory=dict)
    rolls: dict = field(default_factory=dict)
    booked: dict = field(default_factory=dict)
    discards: set = field(default_factory=set)
    removed: set = field(default_factory=set)
    kinds: tuple = POINTS
    tracked: frozenset = frozenset()
    omen_discards: set = field(default_factory=set)

    def know(self, *kinds):
        for kind in kinds:
            if kind not in self.kinds:
                self.kinds += (kind,)
                for counts in (*self.points.values(), *self.rolls.values()):
                    counts[kind] = 0

    def enter(self, row):
        assert (row["id"], row["session"]) == (self.next_id, self.session)
        self.next_id += 1
        self.booked[row["id"]] = Counter()
        self.revise(row)
        if row["effect"] == "skill_pip" and row["skill"]:
            self.lore[row["character"]] += 1
        if row["card"] and row["variant"] == "omens":
            if len(self.omen_discards) == 4:
                self.omen_discards.clear()
            assert row["card"] not in self.omen_discards
            self.omen_discards.add(row["card"])
        elif card := row["card"]:
            if len(self.discards) == 36:
                self.discards.clear()
            assert card not in self.discards | self.removed
            if not card.startswith("A"):
                self.discards.add(card)
            elif row["wild"] == 1 or card in {"AS", "AC"}:
                self.removed.add(card)

    def revise(self, row):
        self.rolls[row["id"]] = dict(row)
        if purse := self.points.get(row["character"]):
            for kind in self.kinds:
                change = max(row[kind] - self.booked[row["id"]][kind], -purse[kind])
                purse[kind] += change
                self.booked[row["id"]][kind] += change

    def latest(self):
        return {row["character"]: row for row in self.rolls.values() if row["code"]}


class Player(RandomPlayer):
    def __init__(self, seed, path):
        super().__init__(seed, path, WEIGHTS, MAY_BE_REFUSED)
        self.game = Game(self.chance.choice(VARIANTS))
        self.tables = [self.open(self.game.variant, seed) for _ in range(2)]

    def open(self, variant=None, seed=None):
        table = Table(variant, path=self.path, seed=seed)
        now(table).rulebook.learn(Omens())
        return table

    def someone(self):
        return self.chance.choice(list(self.game.points))

    def request(self):
        if self.game.variant == "fading_suns_2d20":
            return 12, None
        return "Lore", self.chance.choice([None, 2, 8])

    def roll(self, table, game):
        declared = {"double": True} if self.chance.random() < 0.2 else {}
        game.enter(table.roll(*self.request(), character=self.someone(), **declared).to_dict())

    def aside(self, table, game):
        wild = self.chance.choice([1, 1, 6])
        roll = table.roll("1D", 3, character=self.someone(), wild=wild, variant=Omens())
        game.know("omens", "stress")
        game.enter(roll.to_dict())

    def track(self, table, game):
        kind = self.chance.choice(["stress", "glory", "hero_points"])
        table.track_points(kind)
        game.know(kind)
        game.tracked |= {kind}

    def many(self, table, game):
        for row in table.roll_many(12, *self.request(), character=self.someone()):
            game.enter(row)

    def group(self, table, game):
        for row in sorted(table.roll_group(*self.request()), key=lambda row: row["id"]):
            game.enter(row)

    def draw(self, table, game):
        game.enter(table.closing_draw(self.someone(), "Lore").to_dict())

    def choose(self, table, game):
        roll = self.chance.choice(open_rolls(table))
        game.revise(table.choose(self.chance.choice(roll.choices), roll=roll).to_dict())

    def amend(self, table, game):
        roll_id = self.chance.choice(list(game.latest().values()))["id"]
        game.revise(table.amend(roll_id, difficulty=self.chance.choice([2, 30])).to_dict())

    def void(self, table, game):
        row = self.chance.choice(list(game.rolls.values()))
        table.void(row["id"])
        game.revise(row | dict.fromkeys(game.kinds, 0))
        game.lore[row["character"]] -= row["effect"] == "skill_pip"
        del game.rolls[row["id"]]

    def award(self, table, game):
        name, kind = self.someone(), self.chance.choice(game.kinds)
        change = self.chance.choice([0, 1, -1, -game.points[name][kind]])
        table.award(name, **{kind: change})
        game.points[name][kind] += change

    def add(self, table, game):
        name = f"Hero{self.done.total()}"
        table.add_character(name, {"Lore": "2D"}, **dict.fromkeys(game.kinds, 1))
        game.points[name], game.lore[name] = dict.fromkeys(game.kinds, 1), 6

    def rename(self, table, game):
        old, new = self.someone(), f"Name{self.done.total()}"
        table.rename_character(old, new)
        game.points[new], game.lore[new] = game.points.pop(old), game.lore.pop(old)
        for row in game.rolls.values():
            row["character"] = new if row["character"] == old else row["character"]

    def switch(self, table, game):
        table.variant = game.variant = self.chance.choice(VARIANTS)

    def session(self, table, game):
        table.new_session()
        game.session, game.discards, game.removed = game.session + 1, set(), set()
        game.omen_discards = set()

    def check(self):
        table, game = self.chance.choice(self.tables), self.game
        assert (table.variant.name, table.session) == (game.variant, game.session)
        assert table.history == list(game.rolls.values())
        sheets = table.characters
        assert {name: sheet.points for name, sheet in sheets.items()} == game.points
        assert {name: pips(sheet.traits["Lore"]) for name, sheet in sheets.items()} == game.lore
        assert (set(table.deck.discards), set(table.deck.removed)) == (game.discards, game.removed)
        assert now(table).state.drawn_from(Omens.deck).discards == game.omen_discards
        assert_ledger_sums_to_the_sheets(table)

        open_ids = {roll.id for roll in open_rolls(table)}
        current = [row for row in game.latest().values() if row["session"] == game.session]
        assert open_ids <= {row["id"] for row in current}
        for row in current:
            if row["variant"] in SPENDS:
                can_pay = game.points[row["character"]][SPENDS[row["variant"]]] > 0
                assert (row["id"] in open_ids) == (can_pay and not row["chosen"])


@pytest.mark.parametrize("seed", range(4))
def test_the_table_agrees_with_a_plain_model(seed, path):
    player = Player(seed, path)
    for _ in range(200):
        player.act()
        player.check()
    assert {"roll", "choose", "void", "undo", "redo"} <= set(player.done)
