"""Random steps at two tables that share a file, with a model of the game kept beside them."""

import copy
import random
from collections import Counter

import pytest

from wilddie_widget import Table, WildDieError


class RandomPlayer:
    """A subclass sets `game` and `tables`, and has a method for each action that has a weight."""

    def __init__(self, seed, path, weights, may_be_refused=()):
        self.chance, self.path = random.Random(seed), path
        self.weights, self.may_be_refused = weights, may_be_refused
        self.past, self.future = [], []
        self.done = Counter()

    def open(self):
        return Table(path=self.path)

    def act(self):
        (action,) = self.chance.choices([*self.weights], [*self.weights.values()])
        table, before = self.chance.choice(self.tables), copy.deepcopy(self.game)
        if action in {"undo", "redo", "reopen"}:
            return self.travel(action, table)
        try:
            getattr(self, action)(table, self.game)
        except IndexError:  # nothing to pick from
            return None
        except WildDieError:
            assert action in self.may_be_refused
        if self.game != before:
            self.past.append(before)
            self.future.clear()
            self.done[action] += 1
        return None

    def travel(self, action, table):
        source, target = (self.past, self.future)[:: 1 if action == "undo" else -1]
        if action == "reopen":
            self.tables.pop(0).close()
            self.tables.append(self.open())
        elif source:
            getattr(table, action)()
            target.append(self.game)
            self.game = source.pop()
            self.done[action] += 1
        else:
            with pytest.raises(WildDieError, match="nothing to"):
                getattr(table, action)()
