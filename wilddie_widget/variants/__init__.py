"""The four house rules, their three base rules, plain d6s, Savage Worlds, and any dice."""

from .card_chart import CardChart
from .d6_classic import D6Classic
from .d6_legend import D6Legend
from .d6_plain import D6Plain
from .d20_wild import D20Wild
from .dice import Dice
from .fading_suns_1d20 import FadingSuns1d20
from .fading_suns_2d20 import FadingSuns2d20
from .hero_points import HeroPoints
from .savage_worlds import SavageWorlds

# In the order of the widget's menu.
__all__ = [  # noqa: RUF022
    "D20Wild",
    "HeroPoints",
    "CardChart",
    "FadingSuns2d20",
    "D6Classic",
    "D6Legend",
    "FadingSuns1d20",
    "D6Plain",
    "SavageWorlds",
    "Dice",
]
