"""The interface that every variant, and your own house rule, is written against.

Subclass `Variant` and write `play`, which asks a `Turn` for dice and decisions and returns a
`Result`. The one method then serves rolls, exact odds and simulation.
"""

from .cards import STANDARD_DECK, Deck
from .chart import Chart, Effect
from .dice import D6, Die
from .outcomes import Event, Outcome
from .result import Result
from .settings import Declaration, option
from .turn import Turn
from .variant import Variant

__all__ = [
    "D6",
    "STANDARD_DECK",
    "Chart",
    "Deck",
    "Declaration",
    "Die",
    "Effect",
    "Event",
    "Outcome",
    "Result",
    "Turn",
    "Variant",
    "option",
]
