"""Exact odds, comparison and simulation, all from the code that rolls."""

from .budget import TooMuchWork
from .columns import Simulation
from .comparison import compare
from .difficulty import ignores_difficulty
from .distribution import Odds, as_difficulty
from .exact import chances_of, odds, odds_of, success_of
from .policy import Policy, RollSoFar
from .simulation import simulate, simulation_of

__all__ = [
    "Odds",
    "Policy",
    "RollSoFar",
    "Simulation",
    "TooMuchWork",
    "as_difficulty",
    "chances_of",
    "compare",
    "ignores_difficulty",
    "odds",
    "odds_of",
    "simulate",
    "simulation_of",
    "success_of",
]
