"""The exact distribution of a roll."""

import math
import pickle
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from wilddie_widget.errors import WildDieError, closest, warn
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_TRIALS
from wilddie_widget.results import HISTORY_COLUMNS, Rows, markup
from wilddie_widget.results.drawing import Drawable, Drawing
from wilddie_widget.rules.difficulties import Opposition
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES
from wilddie_widget.rules.points import point_title

from . import odds_html
from .budget import FULL_BUDGET
from .conditions import OF_THE_TRAIL, Among, read_condition
from .explanation import Explanation, explain
from .figures import Figures
from .listing import LARGEST_TAIL
from .spread import Origin, error_words
from .subject import Subject
from .sums import Repetition

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

_COLUMNS = ("total", "success", "outcome", "event", "effect", "victory_points")
_NUMBERS = ("total", "victory_points")
_MEASURES = {
    "total": "sum of the totals",
    "success": "successes",
    "victory_points": "victory points",
}
# What the other side leaves out must leave room in the tail for the roller's own explosions.
_OTHER_SIDES_TAIL = LARGEST_TAIL / 1000
_LARGEST_ERROR = Fraction(1, 10**6)  # a chance is shown to six digits


class Odds(Drawable):
    """The exact chance of everything that a roll can come to. It draws itself in a notebook.

    Every figure is exact, explosions and all, but for `mean` and `variance`, which are floats.
    Only the list of totals has to stop somewhere, and `tail` is the chance of those it leaves out.
    Against the odds of dice that explode, every chance is within `tail` of the truth.
    """

    def __init__(self, subject: Subject, origin: Origin) -> None:
        self._subject = subject
        self._origin = origin
        self._figures = Figures(origin.spread)

    @property
    def p_success(self) -> Fraction | None:
        """The chance of success, or None if the roll is not judged."""
        return self._figures.p_success

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each outcome, likeliest first."""
        return self._figures.shares("outcome")

    @property
    def events(self) -> dict[str, Fraction]:
        """The chance of each event, likeliest first."""
        return self._figures.shares("event")

    @property
    def effects(self) -> dict[str, Fraction]:
        """The chance of each effect, likeliest first."""
        return self._figures.shares("effect")

    @property
    def victory_points(self) -> dict[int, Fraction]:
        """The chance of each number of victory points, in a rule that has them."""
        return dict(sorted(self._figures.shares("victory_points").items()))

    @property
    def totals(self) -> dict[int, Fraction]:
        """The chance of each total, from the lowest up."""
        return dict(self._figures.totals)

    @property
    def tail(self) -> Fraction:
        """The chance of a total above those in `totals`: under 1e-12, and 0 if nothing explodes."""
        return self._figures.tail

    @property
    def mean(self) -> float:
        """The mean total."""
        return self._figures.mean

    @property
    def variance(self) -> float:
        """The variance of the total."""
        return self._figures.variance

    @property
    def rows(self) -> Rows:
        """The joint distribution, with each chance as the float `p` and the text `fraction`."""
        figures, rows = self._figures, []
        for total, ending, weight in sorted(figures.cells(), key=lambda cell: cell[0]):
            chance = Fraction(weight, figures.whole)
            row = {"total": total, **ending.columns()}
            rows.append({**row, "p": float(chance), "fraction": markup.exact_text(chance)})
        columns = {name: HISTORY_COLUMNS.get(name, int) for name in (*_COLUMNS, *figures.kinds)}
        return Rows(rows, {**columns, "p": float, "fraction": str})

    def to_pandas(self) -> "pd.DataFrame":
        """Return `rows` as a pandas DataFrame."""
        return self.rows.to_pandas()

    def to_polars(self) -> "pl.DataFrame":
        """Return `rows` as a polars DataFrame."""
        return self.rows.to_polars()

    def given(self, **values: object) -> "Odds":
        """Return the odds among the rolls that meet every condition, as in `given(wild=1)`.

        A condition is a value, a collection or range of values, or a function of the value. It is
        on a column of `rows`, or on `margin`, `wild` (the Wild Die's first face) or `card`.
        """
        among = self._among(values)
        words = (*self._subject.conditions, *among.words)
        if not among.share:
            raise WildDieError(
                f"No roll has {', '.join(words)}{', or too few to tell' * bool(among.error)}."
                f"{self._misspelling(values)} See .rows for those there are."
            )
        if among.spread.error > _LARGEST_ERROR:
            raise WildDieError(
                f"Rolls with {', '.join(words)} are too rare for odds among them to be sound, as "
                "dice explode without end here. Ask for their chance, or about likelier rolls."
            )
        return Odds(self._subject._replace(conditions=words, call=None), among)

    def chance(self, **values: object) -> Fraction:
        """Return the share of rolls that meet every condition, which are those of `given`."""
        among = self._among(values)
        if not among.share and (hint := self._misspelling(values)):
            warn(f"No roll has {', '.join(among.words)}.{hint}")
        if is_exact(self) and among.error:
            warn(
                "The dice explode, and this condition tells very high totals apart. So the chance "
                f"is not exact, but {error_words(among.error)}. A condition with no upper end, "
                "such as lambda total: total >= 10, is exact."
            )
        return among.share

    def expected(self, column: str) -> float:
        """Return the mean of "total", of "victory_points", or of a kind of points gained."""
        if _known_column(column, (*_NUMBERS, *self._figures.kinds)) == "total":
            return self.mean
        return self._figures.expected(column)

    def explain(self) -> Explanation:
        """Return the cases that the rule tells apart, and what each adds to `p_success`.

        Each row has the `case` in words, its chance `p_case`, `p_success` within it, and their
        product, the `contribution`. The rows draw themselves as a tree.
        """
        if not judges_every_roll(self):
            way_out = "Explain one roll." if self._subject.is_sum else "Give it a difficulty."
            raise WildDieError(
                f"Not every roll here is judged, so there is no chance to explain. {way_out}",
                field="difficulty",
            )
        return explain(self._subject, self._origin.again(detailed=True))

    def repeated(self, n: int, of: str = "total") -> "Odds":
        """Return the odds of a sum over `n` independent rolls. That sum is their total.

        `of` is "total", "success" (which counts the successes), "victory_points" or a kind of
        points. Every roll starts with the same deck and the same points in hand.
        """
        n = whole_number(n, "n", 1, MAX_TRIALS)
        _known_column(of, (*_MEASURES, *self._figures.kinds))
        has = {"success": judges_every_roll(self), "victory_points": bool(self.victory_points)}
        if not has.get(of, True):
            way_out = "Give it a difficulty" if of == "success" else "Leave `of` out for totals"
            raise WildDieError(
                f"This roll has no {_MEASURES[of]} to add up. {way_out}.", field="of"
            )
        measure = _MEASURES.get(of) or point_title(of, 2)
        rolls = f"{n:,} {'repeat' if self._subject.is_sum else 'roll'}{'s' * (n > 1)}"
        name = f"the {measure} of {rolls} of {self._subject.title}"
        subject = Subject(name, is_sum=True, measure=measure)
        return Odds(subject, Repetition(self._origin, n, of, FULL_BUDGET))

    def __repr__(self) -> str:
        return f"<Odds of {odds_html.headline(self._subject, self._figures)}>"

    def __copy__(self) -> "Odds":
        return self

    def __deepcopy__(self, _: object) -> "Odds":
        return self

    def __getstate__(self) -> dict[str, Any]:
        try:
            pickle.dumps((self._subject, self._origin))
        except (pickle.PicklingError, AttributeError, TypeError):  # a lambda, or a local class
            return vars(Odds(self._subject._replace(call=None), Origin(self._origin.spread)))
        return vars(self)

    def _repr_html_(self) -> str:
        return odds_html.page(self._subject, self._figures)

    def _handout(self) -> tuple[str, Sequence[Drawing]]:
        return odds_html.handout(self._subject, self._figures)

    def _among(self, values: Mapping[str, object]) -> Among:
        subject = self._subject
        known = ("total",) if subject.is_sum else (*_COLUMNS, *OF_THE_TRAIL, *self._figures.kinds)
        conditions = [read_condition(_known_column(name, known), values[name]) for name in values]
        if "margin" in values and subject.difficulty is None and not subject.is_opposed:
            raise WildDieError(
                "This roll has no difficulty, and so no margin. Ask about its total.",
                field="margin",
            )
        if values.get("success") is not None and self.p_success is None:
            raise WildDieError(
                "This roll is not judged, so it neither succeeds nor fails. Give it a difficulty.",
                field="success",
            )
        return Among(self._origin, conditions, subject.difficulty)

    def _misspelling(self, values: Mapping[str, object]) -> str:
        """Suggest the names that occur, for a part of them or one a slip of the keys away."""
        for column in {"outcome", "event", "effect"} & values.keys():
            name, names = values[column], self._figures.shares(column)
            if isinstance(name, str) and name not in names:
                fuller = [repr(each) for each in names if name and name in each]
                if fuller and name not in PLAIN_OUTCOMES.values():
                    return f" Did you mean {' or '.join(fuller)}?"
                alike = [each for each in names if abs(len(each) - len(name)) < 3]
                return closest(name, alike, cutoff=0.8)
        return ""


def as_difficulty(given: object) -> object:
    """Return the other side's odds as what a call takes, and any other difficulty as it is."""
    return opposition_of(given) if isinstance(given, Odds) else given


def opposition_of(odds: Odds) -> Opposition:
    figures = odds._figures
    listing, weights = figures.spread.listing, figures.sure_by_total
    end = listing.end(weights, _OTHER_SIDES_TAIL) if listing else math.inf
    listed = {total: weight for total, weight in weights.items() if total < end}
    if not listed:
        raise WildDieError("These odds list no total to roll against.", field="difficulty")
    return Opposition(title_of(odds), listed, figures.whole - sum(listed.values()))


def title_of(odds: Odds) -> str:
    return odds._subject.title


def figures_of(odds: Odds) -> Figures:
    return odds._figures


def is_exact(odds: Odds) -> bool:
    return odds._figures.spread.is_exact


def judges_every_roll(odds: Odds) -> bool:
    """With no difficulty, a rule may still judge all of its rolls, or only its criticals."""
    return all(ending.success is not None for ending in odds._figures.masses)


def points_gained(odds: Odds) -> dict[str, dict[int, Fraction]]:
    """Return the chance of each net gain, for the kinds of points that the roll may change."""
    figures = odds._figures
    gains = {kind: dict(sorted(figures.shares(kind).items())) for kind in figures.kinds}
    return {kind: chances for kind, chances in gains.items() if any(chances)}


def _known_column(name: str, known: tuple[str, ...]) -> str:
    if name not in known:
        raise WildDieError(
            f"There is no such column here as {name!r}.{closest(str(name), known)} "
            f"Use one of {', '.join(known)}."
        )
    return name
