"""The interface that every variant, and your own house rule, is written against.

Subclass `Variant` and write `play`, which asks a `Turn` for dice and decisions and returns a
`Result`. The one method then serves rolls, exact odds and simulation.
"""

from .cards import STANDARD_DECK, Deck
from .chart import Chart, Effect
from .dice import D6, Die
from .outcomes import Event, Outcome
from .pools import Pool
from .result import Result
from .settings import Declaration, option
from .takes import Checks
from .turn import Turn
from .variant import Variant
from .wounds import Wound, WoundTrack

__all__ = [
    "D6",
    "STANDARD_DECK",
    "Chart",
    "Checks",
    "Deck",
    "Declaration",
    "Die",
    "Effect",
    "Event",
    "Outcome",
    "Pool",
    "Result",
    "Turn",
    "Variant",
    "Wound",
    "WoundTrack",
    "option",
]
