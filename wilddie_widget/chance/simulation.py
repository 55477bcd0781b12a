"""Many independent rolls at once."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wilddie_widget.limits import MAX_TRIALS
from wilddie_widget.progress import progress
from wilddie_widget.results import markup
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import FULL_DECK, Deck
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.values import whole_number
from wilddie_widget.variants.registry import resolve_variant

from . import pictures
from .budget import Budget
from .policy import Chooser, Policy
from .tally import Tally
from .throws import Throws
from .tree import Ending, Node, Situation
from .walk import Path, walk

_Z_95 = 1.959964


def simulate(
    variant: str | Variant,
    check: str | int,
    difficulty: int | str | None = None,
    *,
    n: int,
    seed: int | None = None,
    policy: Policy = None,
    **declarations: object,
) -> "Simulation":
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
    purse: Purse = None,
    deck: Deck = FULL_DECK,
    policy: Policy = None,
) -> "Simulation":
    """Simulate a call, with the same purse and deck in every trial."""
    n = whole_number(n, "n", 1, MAX_TRIALS)
    if seed is not None:
        seed = whole_number(seed, "seed", 0, 2**128)
    generator = np.random.default_rng(seed)
    chooser = Chooser(policy, call.variant)
    root = Node(Situation(call, purse, deck.drawable(), chooser.takes))
    start = Path(root, Tally(0, [n]), [call.difficulty or 0])

    counts: Counter[tuple[int, Ending]] = Counter()
    with progress(None, "Dice thrown") as advance:
        for ending, tally, _ in walk(start, Throws(generator, advance), chooser, Budget(math.inf)):
            counts.update({(total, ending): trials for total, trials in tally.entries()})
        # Counting lost the order of the trials. They are independent, so any order is as likely.
        cells = np.arange(len(counts), dtype=np.min_scalar_type(len(counts)))
        order = np.repeat(cells, list(counts.values()))
        generator.shuffle(order)
        advance(0)
        return Simulation(call, counts, order.astype(np.intp))


class Simulation(dict[str, NDArray[Any]]):
    """The trials, as NumPy columns that `pandas.DataFrame` takes as they are.

    The keys are total, success, outcome, event, effect, victory_points (NaN outside Fading Suns)
    and the six kinds of points.
    """

    def __init__(
        self, call: Call, counts: Counter[tuple[int, Ending]], order: NDArray[np.intp]
    ) -> None:
        cells = [{"total": total, **ending.columns()} for total, ending in counts]
        super().__init__({name: _column(name, cells, order) for name in cells[0]})
        self._call = call
        self._counts = counts

    def __repr__(self) -> str:
        return f"<Simulation of {self._headline()}>"

    def _repr_html_(self) -> str:
        trials = self._counts.total()
        bars = [(total, end.success, n / trials) for (total, end), n in self._counts.items()]
        outcomes: Counter[str] = Counter()
        for (_, ending), count in self._counts.items():
            outcomes[ending.outcome] += count
        table = [[name, n, markup.percent(n / trials)] for name, n in outcomes.most_common()]
        return markup.panel(
            markup.heading(self._headline()),
            pictures.histogram(bars, self._call, "share of the trials"),
            markup.table(["outcome", "trials", "share"], table),
            markup.notes(["These are estimates. odds(...) gives the exact figures."]),
        )

    def _headline(self) -> str:
        trials = self._counts.total()
        what = f"{trials:,} trial{'s' * (trials > 1)} of {pictures.describe(self._call)}"
        if all(ending.success is None for _, ending in self._counts):
            return what
        wins = sum(count for (_, ending), count in self._counts.items() if ending.success)
        low, high = map(markup.percent, _wilson_interval(wins, trials))
        return f"{what}: {markup.percent(wins / trials)} succeed (95% interval {low} to {high})"


def _column(name: str, cells: Sequence[dict[str, Any]], order: NDArray[np.intp]) -> NDArray[Any]:
    values = [cell[name] for cell in cells]
    if name == "victory_points":
        values = [math.nan if value is None else value for value in values]
    lookup = np.array(values, dtype=object if isinstance(values[0], str) else None)
    if lookup.dtype != object and not lookup.any():
        return np.zeros(len(order), lookup.dtype)  # takes no memory until it is written to
    return lookup.take(order)


def _wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    centre = (wins + _Z_95**2 / 2) / (trials + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (trials - wins) / trials + _Z_95**2 / 4) / (trials + _Z_95**2)
    return 0.0 if wins == 0 else centre - reach, 1.0 if wins == trials else centre + reach
