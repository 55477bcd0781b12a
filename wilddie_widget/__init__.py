"""Wild Die house rules for notebooks: a dice widget, a campaign, exact odds and statistics."""

from . import rules, variants
from .chance import compare, odds, simulate
from .errors import FaceNeeded, WildDieError, WildDieWarning
from .results import Roll, Rows
from .table.logs import read_log
from .table.table import Table

__all__ = [
    "FaceNeeded",
    "Roll",
    "Rows",
    "Table",
    "WildDieError",
    "WildDieWarning",
    "compare",
    "odds",
    "read_log",
    "rules",
    "simulate",
    "variants",
]
