"""A rule, seen as the tree of the questions that it asks.

A node is found by playing the rule with a list of answers, up to the first question that has none.
Since a rule sees neither the total nor the difficulty, one tree serves every total and difficulty.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_QUESTIONS

from .moves import Decide, Ending, Pick, Reaches, Step, Trace
from .probe import Probe, Situation, too_many_questions

_SHAPE_DEPTH = 8


class Verdict(NamedTuple):
    """A rule's last question, of the difficulty plus `margin`, and the ending for each answer."""

    margin: int
    below: Ending
    reached: Ending


class Node:
    """What the rule does to the total after some answers, and what it then asks or ends with."""

    __slots__ = (
        "_children",
        "_groups",
        "_probe",
        "_trace",
        "answers",
        "situation",
        "steps",
        "then",
    )

    def __init__(
        self,
        situation: Situation,
        answers: tuple[object, ...] = (),
        before: Trace = (),
        probe: type[Probe] = Probe,
    ) -> None:
        if len(answers) > MAX_QUESTIONS:
            raise too_many_questions(situation)
        self.situation = situation
        self.answers = answers
        self._children: dict[object, Node] = {}
        self._groups: list[list[int]] = []
        self._probe = probe
        self._trace, self.then = probe(situation, answers).run()
        if self._trace[: len(before)] != before:
            raise WildDieError(
                f"{situation.call.variant.title} did something else when it was played again. "
                "Its play method must get all chance from the turn, and remember nothing."
            )
        self.steps = tuple([step for step in self._trace[len(before) :] if isinstance(step, Step)])

    @property
    def ending(self) -> Ending:
        """How the roll ends, at a node that asks no more."""
        assert isinstance(self.then, Ending)
        return self.then

    def child(self, answer: object) -> "Node":
        """Return the node that an answer to this one's question leads to."""
        if answer not in self._children:
            answers = (*self.answers, answer)
            self._children[answer] = Node(self.situation, answers, self._trace, self._probe)
        return self._children[answer]

    def verdict(self) -> Verdict | None:
        """Return how the roll ends, if the rule only holds the total against the difficulty."""
        if not (isinstance(self.then, Reaches) and self.then.from_difficulty):
            return None
        try:
            below, reached = self.child(False), self.child(True)
        except Exception:  # noqa: BLE001
            # Perhaps no roll can give that answer. If one does, the walk meets the error again.
            return None
        if below.steps or reached.steps:
            return None
        if isinstance(below.then, Ending) and isinstance(reached.then, Ending):
            return Verdict(self.then.number, below.then, reached.then)
        return None

    def alike(self, pick: Pick) -> list[list[int]]:
        """Group the places in `pick.answers` that the rule treats alike, to be walked once."""
        if not self._groups:
            groups: dict[Hashable, list[int]] = {}
            for place, answer in enumerate(pick.answers):
                groups.setdefault(self.child(answer)._shape(_SHAPE_DEPTH), []).append(place)
            self._groups = list(groups.values())
        return self._groups

    def answers_like(self, answer: object) -> tuple[object, ...]:
        """Return all the answers that were walked as this one."""
        if not isinstance(pick := self.then, Pick):
            return (answer,)
        group = next(each for each in self.alike(pick) if pick.answers[each[0]] == answer)
        return tuple([pick.answers[place] for place in group])

    def _shape(self, depth: int) -> Hashable:
        """Return a key that two nodes share only if all that follows them is the same."""
        answers: Sequence[object]
        match self.then:
            case Ending():
                return self.steps, self.then
            case Reaches() if depth:
                answers = (False, True)
            case Decide(choices) if depth:
                answers = (None, *choices)
            case _:
                return self
        return self.steps, self.then, *[self.child(each)._shape(depth - 1) for each in answers]
