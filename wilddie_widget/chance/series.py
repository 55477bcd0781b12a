"""Arithmetic on lists of whole-number weights, one for each total from the lowest up."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import add, sub


def product(first: Sequence[int], second: Sequence[int], limit: int | None = None) -> list[int]:
    """Return the weights of a sum, given those of its two parts, as far as `limit`."""
    if not (first and second):
        return []
    shorter, longer = sorted([first, second], key=len)
    length = len(first) + len(second) - 1
    length = length if limit is None else min(length, limit)
    shifts, is_running = _fewest_shifts(shorter)
    summed = _shifted_sum(longer, shifts, length)
    return [*accumulate(summed)] if is_running else summed


def passes(weights: Sequence[int]) -> int:
    """Return how often `product` goes over a longer list to multiply it by these weights."""
    shifts, is_running = _fewest_shifts(weights)
    return sum(1 if abs(times) == 1 else 2 for times in shifts.values()) + is_running


def _shifted_sum(weights: Sequence[int], shifts: Mapping[int, int], length: int) -> list[int]:
    """Add up copies of `weights`, each moved up and multiplied, as far as `length`."""
    result = [0] * length
    for shift, times in shifts.items():
        if times and shift < length:
            span, copy = slice(shift, shift + len(weights)), weights[: length - shift]
            if abs(times) != 1:
                copy = [weight * abs(times) for weight in copy]
            result[span] = map(add if times > 0 else sub, result[span], copy)
    return result


def _fewest_shifts(weights: Sequence[int]) -> tuple[dict[int, int], bool]:
    """Return the weights by place, or else their changes, which a running sum turns back.

    A die's faces weigh the same, so whatever its sides it has just two changes.
    """
    direct = {place: weight for place, weight in enumerate(weights) if weight}
    steps = map(sub, [*weights, 0], [0, *weights])
    changes = {place: change for place, change in enumerate(steps) if change}
    return (changes, True) if len(changes) + 1 < len(direct) else (direct, False)
