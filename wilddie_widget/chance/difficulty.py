"""Whether the difficulty only judges a roll, or can change it."""

import math
from collections.abc import Hashable, Sequence

from wilddie_widget.rules.call import Call
from wilddie_widget.rules.dice import D6, scores

from .budget import Budget
from .counting import ways_to_count
from .moves import Ask, Count, Decide, Ending, Extreme, Pick, Reaches
from .probe import Situation
from .tree import Node

# Finding a node replays every answer before it, so this bounds both the tree's size and its depth.
_MOST_ANSWERS_REPLAYED = 5_000


class _DifficultyMatters(Exception):
    """The answers to a question about the difficulty lead different ways."""


def ignores_difficulty(call: Call) -> bool:
    """Tell whether the difficulty is sure to decide nothing but a roll's success and outcome.

    If so, its totals, events and victory points have the same joint chances at every difficulty,
    with default choices and a full deck. A rule that is too large to read, or fails, gives False.
    """
    if call.goal is not None:
        return True
    try:
        root = Node(Situation.of(call._replace(difficulty=0), ()))
        _course(root, 0, Budget(_MOST_ANSWERS_REPLAYED))
    except Exception:  # noqa: BLE001
        # This tries answers that no roll may give, so even a sound rule can raise anything.
        return False
    return True


def judges_by_itself(call: Call) -> bool:
    """Tell whether a rule is sure to judge every roll of a call, and never ask for a difficulty.

    A rule that is too large to read, or fails, gives False.
    """
    try:
        root = Node(Situation.of(call._replace(difficulty=0), takes=None))
        return _judges_by_itself(root, Budget(_MOST_ANSWERS_REPLAYED))
    except Exception:  # noqa: BLE001 - as above
        return False


def _judges_by_itself(node: Node, budget: Budget) -> bool:
    budget.spend(len(node.answers))
    if isinstance(node.then, Ending):
        return node.then.success is not None
    if isinstance(node.then, Reaches) and node.then.from_difficulty:
        return False
    return all(_judges_by_itself(node.child(each), budget) for each in _answers(node.then, budget))


def _answers(ask: Ask, budget: Budget) -> Sequence[object]:
    match ask:
        case Pick(picks):
            return picks
        case Extreme():
            return scores(D6)
        case Count():
            budget.spend(ask.most_answers)
            return [*ways_to_count(ask, Budget(math.inf))]
        case Decide(choices):
            return None, *choices
        case Reaches():
            return False, True


def _course(node: Node, depth: int, budget: Budget) -> tuple[Hashable, ...]:
    """Return all that happens from a node on, but for success and outcome."""
    budget.spend(depth)
    if isinstance(node.then, Ending):
        return *node.steps, node.then._replace(success=None, outcome="")
    courses = [_course(node.child(each), depth + 1, budget) for each in _answers(node.then, budget)]
    if isinstance(node.then, Reaches) and node.then.from_difficulty:
        if courses[0] != courses[1]:
            raise _DifficultyMatters
        return *node.steps, *courses[0]
    return *node.steps, node.then, *courses
