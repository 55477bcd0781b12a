"""Chances in words. The page rounds no exact figure itself."""

from fractions import Fraction

from msgspec import Struct

from wilddie_widget.chance import Odds, distribution
from wilddie_widget.chance.distribution import judges_every_roll
from wilddie_widget.results import markup
from wilddie_widget.results.wording import number_text


class Figure(Struct):
    """A chance to draw and to read. Its `fraction` starts with "≈" if that is too long to read."""

    p: float
    percent: str
    fraction: str


def figure(chance: Fraction, *, is_exact: bool = True) -> Figure:
    percent = ("" if is_exact else "≈\u00a0") + markup.percent(chance)
    return Figure(float(chance), percent, markup.fraction(chance, is_exact=is_exact))


def success(odds: Odds) -> Fraction | None:
    """Return the chance of success, unless some rolls lack the difficulty that would judge them."""
    return odds.p_success if judges_every_roll(odds) else None


def average(odds: Odds) -> str:
    """Word the mean of what a roll is worth: its victory points if it has any, or its total."""
    if odds.victory_points:
        return f"{odds.expected('victory_points'):.2f} VP"
    return f"total {number_text(odds.mean, '.1f')}"


def prospect(
    odds: Odds, *, brief: bool = False, with_average: bool = False, aim: str = "succeed"
) -> str:
    """Word what a roll promises. `brief` is for one that follows another in full."""
    succeed, on_average = ("", "") if brief else (f" to {aim}", " on average")
    parts = [] if (chance := success(odds)) is None else [markup.percent(chance) + succeed]
    if with_average or odds.victory_points or not parts:
        parts.append(average(odds) + on_average)
    return ", ".join(parts)


def exactly(odds: Odds) -> str:
    """Word the chance of success as a fraction, or as a decimal that is marked as rounded."""
    chance = success(odds)
    return "" if chance is None else in_full(figure(chance, is_exact=distribution.is_exact(odds)))


def in_full(chance: Figure) -> str:
    return f"exactly {chance.fraction}" if chance.fraction[0].isdigit() else chance.fraction
