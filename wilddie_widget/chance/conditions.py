"""The rolls of a spread that meet some conditions."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import is_flag
from wilddie_widget.limits import MAX_COMBINATIONS
from wilddie_widget.results import HISTORY_COLUMNS
from wilddie_widget.rules.cards import EVERY_CARD, parse_card

from .spread import Origin, Path, Spread, by_total, changed_function

OF_THE_TRAIL = ("margin", "wild", "card")
"""What a condition may ask about, though no ending tells it."""

_NOT_PICKED = {"wild": None, "card": ""}
_TOTALS_TRIED = 2_000  # past those that are told apart, to see whether a condition settles


class Condition(NamedTuple):
    """What one column's value has to meet."""

    column: str
    wanted: "_Remembering | range | frozenset[object]"
    words: str

    def accepts(self, value: object) -> bool:
        # A range would compare None with each of its numbers.
        return not (value is None and isinstance(self.wanted, range)) and value in self.wanted

    def last_change(self, first: int, last: int) -> int | None:
        """Return the last number from `first` on that is told from the one below, if any is.

        A function is tried only up to `last`.
        """
        wanted = self.wanted
        if isinstance(wanted, _Remembering):
            tried = range(last, first - 1, -1)
            return next((n for n in tried if (n in wanted) != (n - 1 in wanted)), None)
        ends = [*wanted[:1], *wanted[-1:]] if isinstance(wanted, range) else wanted
        numbers = [int(n) + 1 for n in ends if isinstance(n, int | float) and math.isfinite(n)]
        return max((n for n in numbers if n >= first), default=None)


class _Remembering:
    """The values that a function accepts. It is asked once about each, and never about None."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        self._function = function
        self._answers: dict[object, bool] = {}

    def __contains__(self, value: object) -> bool:
        if value is not None and value not in self._answers:
            self._answers[value] = bool(self._function(value))
        return self._answers.get(value, False)

    def has_changed(self) -> bool:
        return any(bool(self._function(value)) != was for value, was in self._answers.items())


def read_condition(column: str, given: object) -> Condition:
    """Check a value, a collection or range of values, or a function of the value."""
    if callable(given):
        name = getattr(given, "__name__", "")
        words = f"{name}({column})" if name.isidentifier() else f"its {column} picked by a function"
        return Condition(column, _Remembering(given), words)
    if isinstance(given, range):
        _value(column, given.start)
        is_run = given.step == 1 and bool(given)
        words = f"from {given.start} to {given.stop - 1}" if is_run else f"in {given}"
        return Condition(column, given, f"{column} {words}")
    if isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        value = _value(column, given)
        return Condition(column, frozenset([value]), f"{column}={value!r}")
    values = [_value(column, each) for each in islice(given, MAX_COMBINATIONS + 1)]
    if len(values) > MAX_COMBINATIONS:
        raise WildDieError(
            f"{column} lists over {MAX_COMBINATIONS:,} values. Give a range or a function.",
            field=column,
        )
    listed = sorted(values, key=str) if isinstance(given, set | frozenset) else values
    return Condition(column, frozenset(values), f"{column} in {shown(listed)}")


def _value(column: str, value: Any) -> object:
    kind = HISTORY_COLUMNS.get(column, int)
    value = value.item() if getattr(value, "ndim", None) == 0 else value  # NumPy's, as Python's
    if column == "card" and value not in ("", None):
        return parse_card(value, EVERY_CARD)
    if kind is str and (value is None or isinstance(value, str)):
        return str(value or "")
    if kind is not str and (value is None or is_flag(value) or isinstance(value, Real)):
        return value
    takes = {str: "text", bool: "True or False"}.get(kind, "a number")
    raise WildDieError(
        f"{column} takes {takes}, a collection of those or a function, not {shown(value)}.",
        field=column,
    )


class Among(Origin):
    """The part of another origin's spread that meets conditions.

    Its `share` may be 0, and is within `error` of the truth. `difficulty` is that of every roll, if
    they share one.
    """

    def __init__(
        self, whole: Origin, conditions: Sequence[Condition], difficulty: int | None
    ) -> None:
        self._whole = whole
        self._conditions = {each.column: each for each in conditions}
        self._difficulty = difficulty
        known = {"margin"} if difficulty is not None else set()
        self._needs_detail = bool(self._conditions.keys() & {*OF_THE_TRAIL} - known)
        self.words = [each.words for each in conditions]
        spread, self.share, self.error = self._selected(None, detailed=False)
        super().__init__(spread)

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:
        for each in self._conditions.values():
            if isinstance(each.wanted, _Remembering) and each.wanted.has_changed():
                raise changed_function()
        return self._selected(reach, detailed=detailed)[0]

    def _selected(self, reach: int | None, *, detailed: bool) -> tuple[Spread, Fraction, Fraction]:
        in_detail = detailed or self._needs_detail
        is_at_hand = reach is None and not in_detail
        whole = self._whole.spread if is_at_hand else self._whole.again(reach, detailed=in_detail)
        part, unsettled = self._part(whole), self._unsettled(whole)
        if whole.listing and self._conditions.keys() & {"total", "margin"}:
            first = whole.listing.lumped_from
            can_settle = unsettled is not None and unsettled < first + _TOTALS_TRIED // 2
            if can_settle or not part.merged().has_small_tails:
                whole = self._whole.again(unsettled if can_settle else first, detailed=in_detail)
                part, unsettled = self._part(whole), self._unsettled(whole)
        share, error = Fraction(part.mass, whole.mass), whole.error
        if whole.listing and unsettled is not None:
            error += Fraction(whole.listing.lump(by_total(whole.paths)), whole.mass)
        part = part._replace(error=error / (share or 1))
        return part if detailed else part.merged(), share, error

    def _unsettled(self, whole: Spread) -> int | None:
        """Return the last total in the lump at which a condition changes its answer, if any."""
        if not whole.listing:
            return None
        first, changes = whole.listing.lumped_from, []
        for column, shifts in [("total", {0}), ("margin", {*map(self._against, whole.paths)})]:
            if condition := self._conditions.get(column):
                values = first - max(shifts) + 1, first - min(shifts) + _TOTALS_TRIED
                if (value := condition.last_change(*values)) is not None:
                    changes.append(value + max(shifts))
        return max(changes, default=None)

    def _part(self, whole: Spread) -> Spread:
        return whole._replace(paths=[*filter(None, map(self._meeting, whole.paths))])

    def _meeting(self, path: Path) -> Path | None:
        tests = {column: each.accepts for column, each in self._conditions.items()}
        columns, totals = path.ending.columns(), path.totals
        if not all(tests[name](columns[name]) for name in tests.keys() & columns):
            return None
        for column, shift in [("total", 0), ("margin", self._against(path))]:
            if test := tests.get(column):
                totals = {n: weight for n, weight in totals.items() if test(n - shift)}
        path = path._replace(totals=totals)
        for column in tests.keys() & _NOT_PICKED:
            topic = path.trail.first_pick(column)
            answers = path.trail.answers[topic] if topic else [_NOT_PICKED[column]]
            if not (kept := [*filter(tests[column], answers)]):
                return None
            path = path.narrowed(topic, kept) if topic else path
        return path if totals else None

    def _against(self, path: Path) -> int:
        return path.difficulty or 0 if self._difficulty is None else self._difficulty
