"""Finishing one simulated trial by itself.

Where a rule has more paths than there are trials, playing it once for each is quicker than finding
the nodes on the way. Either gives every ending its due share, so the choice biases nothing.
"""

from random import Random
from typing import Any

from wilddie_widget.limits import MAX_QUESTIONS
from wilddie_widget.rules.dice import D6, Die
from wilddie_widget.rules.pools import Handful, chain_in_pool

from .moves import (
    Add,
    AddDice,
    AddKept,
    Ask,
    Count,
    Decide,
    Ending,
    Extreme,
    KeepBetter,
    Pick,
    RaiseTo,
    Reaches,
    StartOver,
    Step,
)
from .policy import Chooser
from .probe import Probe, too_many_questions
from .tree import Node


class Alone(Probe):
    """Repeats the answers that led to a node, and from its question on throws the dice itself."""

    def __init__(
        self, node: Node, total: int, aside: int, difficulty: int, dice: Random, chooser: Chooser
    ) -> None:
        super().__init__(node.situation, node.answers)
        self._total, self._aside = total, aside
        self._difficulty = difficulty
        self._dice = dice
        self._chooser = chooser
        self._answered = [*node.answers]
        self._is_throwing = False

    def finish(self) -> tuple[int, Ending]:
        _, ending = self.run()
        assert isinstance(ending, Ending)
        return self._total, ending

    def _take(self, step: Step) -> None:
        if not self._is_throwing:
            return
        match step:
            case Add(amount):
                self._total += amount
            case AddDice(die, count):
                self._total += sum(self._values(die, count))
            case AddKept(handful):
                values = [value for run in handful.runs for value in self._values(*run)]
                self._total += handful.total(values)
            case RaiseTo(floor):
                self._total = max(self._total, floor)
            case StartOver():
                self._total, self._aside = 0, self._total
            case KeepBetter(lower):
                self._total = (min if lower else max)(self._total, self._aside)

    def _answer(self, ask: Ask) -> Any:
        if self._answers_left:
            return self._answers_left.pop()
        self._is_throwing = True
        if len(self._answered) >= MAX_QUESTIONS:
            raise too_many_questions(self._situation)
        self._answered.append(self._new_answer(ask))
        return self._answered[-1]

    def _new_answer(self, ask: Ask) -> object:
        match ask:
            case Pick(answers):
                return answers[int(self._dice.random() * len(answers))]
            case Reaches():
                return self._total >= ask.threshold(self._difficulty)
            case Count(handful, groups):
                return handful.counts(self._first_faces(handful), groups)
            case Extreme(count, highest):
                faces = self._faces(D6, count)
                self._total += sum(faces)
                return max(faces) if highest else min(faces)
            case Decide():
                node = Node(self._situation, tuple(self._answered))
                return self._chooser.choose_anew(node, ask, self._total, self._difficulty)

    def _faces(self, die: Die, count: int) -> list[int]:
        return self._dice.choices(range(1, die.sides + 1), k=count)

    def _first_faces(self, handful: Handful) -> list[int]:
        return [face for run in handful.runs for face in self._faces(*run)]

    def _values(self, die: Die, count: int) -> list[int]:
        if not die.explodes:
            return [*map(die.score, self._faces(die, count))]
        return [sum(chain_in_pool(die, lambda die: self._faces(die, 1)[0])) for _ in range(count)]
