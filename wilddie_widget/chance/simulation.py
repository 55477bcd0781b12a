"""Many independent rolls at once."""

from collections.abc import Sequence
from contextlib import suppress

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import read_seed, whole_number
from wilddie_widget.libraries import require
from wilddie_widget.limits import MAX_SEED_BITS, MAX_TRIALS
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call
from wilddie_widget.rules.cards import NONE_DRAWN, Drawn
from wilddie_widget.variants.registry import resolve_variant

from .charts import describe, visible_totals
from .columns import Simulation
from .distribution import Odds, as_difficulty
from .exact import odds_of
from .forgotten_variant import needs_a_variant
from .opposed import difficulties_of
from .policy import Chooser, Policy
from .probe import Situation
from .tree import Node

_FEW_TRIALS = 200
_BUDGET_FOR_AN_AXIS = 2_000


@needs_a_variant
def simulate(
    variant: str | Variant,
    check: str | int,
    difficulty: int | str | Odds | None = None,
    *,
    n: int,
    seed: int | None = None,
    policy: Policy = None,
    **declarations: object,
) -> Simulation:
    """Throw the dice of `n` independent rolls, each with a full deck and every spend open.

    The trials follow the same tree of the rule as `odds` does, so they check its weights, and not
    the rule. `policy` and the declarations are those of `odds`. The other side's `Odds` give
    each trial a difficulty of its own.

    A seed repeats the trials for as long as NumPy and this package stay the same; for dice that
    never change, seed a `Table`.
    """
    call = make_call(resolve_variant(variant), check, as_difficulty(difficulty), declarations)
    n = whole_number(n, "n", 1, MAX_TRIALS)
    likely = _likely_totals(call) if n <= _FEW_TRIALS else []
    return simulation_of(call, n, seed=seed, policy=policy, likely=likely)


def simulation_of(
    call: Call,
    n: int,
    *,
    seed: int | None = None,
    drawn: Drawn = NONE_DRAWN,
    policy: Policy = None,
    likely: Sequence[int] = (),
) -> Simulation:
    """Simulate a call, with the same deck in every trial and every spend open.

    Its picture shows the `likely` totals, whether they fell or not.
    """
    require("numpy", "A simulation")
    from .sampling import throw_trials

    if seed is not None:
        seed = read_seed(seed) % 2 ** (MAX_SEED_BITS + 1)  # NumPy takes no negative seed
    chooser = Chooser(policy, call)
    root = Node(Situation.of(call, chooser.takes, drawn))
    trials = throw_trials(root, chooser, difficulties_of(call), n, seed)
    difficulty = None if call.opposition else call.difficulty
    return Simulation(describe(call, chooser, drawn), difficulty, *trials, likely)


def _likely_totals(call: Call) -> list[int]:
    """Return the totals whose absence from a few trials is worth seeing, if that is quick."""
    with suppress(WildDieError):
        totals = odds_of(call, budget=_BUDGET_FOR_AN_AXIS).totals
        return visible_totals({total: float(chance) for total, chance in totals.items()}, 0.1)
    return []
