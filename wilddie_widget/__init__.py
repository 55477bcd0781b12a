"""Wild Die house rules for notebooks: a dice widget, a campaign, exact odds and statistics."""

from wilddie_widget.table.table import Table

from . import rules, variants
from .analysis import fairness, luck
from .chance import Odds, Simulation, compare, odds, simulate
from .errors import FaceNeeded, WildDieError, WildDieWarning
from .history import History
from .logs import read_log, write_log
from .results import Roll, Rows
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
