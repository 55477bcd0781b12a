"""Walking a tree with exact weights, again and again, until explosions are listed far enough."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from .budget import Budget
from .policy import Chooser
from .tally import Tally, TooShallow
from .tree import Node
from .walk import Shortcut, Walk
from .weights import Weights

LISTING_DEPTH = 24  # explosions; enough for the largest tail unless many dice explode

_Summary = TypeVar("_Summary")
End = tuple[_Summary, Tally, Sequence[int]]


def deeper_walks(
    root: Node,
    difficulties: list[int],
    chooser: Chooser,
    budget: Budget,
    depth: int,
    shortcut: Shortcut[Tally, _Summary],
    reach: int | None = None,
) -> Iterator[list[End[Node | _Summary]]]:
    """Yield the ends of every path, each time with more totals, from past `reach` on."""
    horizon, length = max(difficulties if reach is None else [reach, *difficulties]) + 1, 0
    while True:
        weights = Weights(horizon, depth, length, budget)
        walk = Walk(weights, chooser, budget)
        try:
            ends = list(walk.ends(root, Tally(0, [1]), difficulties, shortcut))
        except TooShallow as shallow:
            length = (weights.shortest or 0) + shallow.missing + depth
        else:
            yield ends
            horizon = max(horizon, *(tally.end for _, tally, _ in ends))
            depth *= 2
