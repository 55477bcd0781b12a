"""Wild Die house rules for notebooks: a dice widget, a campaign, exact odds and statistics."""

from . import rules, variants
from .errors import FaceNeeded, WildDieError, WildDieWarning
from .results import Roll, Rows

__all__ = [
    "FaceNeeded",
    "Roll",
    "Rows",
    "WildDieError",
    "WildDieWarning",
    "rules",
    "variants",
]
