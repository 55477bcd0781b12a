"""The exact distribution of a roll."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from wilddie_widget.errors import WildDieError, closest
from wilddie_widget.results import HISTORY_COLUMNS, Rows, markup
from wilddie_widget.rules.difficulties import Opposition

from . import charts
from .listing import LARGEST_TAIL, Listing
from .moves import Ending

_COLUMNS = ("total", "success", "outcome", "event", "effect", "victory_points")
_NUMBERS = ("total", "victory_points")
# What the other side leaves out must leave room in the tail for the roller's own explosions.
_OTHER_SIDES_TAIL = LARGEST_TAIL / 1000


class Odds:
    """The exact chance of everything that a roll can come to. It draws itself in a notebook.

    Every figure is exact, explosions and all, but for `mean` and `variance`, which are floats.
    Only the list of totals has to stop somewhere, and `tail` is the chance of those it leaves out.
    Against the odds of dice that explode, every chance is within `tail` of the truth.
    """

    def __init__(
        self,
        title: str,
        difficulty: int | None,
        weights: Mapping[Ending, Mapping[int, int]],
        listing: Listing | None,
        condition: str = "",
        *,
        is_exact: bool = True,
    ) -> None:
        self._subject = title
        self._difficulty = difficulty
        self._weights = weights
        self._listing = listing
        self._condition = condition
        self._is_exact = is_exact
        self._kinds = [kind for kind, _ in next(iter(weights)).points]
        self._masses = {ending: sum(by_total.values()) for ending, by_total in weights.items()}
        self._whole = sum(self._masses.values())

    @property
    def p_success(self) -> Fraction | None:
        """The chance of success, or None if the roll is not judged."""
        shares = self._shares("success")
        return shares.get(True, Fraction(0)) if shares else None

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each outcome, likeliest first."""
        return self._shares("outcome")

    @property
    def events(self) -> dict[str, Fraction]:
        """The chance of each event, likeliest first."""
        return self._shares("event")

    @property
    def effects(self) -> dict[str, Fraction]:
        """The chance of each effect, likeliest first."""
        return self._shares("effect")

    @property
    def victory_points(self) -> dict[int, Fraction]:
        """The chance of each number of victory points, in a rule that has them."""
        return dict(sorted(self._shares("victory_points").items()))

    @property
    def totals(self) -> dict[int, Fraction]:
        """The chance of each total, from the lowest up."""
        return dict(self._totals)

    @property
    def tail(self) -> Fraction:
        """The chance of a total above those in `totals`: under 1e-12, and 0 if nothing explodes."""
        unlisted = sum(weight for total, weight in self._by_total.items() if self._in_tail(total))
        return Fraction(unlisted, self._whole)

    @property
    def mean(self) -> float:
        """The mean total."""
        return float(self._moment(1))

    @property
    def variance(self) -> float:
        """The variance of the total."""
        return float(self._moment(2) - self._moment(1) ** 2)

    @property
    def rows(self) -> Rows:
        """The joint distribution, with each chance as the float `p` and the text `fraction`."""
        rows = []
        for total, ending, weight in sorted(self._cells(), key=lambda cell: cell[0]):
            chance = Fraction(weight, self._whole)
            row = {"total": total, **ending.columns()}
            rows.append({**row, "p": float(chance), "fraction": markup.exact_text(chance)})
        columns = {name: HISTORY_COLUMNS[name] for name in _COLUMNS} | dict.fromkeys(
            self._kinds, int
        )
        return Rows(rows, {**columns, "p": float, "fraction": str})

    def given(self, **values: object) -> "Odds":
        """Return the odds among the rolls with these values, as in `given(event="wild_one")`."""
        for name in values:
            _known_column(name, (*_COLUMNS, *self._kinds))
        lumped_from = self._listing.lumped_from if self._listing else math.inf
        kept = {}
        for ending, by_total in self._weights.items():
            columns = ending.columns()
            if all(columns[name] == value for name, value in values.items() if name != "total"):
                kept[ending] = {
                    total: weight
                    for total, weight in by_total.items()
                    if "total" not in values or values["total"] == total < lumped_from
                }
        conditions = [f"{name}={value!r}" for name, value in values.items()]
        condition = ", ".join(filter(None, [self._condition, *conditions]))
        if not (kept := {ending: by_total for ending, by_total in kept.items() if by_total}):
            raise WildDieError(f"No listed roll has {condition}. See .rows for those there are.")
        return Odds(
            self._subject, self._difficulty, kept, self._listing, condition, is_exact=self._is_exact
        )

    def expected(self, column: str) -> float:
        """Return the mean of "total", of "victory_points", or of a kind of points gained."""
        if _known_column(column, (*_NUMBERS, *self._kinds)) == "total":
            return self.mean
        return float(sum(value * chance for value, chance in self._shares(column).items()))

    def __repr__(self) -> str:
        return f"<Odds of {self._title()}: {self._headline()}>"

    def _repr_html_(self) -> str:
        bars = [(total, ending.success, w / self._whole) for total, ending, w in self._cells()]
        groups = {"outcome": self.outcomes, "event": self.events, "effect": self.effects}
        table = [
            [kind, name, markup.percent(chance), markup.fraction(chance, is_exact=self._is_exact)]
            for kind, chances in groups.items()
            for name, chance in chances.items()
        ]
        spread = f"Mean total {self.mean:.2f}, standard deviation {self.variance**0.5:.2f}."
        if self.victory_points:
            spread += f" Mean victory points {self.expected('victory_points'):.3f}."
        if self.tail >= LARGEST_TAIL:
            spread += (
                f" These two are only rough: a share of {markup.fraction(self.tail)} has a total "
                f"of {self._end} or more, and listing those would take too long."
            )
        return markup.panel(
            markup.heading(f"{self._title()}: {self._headline()}"),
            charts.histogram(bars, self._difficulty, "chance", self._title()).html()
            if bars
            else "",
            markup.table(["", "", "chance", "exactly"], table),
            markup.notes([spread]),
        )

    def _title(self) -> str:
        return self._subject + (self._condition and f", given {self._condition}")

    def _headline(self) -> str:
        chance = self.p_success
        about = "" if self._is_exact else "≈ "
        return "unjudged" if chance is None else f"{about}{markup.percent(chance)} to succeed"

    @cached_property
    def _by_total(self) -> dict[int, int]:
        weights: Counter[int] = Counter()
        for by_total in self._weights.values():
            weights.update(by_total)
        return dict(sorted(weights.items()))

    @cached_property
    def _totals(self) -> dict[int, Fraction]:
        listed = (entry for entry in self._by_total.items() if not self._in_tail(entry[0]))
        return {total: Fraction(weight, self._whole) for total, weight in listed}

    @cached_property
    def _end(self) -> int | None:
        # Each condition has its own, since the whole roll's tail may be all that it leaves.
        return self._listing.end(self._by_total) if self._listing else None

    def _in_tail(self, total: int) -> bool:
        return self._end is not None and total >= self._end

    def _cells(self) -> Iterator[tuple[int, Ending, int]]:
        for ending, by_total in self._weights.items():
            for total, weight in by_total.items():
                if not self._in_tail(total):
                    yield total, ending, weight

    def _shares(self, column: str) -> dict[Any, Fraction]:
        weights: Counter[object] = Counter()
        for ending, mass in self._masses.items():
            if (value := ending.columns()[column]) not in {None, ""}:
                weights[value] += mass
        return {value: Fraction(weight, self._whole) for value, weight in weights.most_common()}

    def _moment(self, power: int) -> Fraction:
        return Fraction(sum(t**power * w for t, w in self._by_total.items()), self._whole)


