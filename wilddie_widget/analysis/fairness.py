"""Is this die loaded? Pearson's chi-square test of its faces."""

from collections import Counter
from collections.abc import Iterable, Sequence

from wilddie_widget.errors import WildDieError, refuses_unknown_keywords
from wilddie_widget.limits import FEWEST_THROWS_A_FACE
from wilddie_widget.results import Row, Rows, markup

from . import phrases
from .charts import faces_chart
from .face_sources import tally_counts, tally_source
from .faces import Tallies
from .grouping import read_by
from .inference import ALPHA, chi_square_test, detectable_bias, holm

_GROUPINGS = {"character": str, "session": int, "role": str}
_COLUMNS = {
    "sides": int,
    "physical": bool,
    "throws": int,
    "chi_square": float,
    "p_value": float,
    "detectable_bias": float,
    "verdict": str,
}
_MOST_CHARTS = 4
_MOST_LISTED = 20


class Fairness(Rows):
    """What `fairness` returns: a row for each kind of die."""

    def __init__(self, tallies: Tallies, by: Sequence[str], notes: Iterable[str] = ()) -> None:
        self._by = tuple(by)
        self._tallies = tallies
        rows = _tested(tallies, self._by)
        columns = {name: _GROUPINGS.get(name, str) for name in by} | _COLUMNS
        super().__init__(rows, columns, [*notes, *_explanations(rows)])

    @property
    def summary(self) -> str:
        """The verdict, in one sentence, and a question if much of a log did not fit its variant."""
        return phrases.with_doubt(self._verdict(), self.notes)

    def _verdict(self) -> str:
        if not self:
            return "No faces were recorded, so there is nothing to test."
        if biased := [row for row in self if row["verdict"] == "biased"]:
            return self._accusation(biased)
        if tested := [row for row in self if row["verdict"] != "too_few"]:
            weakest = max(tested, key=lambda row: row["detectable_bias"])
            return (
                f"No sign of bias in {phrases.listed([self._name(row) for row in tested])}, where "
                f"a face that fell {_share(weakest['detectable_bias'])} too often would usually "
                "have been caught."
            )
        nearest = max(self, key=lambda row: row["throws"] / row["sides"])
        return (
            f"Too few throws for a verdict: {self._name(nearest)} has {nearest['throws']:,}, "
            f"and needs {FEWEST_THROWS_A_FACE * nearest['sides']:,}."
        )

    def counts(self, row: Row) -> tuple[int, ...]:
        """Return how often each face fell for one of its rows, from the 1 up."""
        tally = self._tallies[tuple(row[name] for name in self._by), row["sides"], row["physical"]]
        return tuple(tally[face] for face in range(1, row["sides"] + 1))

    def _accusation(self, biased: Sequence[Row]) -> str:
        worst = min(biased, key=lambda row: row["p_value"])
        counts, expected = self.counts(worst), worst["throws"] / worst["sides"]
        count = max(counts, key=lambda count: abs(count - expected))
        names = phrases.listed([self._name(row) for row in biased])
        which = "looks biased: its" if len(biased) == 1 else "look biased: on the worst, the"
        return phrases.capitalized(
            f"{names} {which} {counts.index(count) + 1} fell {phrases.counted(count, 'time')} "
            f"where about {expected:,.0f} were expected ({phrases.p_text(worst['p_value'])})."
        )

    def _name(self, row: Row) -> str:
        has_generated = not all(physical for _, _, physical in self._tallies)
        kind = "" if not has_generated else "real " if row["physical"] else "generated "
        named = [name for name in self._by if name != "die" or row[name]]
        group = f" ({phrases.group_name(row, named)})" if named else ""
        return f"the {kind}d{row['sides']}{group}"

    def _most_telling_first(self) -> list[Row]:
        return sorted(self, key=lambda row: (row["verdict"] == "too_few", row["p_value"]))

    def _sample(self) -> list[Row]:
        rows = self._most_telling_first()
        return rows if len(rows) <= _MOST_LISTED else [*rows[:_MOST_LISTED], {}]

    def _figure(self) -> str:
        charts = [
            faces_chart(
                self.counts(row),
                phrases.capitalized(
                    f"{self._name(row)}: {phrases.counted(row['throws'], 'throw')}"
                ),
            ).html()
            for row in self._most_telling_first()[:_MOST_CHARTS]
        ]
        remark = phrases.drawn_note(len(charts), len(self))
        return markup.heading(self.summary) + "".join(charts) + remark


