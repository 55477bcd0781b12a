"""The ways in which a check can grow: by its goal, its dice, their sides, or its modifier."""

from collections.abc import Callable
from typing import NamedTuple

from wilddie_widget.limits import MAX_DICE, MAX_NUMBER
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.checks import Check
from wilddie_widget.rules.notation import Term, fault
from wilddie_widget.rules.takes import Checks, code_for, in_die_codes
from wilddie_widget.rules.variant import checks_of

_ANY_NUMBER = range(-MAX_NUMBER, MAX_NUMBER + 1)
_GOALS = range(1, 21)
_MODIFIERS = range(-5, 11)
_MOST_DICE_A_SLIDER = 20
_POOLS_A_SWEEP = 12
_MOST_STOPS = MAX_DICE


class Scale(NamedTuple):
    """Checks that differ in one thing. They are numbered, and the present one is at `place`.

    Of the places that are `allowed`, a slider offers the `everyday` ones, and sweeps start with
    the `first_run`. `word` names a place in short, where its whole check would not tell.
    """

    label: str
    place: int
    allowed: range
    everyday: range
    first_run: range
    check: Callable[[int], str]
    word: Callable[[int], str]

    def reach(self) -> range:
        """Return the everyday places, widened or moved to hold the present one."""
        low = max(min(self.everyday.start, self.place), self.place - _MOST_STOPS)
        high = min(max(self.everyday[-1], self.place), self.place + _MOST_STOPS)
        return self._allowed_among(low, high + 1)

    def run(self) -> range:
        """Return the places of the sweep that holds the present one. Runs abut."""
        length = len(self.first_run)
        start = self.place - (self.place - self.first_run.start) % length
        return self._allowed_among(start, start + length)

    def _allowed_among(self, start: int, stop: int) -> range:
        return range(max(start, self.allowed.start), min(stop, self.allowed.stop))


def scales_of(call: Call) -> list[Scale]:
    """Return each way in which its rule lets a call's check vary, in the order that it is read."""
    if call.goal is not None:
        return [Scale("Goal", call.goal, _ANY_NUMBER, _GOALS, _GOALS, str, number_text)]
    takes = checks_of(call.variant)
    if takes.notation:
        return _of_notation(call, takes)
    scales = _of_like_dice(call, takes)
    # A die code's pips are steps between its dice, and too small for a slider of their own.
    if takes.pips and not (scales and in_die_codes(takes)):
        scales.append(_modifier(call, takes))
    return scales


def skill_of(call: Call) -> str:
    """Return the label of the scale that stands for skill: in d20+5 it is the modifier."""
    labels = [scale.label for scale in scales_of(call)] or [""]
    return labels[-1 if checks_of(call.variant).notation else 0]


def _of_notation(call: Call, takes: Checks) -> list[Scale]:
    """Of several terms, none is the one whose dice vary. A count of successes has no modifier."""
    modifiers = [_modifier(call, takes)] if takes.pips else []
    if len(call.terms) != 1:
        return modifiers
    (term,) = call.terms

    def check(dice: int) -> str:
        return _notation((term._replace(dice=dice),), call.pips)

    counts = range(max(takes.fewest, 1), term.dice + 1)
    fewest = next(n for n in counts if not fault(term._replace(dice=n)))
    dice = _dice(term.dice, fewest, takes.most, check, str)
    return [dice] if term.is_count else [dice, *modifiers]


def _of_like_dice(call: Call, takes: Checks) -> list[Scale]:
    kinds, sides, scales = sorted(takes.sides), call.terms[0].sides, []

    def pool(dice: int) -> str:
        return code_for(takes, dice, sides, call.pips)

    def of_kind(place: int) -> str:
        return code_for(takes, call.dice, kinds[place], call.pips)

    if takes.fewest < takes.most:
        word = pool if in_die_codes(takes) else str
        scales.append(_dice(call.dice, takes.fewest, takes.most, pool, word))
    if takes.most and len(places := range(len(kinds))) > 1:
        place = kinds.index(sides)
        scales.append(
            Scale("Die", place, places, places, places, of_kind, lambda n: f"d{kinds[n]}")
        )
    return scales


def _dice(
    dice: int, fewest: int, most: int, check: Callable[[int], str], word: Callable[[int], str]
) -> Scale:
    everyday = range(fewest, fewest + _MOST_DICE_A_SLIDER)
    first_run = range(fewest, fewest + _POOLS_A_SWEEP)
    return Scale("Dice", dice, range(fewest, most + 1), everyday, first_run, check, word)


def _modifier(call: Call, takes: Checks) -> Scale:
    def check(pips: int) -> str:
        if takes.notation:
            return _notation(call.terms, pips)
        return code_for(takes, call.dice, call.terms[0].sides, pips)

    def word(pips: int) -> str:
        return number_text(pips, "+")

    return Scale("Modifier", call.pips, _ANY_NUMBER, _MODIFIERS, _MODIFIERS, check, word)


def _notation(terms: tuple[Term, ...], pips: int) -> str:
    return Check(0, pips, terms=terms).notation
