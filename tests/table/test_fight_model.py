"""Random conditions, wounds, turns, undos and reopenings, against a model that copies its state.

The model takes each roll's total from the table, and works out the rest from docs/rules.md.
"""

import copy
from dataclasses import dataclass, field

import pytest
from random_play import RandomPlayer

from wilddie_widget import Table, WildDieError

WEIGHTS = {"condition": 4, "wound": 4, "heal": 3, "start": 2, "turn": 5, "round": 2, "end": 1}
WEIGHTS |= {"roll": 2, "volley": 1, "undo": 3, "redo": 2, "reopen": 1}
SIDES = {"Ana": 1, "Bo": 1, "Imp": 3}
DICE = {"Ana": 4, "Bo": 3, "Imp 1": 2, "Imp 2": 2, "Imp 3": 2}
WOUNDS = {"Wounded": "-1D", "Wounded twice": "-2D"}
WOUNDS |= dict.fromkeys(["Incapacitated", "Mortally wounded", "Killed"], "out")
STACKS = {
    ("Wounded", "Wounded"): "Wounded twice",
    ("Wounded twice", "Wounded"): "Incapacitated",
    ("Incapacitated", "Wounded"): "Mortally wounded",
    ("Incapacitated", "Incapacitated"): "Mortally wounded",
}


@dataclass
class Battle:
    conditions: dict = field(default_factory=dict)  # (who, name): (value, rounds left)
    initiative: dict = field(default_factory=dict)  # each fighter's total, or None
    rolls: int = 0
    round: int = 0
    turn: str = ""
    acted: frozenset = frozenset()

    def held(self, name):
        return {what: value for (who, what), (value, _) in self.conditions.items() if who == name}

    def is_out(self, name):
        return "out" in self.held(name).values()

    def dice(self, name):
        """Count the dice that someone rolls, which is none if they cannot."""
        if self.is_out(name):
            return 0
        return max(DICE[name] + sum(int(value[:-1]) for value in self.held(name).values()), 0)

    def order(self):
        totals = self.initiative
        return sorted(totals, key=lambda name: (totals[name] is None, -(totals[name] or 0)))

    def turns_left(self):
        order = dict.fromkeys([*filter(None, [self.turn]), *self.order()])
        return [name for name in order if name not in self.acted and not self.is_out(name)]

    def pass_a_round(self):
        self.round, self.turn, self.acted = self.round + 1, "", frozenset()
        self.conditions = {
            key: (value, rounds and rounds - 1)
            for key, (value, rounds) in self.conditions.items()
            if rounds != 1
        }

    def enter(self, rows):
        """Take the rolls of all who can roll, and return each one's total."""
        assert {row["character"]: row["dice"] for row in rows} == {
            name: self.dice(name) for name in DICE if self.dice(name)
        }
        self.rolls += len(rows)
        return dict.fromkeys(DICE) | {row["character"]: row["total"] for row in rows}


class GameMaster(RandomPlayer):
    def __init__(self, seed, path):
        super().__init__(seed, path, WEIGHTS)
        self.game = Battle()
        self.tables = [Table(path=path, seed=seed) for _ in range(2)]
        for name, dice in {"Ana": "4D", "Bo": "3D", "Imp": "2D"}.items():
            self.tables[0].add_character(name, {"Wits": dice}, npc=name == "Imp")

    def travel(self, action, table):
        if action != "undo" or self.past:  # The party stays.
            super().travel(action, table)

    def someone(self):
        return self.chance.choice([*DICE])

    def condition(self, table, game):
        who, name = self.someone(), self.chance.choice(["Prone", "Blessed"])
        value = self.chance.choice(["-1D", "-2D", "+1D", "out"])
        rounds = self.chance.choice([None, 1, 1, 2, 3])
        table.set_conditions(who, {name: value}, rounds=rounds)
        game.conditions[who, name] = value, rounds

    def heal(self, table, game):
        who, name = self.chance.choice([*game.conditions])
        table.set_conditions(who, {name.upper(): None})
        del game.conditions[who, name]

    def wound(self, table, game):
        who = self.someone()
        dealt = self.chance.choice([*["Stunned", "Wounded", "Wounded"] * 2, *[*WOUNDS][2:]])
        level = table.wound(who, dealt.lower().replace(" ", "_"))
        held = next((name for name in game.held(who) if name in WOUNDS), None)
        if dealt == "Stunned":
            game.conditions[who, dealt] = "-1D", 2
        else:
            game.conditions.pop((who, held), None)
            held = STACKS.get((held, dealt)) or max(held or dealt, dealt, key=[*WOUNDS].index)
            game.conditions[who, held] = WOUNDS[held], None
        assert level == (held or dealt).lower().replace(" ", "_")

    def start(self, table, game):
        if not game.round:
            table.start_fight("Wits", characters=SIDES)
            game.round, game.initiative = 1, game.enter(table.history[game.rolls :])

    def turn(self, table, game):
        if game.round:
            table.next_turn()
            if following := game.turns_left()[1:]:
                game.acted |= {game.turns_left()[0]}
                game.turn = following[0]
            else:
                game.pass_a_round()

    def round(self, table, game):
        if game.round:
            table.next_round(check := self.chance.choice([None, "Wits"]))
            game.pass_a_round()
            if check:
                game.initiative = game.enter(table.history[game.rolls :])

    def end(self, table, game):
        if game.round:
            table.end_fight()
            game.round, game.turn, game.initiative, game.acted = 0, "", {}, frozenset()
            for (who, name), (_, rounds) in copy.copy(game.conditions).items():
                if rounds or who.startswith("Imp"):
                    del game.conditions[who, name]

    def roll(self, table, game):
        if dice := game.dice(who := self.someone()):
            assert table.roll("Wits", character=who).dice == dice
            game.rolls += 1
        else:
            with pytest.raises(WildDieError, match=r"out of action|too little"):
                table.roll("Wits", character=who)

    def volley(self, table, game):
        if any(map(game.dice, DICE)):
            game.enter(table.roll_group("Wits", characters=SIDES))

    def check(self):
        table, game = self.chance.choice(self.tables), self.game
        assert table.conditions == {name: game.held(name) for name in DICE if game.held(name)}
        assert len(table.history) == game.rolls
        if not game.round:
            assert table.fight is None
            return
        order = [n for n in game.order() if game.initiative[n] is not None or not game.is_out(n)]
        turn = next(iter(game.turns_left()), None)
        assert (table.fight.order, table.fight.round, table.fight.turn) == (order, game.round, turn)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_agrees_with_a_plain_model(seed, path):
    master = GameMaster(seed, path)
    for _ in range(400):
        master.act()
        master.check()
    assert {*master.weights} - {*master.done} == {"reopen"}
