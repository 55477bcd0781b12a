"""Chances in words. The page rounds no exact figure itself."""

from fractions import Fraction

from msgspec import Struct

from wilddie_widget.chance import Odds
from wilddie_widget.chance.distribution import judges_every_roll
from wilddie_widget.results import markup
from wilddie_widget.results.wording import number_text


class Figure(Struct):
    """A chance to draw and to read. Its `fraction` starts with "≈" if that is too long to read."""

    p: float
    percent: str
    fraction: str


def figure(chance: Fraction) -> Figure:
    return Figure(float(chance), markup.percent(chance), markup.fraction(chance))


def success(odds: Odds) -> Fraction | None:
    """Return the chance of success, unless some rolls lack the difficulty that would judge them."""
    return odds.p_success if judges_every_roll(odds) else None


def average(odds: Odds) -> str:
    """Word the mean of what a roll is worth: its victory points if it has any, or its total."""
    if odds.victory_points:
        return f"{odds.expected('victory_points'):.2f} VP"
    return f"total {number_text(odds.mean, '.1f')}"


def prospect(odds: Odds, *, brief: bool = False, with_average: bool = False) -> str:
    """Word what a roll promises. `brief` is for one that follows another in full."""
    succeed, on_average = ("", "") if brief else (" to succeed", " on average")
    parts = [] if (chance := success(odds)) is None else [markup.percent(chance) + succeed]
    if with_average or odds.victory_points or not parts:
        parts.append(average(odds) + on_average)
    return ", ".join(parts)


def exactly(odds: Odds) -> str:
    """Word the chance of success as a fraction, or as a decimal that is marked as rounded."""
    text = "" if (chance := success(odds)) is None else markup.fraction(chance)
    return f"exactly {text}" if text[:1].isdigit() else text