def as_difficulty(given: object) -> object:
    """Return the other side's odds as what a call takes, and any other difficulty as it is."""
    return opposition_of(given) if isinstance(given, Odds) else given


def opposition_of(odds: Odds) -> Opposition:
    weights = odds._by_total
    end = odds._listing.end(weights, _OTHER_SIDES_TAIL) if odds._listing else math.inf
    listed = {total: weight for total, weight in weights.items() if total < end}
    if not listed:
        raise WildDieError("These odds list no total to roll against.", field="difficulty")
    return Opposition(odds._title(), listed, odds._whole - sum(listed.values()))


def title_of(odds: Odds) -> str:
    return odds._title()


def is_exact(odds: Odds) -> bool:
    return odds._is_exact


def judges_every_roll(odds: Odds) -> bool:
    """With no difficulty, a rule may still judge all of its rolls, or only its criticals."""
    return all(ending.success is not None for ending in odds._masses)


def points_gained(odds: Odds) -> dict[str, dict[int, Fraction]]:
    """Return the chance of each net gain, for the kinds of points that the roll may change."""
    gains = {kind: dict(sorted(odds._shares(kind).items())) for kind in odds._kinds}
    return {kind: chances for kind, chances in gains.items() if any(chances)}


def _known_column(name: str, known: tuple[str, ...]) -> str:
    if name not in known:
        raise WildDieError(
            f"There is no such column here as {name!r}.{closest(str(name), known)} "
            f"Use one of {', '.join(known)}."
        )
    return name
