"""What happened on the way from the root of a rule's tree to one ending."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import Any, NamedTuple

from .moves import Ask, Count, Extreme, Pick, Reaches, Step
from .tree import Node


class Topic(NamedTuple):
    """A question, as it is asked for the `nth` time in a roll. A count has one for each `group`."""

    ask: Ask | str
    nth: int = 0
    group: int = 0


class Trail(NamedTuple):
    """The `answers` to each topic that lead this way, in the order asked, and the `steps` taken.

    After the topics in `idle` nothing more happened to the total.
    """

    answers: Mapping[Topic, tuple[Any, ...]]
    steps: tuple[Step | Extreme, ...] = ()
    idle: frozenset[Topic] = frozenset()

    def with_answers(self, topic: Topic, answers: Collection[object]) -> "Trail":
        return self._replace(answers={**self.answers, topic: (*answers,)})

    def first_pick(self, of: str) -> Topic | None:
        """Return the topic of the first "wild" die or "card", if there is one."""
        for topic in self.answers:
            if isinstance(topic.ask, Pick) and topic.ask.of == of:
                return topic
        return None


NO_TRAIL = Trail({})


def trail_to(end: Node, root: Node) -> Trail:
    answers: dict[Topic, tuple[Any, ...]] = {}
    asked: Counter[Hashable] = Counter()
    node, steps, idle = root, list[Step | Extreme](root.steps), list[Topic]()
    for answer in end.answers:
        ask: Any = node.then
        topic = Topic(ask, asked[ask])
        asked[ask] += 1
        if isinstance(ask, Count) and isinstance(answer, tuple):
            answers |= {topic._replace(group=n): (count,) for n, count in enumerate(answer)}
        else:
            answers[topic] = node.answers_like(answer)
        node = node.child(answer)
        steps += [ask] * isinstance(ask, Extreme) + [*node.steps]
        is_idle = isinstance(ask, Reaches) and not node.steps
        idle = [*idle, topic] if is_idle else []
    return Trail(answers, (*steps,), frozenset(idle))
