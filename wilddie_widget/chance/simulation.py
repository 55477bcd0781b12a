"""Many independent rolls at once."""

import math

import numpy as np

from wilddie_widget.inputs import read_seed, whole_number
from wilddie_widget.limits import MAX_SEED_BITS, MAX_TRIALS
from wilddie_widget.progress import progress
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.variants.registry import resolve_variant

from .budget import Budget
from .columns import Simulation
from .policy import Chooser, Policy
from .sampling import Throws, Trials
from .tree import Ending, Node, Situation
from .walk import Walk

_BATCH = 1 << 17  # trials walked at a time: few enough for the processor's cache


def simulate(
    variant: str | Variant,
    check: str | int,
    difficulty: int | str | None = None,
    *,
    n: int,
    seed: int | None = None,
    policy: Policy = None,
    **declarations: object,
) -> Simulation:
    """Throw the dice of `n` independent rolls, each with a full deck and every spend open.

    `policy` and the declarations are those of `odds`. A seed repeats the trials for as long as
    NumPy and this package stay the same; for dice that never change, seed a `Table`.
    """
    call = make_call(resolve_variant(variant), check, difficulty, declarations)
    return simulation_of(call, n, seed=seed, policy=policy)


def simulation_of(
    call: Call,
    n: int,
    *,
    seed: int | None = None,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
) -> Simulation:
    """Simulate a call, with the same deck in every trial and every spend open."""
    n = whole_number(n, "n", 1, MAX_TRIALS)
    if seed is not None:
        seed = read_seed(seed) % 2 ** (MAX_SEED_BITS + 1)  # NumPy takes no negative seed
    generator = np.random.default_rng(seed)
    chooser = Chooser(policy, call)
    root = Node(Situation(call, None, drawn.drawable(deck_of(call.variant)), chooser.takes))

    totals, ended = np.empty(n, np.int64), np.empty(n, np.uint16)
    endings: dict[Ending, int] = {}
    walk = Walk(Throws(generator), chooser, Budget(math.inf))
    with progress(n, "Simulating") as advance:
        for first in range(0, n, _BATCH):
            places = np.arange(first, min(first + _BATCH, n))
            start = Trials(places, np.zeros(len(places), np.int32))
            for ending, trials, _ in walk.ends(root, start, [call.difficulty or 0]):
                totals[trials.places] = trials.totals
                ended[trials.places] = endings.setdefault(ending, len(endings))
            advance(len(places))
    return Simulation(call, totals, list(endings), ended)
