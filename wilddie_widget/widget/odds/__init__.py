"""The queries behind the Odds tab, and behind the chances on the Roll tab."""

from .choices import choice_odds
from .deck import deck_odds
from .forecast import forecast
from .pairs import pair_grid
from .sliders import odds_sliders
from .sweeps import odds_by_skill, odds_table
from .totals import odds_totals
from .trials import more_trials, rate_band

__all__ = [
    "choice_odds",
    "deck_odds",
    "forecast",
    "more_trials",
    "odds_by_skill",
    "odds_sliders",
    "odds_table",
    "odds_totals",
    "pair_grid",
    "rate_band",
]
