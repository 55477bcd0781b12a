"""The result of a simulation: NumPy columns that draw themselves."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from wilddie_widget.results import HISTORY_COLUMNS, Rows, markup
from wilddie_widget.results.drawing import Drawable, Drawing, caption
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES

from . import charts
from .moves import Ending

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from numpy.typing import NDArray

_Column: TypeAlias = "NDArray[Any]"

_MOST_COUNTS = 12
_Z_95 = 1.959964
_ESTIMATES = "These are estimates. odds(...) gives the exact figures."
_UNFILLED: Any = object()


class Simulation(Drawable, dict[str, _Column]):
    """The trials, as NumPy columns that `pandas.DataFrame` takes as they are.

    The keys are total, success, outcome, event, effect, victory_points (NaN in a rule without)
    and each kind of points. All but the first two fill on first use, to save time and memory.
    """

    def __init__(
        self,
        title: str,
        difficulty: int | None,
        totals: _Column,
        endings: Sequence[Ending],
        ended: _Column,
        likely: Sequence[int] = (),
    ) -> None:
        super().__init__({"total": totals, **dict.fromkeys(endings[0].columns(), _UNFILLED)})
        self._title = title
        self._difficulty = difficulty
        self._likely = likely
        self._totals = totals
        self._endings = endings
        self._ended = ended
        self._fill("success")

    def __getitem__(self, name: str) -> _Column:
        self._fill(name)
        return super().__getitem__(name)

    def __iter__(self) -> Iterator[str]:
        # Overriding this makes dict(), copy() and ** read the columns through __getitem__.
        return super().__iter__()

    def get(self, name: str, default: Any = None) -> Any:
        self._fill(name)
        return super().get(name, default)

    def pop(self, name: str, *default: Any) -> Any:
        self._fill(name)
        return super().pop(name, *default)

    def setdefault(self, name: str, default: Any = None) -> Any:
        self._fill(name)
        return super().setdefault(name, default)

    def popitem(self) -> Any:
        self._fill(*self)
        return super().popitem()

    def values(self) -> Any:
        self._fill(*self)
        return super().values()

    def items(self) -> Any:
        self._fill(*self)
        return super().items()

    def to_pandas(self) -> "pd.DataFrame":
        """Return a pandas DataFrame of the trials, with the column types of a history."""
        frame = self._ending_rows().to_pandas().take(self._ended).reset_index(drop=True)
        frame = frame.assign(total=self["total"], **self._added()).astype({"total": "Int64"})
        return frame[[*self]]

    def to_polars(self) -> "pl.DataFrame":
        """Return a polars DataFrame of the trials, with the column types of a history."""
        frame = self._ending_rows().to_polars()[self._ended]
        return frame.with_columns(total=self["total"], **self._added()).select(*self)

    def __repr__(self) -> str:
        return f"<Simulation of {self._headline()}>"

    def _repr_html_(self) -> str:
        import numpy as np

        trials = len(self._ended)
        outcomes: Counter[str] = Counter()
        for ending, count in zip(self._endings, np.bincount(self._ended).tolist(), strict=True):
            outcomes[ending.outcome] += count
        table = [[name, n, markup.percent(n / trials)] for name, n in outcomes.most_common()]
        tells = outcomes.keys() != {PLAIN_OUTCOMES[None]}
        return markup.panel(
            markup.heading(self._headline()),
            self._histogram().html(),
            self._counts(),
            markup.table(["outcome", "trials", "share"], table) if tells else "",
            markup.notes([self._spread_words()]),
        )

    def _handout(self) -> tuple[str, Sequence[Drawing]]:
        return self._headline(), [self._histogram(), caption(self._spread_words())]

    def _histogram(self) -> Drawing:
        import numpy as np

        bars = []
        for number, ending in enumerate(self._endings):
            totals, counts = np.unique(self._totals[self._ended == number], return_counts=True)
            shares = zip(totals.tolist(), (counts / len(self._ended)).tolist(), strict=True)
            bars += [(total, ending.success, share) for total, share in shares]
        return charts.histogram(
            bars, self._difficulty, "share of the trials", self._title, spanning=self._likely
        )

    def _counts(self) -> str:
        ends = [int(self._totals.min()), int(self._totals.max()), *self._likely]
        if len(totals := range(min(ends), max(ends) + 1)) > _MOST_COUNTS:
            return ""
        counts = [int((self._totals == total).sum()) for total in totals]
        return markup.table(["total", *map(number_text, totals)], [["trials", *counts]])

    def _spread_words(self) -> str:
        mean = number_text(self._totals.mean(), "z,.2f")
        return f"Mean total {mean}, standard deviation {self._totals.std():,.2f}. {_ESTIMATES}"

    def _ending_rows(self) -> Rows:
        rows = [ending.columns() for ending in self._endings]
        return Rows(rows, {name: HISTORY_COLUMNS.get(name, int) for name in rows[0]})

    def _added(self) -> dict[str, _Column]:
        """Return the columns that a user has put in."""
        return {name: self[name] for name in self.keys() - {"total", *self._endings[0].columns()}}

    def _fill(self, *names: str) -> None:
        for name in names:
            if super().get(name) is _UNFILLED:
                values = [ending.columns()[name] for ending in self._endings]
                self[name] = _spread(name, values, self._ended)

    def _headline(self) -> str:
        trials = len(self._ended)
        what = f"{trials:,} trial{'s' * (trials > 1)} of {self._title}"
        if all(ending.success is None for ending in self._endings):
            return what
        wins = int(
            _spread("success", [bool(end.success) for end in self._endings], self._ended).sum()
        )
        low, high = map(markup.percent, _wilson_interval(wins, trials))
        return f"{what}: {markup.percent(wins / trials)} succeed (95% interval {low} to {high})"


def _spread(name: str, values: list[Any], ended: _Column) -> _Column:
    """Turn each ending's value into each trial's."""
    import numpy as np

    if name == "victory_points":
        values = [math.nan if value is None else value for value in values]
    lookup = np.array(values, dtype=object if isinstance(values[0], str) else None)
    if lookup.dtype != object and not lookup.any():
        return np.zeros(len(ended), lookup.dtype)  # takes no memory until it is written to
    return lookup.take(ended)


def _wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    centre = (wins + _Z_95**2 / 2) / (trials + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (trials - wins) / trials + _Z_95**2 / 4) / (trials + _Z_95**2)
    return 0.0 if wins == 0 else centre - reach, 1.0 if wins == trials else centre + reach
