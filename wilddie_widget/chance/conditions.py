"""The rolls of a spread that meet some conditions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import is_flag
from wilddie_widget.limits import MAX_COMBINATIONS
from wilddie_widget.results import HISTORY_COLUMNS
from wilddie_widget.rules.cards import EVERY_CARD, parse_card

from .spread import Origin, Path, Spread

OF_THE_TRAIL = ("margin", "wild", "card")
"""What a condition may ask about, though no ending tells it."""

_NOT_PICKED = {"wild": None, "card": ""}
_TOTALS_TRIED = 2_000  # past those that are told apart, to see whether a condition settles


class Condition(NamedTuple):
    """What one column's value has to meet."""

    column: str
    wanted: Callable[[Any], object] | range | frozenset[object]
    words: str

    def test(self) -> Callable[[Any], bool]:
        """Return a test, which asks a function once about each value, and never about None."""
        if not callable(function := self.wanted):
            return function.__contains__
        return cache(lambda value: value is not None and bool(function(value)))


def read_condition(column: str, given: object) -> Condition:
    """Check a value, a collection or range of values, or a function of the value."""
    if callable(given):
        name = getattr(given, "__name__", "")
        words = f"{name}({column})" if name.isidentifier() else f"a condition on {column}"
        return Condition(column, given, words)
    if isinstance(given, range):
        _value(column, given.start)
        is_run = given.step == 1 and bool(given)
        words = f"from {given.start} to {given.stop - 1}" if is_run else f"in {given}"
        return Condition(column, given, f"{column} {words}")
    if isinstance(given, str) or not isinstance(given, Iterable):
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
    if column == "card" and value not in ("", None):
        return parse_card(value, EVERY_CARD)
    if kind is str and (value is None or isinstance(value, str)):
        return str(value or "")
    if kind is not str and (value is None or is_flag(value) or isinstance(value, Real)):
        return value.item() if hasattr(value, "item") else value  # NumPy's would show as such
    takes = {str: "text", bool: "True or False"}.get(kind, "a number")
    raise WildDieError(
        f"{column} takes {takes}, a collection of those or a function, not {shown(value)}.",
        field=column,
    )


class Among(Origin):
    """The part of another origin's spread that meets conditions. Its `share` may be 0.

    `difficulty` is that of every roll, if they share one.
    """

    def __init__(
        self, whole: Origin, conditions: Sequence[Condition], difficulty: int | None
    ) -> None:
        self._whole = whole
        self._conditions = conditions
        self._difficulty = difficulty
        known = {"margin"} if difficulty is not None else set()
        self._needs_detail = bool({each.column for each in conditions} & {*OF_THE_TRAIL} - known)
        self.words = [each.words for each in conditions]
        spread, self.share = self._selected(None, detailed=False)
        super().__init__(spread)

    def _anew(self, reach: int | None, *, detailed: bool) -> Spread:
        return self._selected(reach, detailed=detailed)[0]

    def _selected(self, reach: int | None, *, detailed: bool) -> tuple[Spread, Fraction]:
        tests = {each.column: each.test() for each in self._conditions}
        in_detail = detailed or self._needs_detail
        is_at_hand = reach is None and not in_detail
        whole = self._whole.spread if is_at_hand else self._whole.again(reach, detailed=in_detail)
        part, unsettled = self._part(whole, tests)
        if whole.listing and tests.keys() & {"total", "margin"}:
            first = whole.listing.lumped_from
            can_settle = unsettled is not None and unsettled < first + _TOTALS_TRIED // 2
            if can_settle or (whole.is_exact and not part.merged().has_small_tails):
                whole = self._whole.again(unsettled if can_settle else first, detailed=in_detail)
                part, unsettled = self._part(whole, tests)
        part = part._replace(is_exact=part.is_exact and unsettled is None)
        return part if detailed else part.merged(), Fraction(part.mass, whole.mass)

    def _part(
        self, whole: Spread, tests: Mapping[str, Callable[[Any], bool]]
    ) -> tuple[Spread, int | None]:
        """Also return the last total tried at which a test still changes its answer, if any."""
        paths = [*filter(None, (self._meeting(path, tests) for path in whole.paths))]
        changes: list[int] = []
        if whole.listing:
            difficulties = {self._against(path) for path in whole.paths}
            for column, shifts in [("total", {0}), ("margin", difficulties)]:
                if column in tests:
                    changes += _changes(tests[column], whole.listing.lumped_from, shifts)
        return whole._replace(paths=paths), max(changes, default=None)

    def _meeting(self, path: Path, tests: Mapping[str, Callable[[Any], bool]]) -> Path | None:
        columns, totals = path.ending.columns(), path.totals
        if not all(test(columns[name]) for name, test in tests.items() if name in columns):
            return None
        for column, shift in [("total", 0), ("margin", self._against(path))]:
            if test := tests.get(column):
                totals = {total: weight for total, weight in totals.items() if test(total - shift)}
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


def _changes(test: Callable[[Any], bool], first: int, shifts: Iterable[int]) -> Iterator[int]:
    """Yield the totals past `first` that a test tells from the one below, less any of `shifts`."""
    most = max(shifts)
    for value in range(first - most + 1, first - min(shifts) + _TOTALS_TRIED):
        if test(value) != test(value - 1):
            yield value + most
