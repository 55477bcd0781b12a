"""The interface that every variant, and your own house rule, is written against.

Subclass `Variant` and write `play`, which asks a `Turn` for dice and decisions and returns a
`Result`. The one method then serves rolls, exact odds and simulation.
"""

from .dice import D6, Die
from .result import Result
from .settings import Declaration, option
from .turn import Turn
from .variant import Variant

__all__ = ["D6", "Declaration", "Die", "Result", "Turn", "Variant", "option"]