@refuses_unknown_keywords
def fairness(
    source: object = None,
    *,
    by: str | Sequence[str] | None = None,
    sides: int | None = None,
    counts: object = None,
    variant: object = None,
) -> Fairness:
    """Test whether each kind of die shows all of its faces equally often.

    Args:
        source: A table, its `history` or `dice_history`, a DataFrame of either, the path of a log,
            a campaign or a file of faces or counts, or a list of faces.
        by: "character", "session" or "role", or several of them, to test their dice apart.
        sides: The die that bare faces come from. For other sources, the only die to test.
        counts: In place of `source`, how often each face fell, from the 1 up.
        variant: The variant of a log that names none, or your own house rule that it names.

    Returns:
        A row for each kind of die, real and generated apart. Each of a file's named dice or rows
        of counts has its own, with a column `die`. Each `p_value` is that row's own, while
        `verdict` allows for the number of rows. `detectable_bias` is the excess of one face that
        would be found four times in five: 0.25 is a quarter more often than its share.
    """
    columns = read_by(by, _GROUPINGS)
    if (source is None) == (counts is None):
        raise WildDieError(
            "fairness takes either a source or counts: fairness(table), fairness([3, 1, 6], "
            "sides=6) or fairness(counts=[9, 12, 8, 11, 10, 10])."
        )
    if counts is not None:
        return Fairness(*tally_counts(counts, columns, sides))
    return Fairness(*tally_source(source, columns, sides, variant))


def _tested(tallies: Tallies, by: Sequence[str]) -> list[Row]:
    rows: list[Row] = [
        dict(zip(by, group, strict=True)) | _figures(tally, sides, physical)
        for (group, sides, physical), tally in tallies.items()
    ]
    # Named dice stay in their file's order.
    ordered_by = [*(name for name in by if name in _GROUPINGS), "sides", "physical"]
    rows.sort(key=lambda row: [(row[name] is None, row[name]) for name in ordered_by])
    valid = [row for row in rows if row["throws"] >= FEWEST_THROWS_A_FACE * row["sides"]]
    for row in rows:
        row["detectable_bias"] = detectable_bias(row["throws"], row["sides"], len(valid))
        row["verdict"] = "too_few"
    for row, p_value in zip(valid, holm([row["p_value"] for row in valid]), strict=True):
        row["verdict"] = "biased" if p_value < ALPHA else "no_sign_of_bias"
    return rows


def _figures(tally: Counter[int], sides: int, physical: bool) -> Row:
    chi_square, p_value = chi_square_test(tally, sides)
    return {
        "sides": sides,
        "physical": physical,
        "throws": tally.total(),
        "chi_square": chi_square,
        "p_value": p_value,
    }


def _explanations(rows: Sequence[Row]) -> list[str]:
    tests = sum(row["verdict"] != "too_few" for row in rows)
    lines = []
    if tests > 1:
        lines.append(f"Each p_value is its row's own. The verdicts allow for {tests:,} tests.")
    if tests < len(rows):
        lines.append(
            f"With under {FEWEST_THROWS_A_FACE} throws a face, the figures are only rough."
        )
    if rows:
        lines.append(
            "detectable_bias is the excess of one face that would be found four times in five: "
            "0.25 is 25% more often than its share."
        )
    return lines


def _share(excess: float) -> str:
    return f"{excess:.0%}" if excess >= 0.1 else f"{100 * excess:.2g}%"
