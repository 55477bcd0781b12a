"""Wild Die house rules for notebooks: a dice widget, a campaign, exact odds and statistics."""

from . import rules, variants
from .analysis import fairness, luck, write_log
from .chance import History, Odds, Simulation, compare, odds, simulate
from .errors import FaceNeeded, WildDieError, WildDieWarning
from .results import Roll, Rows
from .table.logs import read_log
from .table.table import Table
from .widget import WildDieWidget

__all__ = [
    "FaceNeeded",
    "History",
    "Odds",
    "Roll",
    "Rows",
    "Simulation",
    "Table",
    "WildDieError",
    "WildDieWarning",
    "WildDieWidget",
    "compare",
    "fairness",
    "luck",
    "odds",
    "read_log",
    "rules",
    "simulate",
    "variants",
    "write_log",
]
