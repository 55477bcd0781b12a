"""Totals against their odds. The chances are the textbook's, and the statistics SciPy's."""

from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

from wilddie_widget import Table, WildDieError, fairness, odds

TWO_DICE = odds("dice", "2d6")
WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
COUNTS = [7, 8, 17, 18, 27, 33, 22, 19, 14, 11, 4]
BY_TOTAL = dict(enumerate(COUNTS, 2))
TOTALS = list(Counter(BY_TOTAL).elements())
HEADINGS = ",".join(map(str, BY_TOTAL))
ROW = ",".join(map(str, COUNTS))


def assert_agrees(row, observed, ways):
    theirs = stats.chisquare(observed, np.array(ways) * sum(observed) / sum(ways))
    assert (row["chi_square"], row["p_value"]) == pytest.approx(tuple(theirs))
    assert (row["df"], row["throws"], row["sides"]) == (len(ways) - 1, sum(observed), None)


def lines(heading, rows):
    return "\n".join([heading, *map(str, rows)]) + "\n"


@pytest.mark.parametrize(
    "counts", [COUNTS, BY_TOTAL, pd.Series(COUNTS), pd.Series(TOTALS).value_counts(), {"A": COUNTS}]
)
def test_counts_of_totals(counts):
    (row,) = found = fairness(counts=counts, expected=TWO_DICE)
    assert_agrees(row, COUNTS, WAYS)
    assert found.counts(row) == tuple(COUNTS)


SOURCES = {
    "list": TOTALS,
    "array": np.array(TOTALS),
    "bare": lines("My rolls", TOTALS),
    "column": lines("Total", TOTALS),
    "numbered": lines("Roll,Sum", (f"{n},{total}" for n, total in enumerate(TOTALS, 1))),
    "named": lines("Name,Total", (f"Ana,{total}" for total in TOTALS)),
    "with faces": lines("Die 1,Die 2,Total", (f"{n // 2},{n - n // 2},{n}" for n in TOTALS)),
    "counted": lines("Total,Count", (f"{total},{n}" for total, n in BY_TOTAL.items())),
    "summed": lines("Sum,Frequency", [*(f"{t},{n}" for t, n in BY_TOTAL.items()), "Total,180"]),
    "counted as totals": lines("Roll,Total", (f"{total},{n}" for total, n in BY_TOTAL.items())),
    "by student": lines("Sum,Ana,Total", (f"{total},{n},{n}" for total, n in BY_TOTAL.items())),
    "across": f"Name,{HEADINGS}\nAna,{ROW}",
    "bare across": f"{HEADINGS}\n{ROW}",
    "form": f"Timestamp,Name,{','.join(f'How many {n}s?' for n in BY_TOTAL)}\n1/5/27 9:00,A,{ROW}",
    "pandas": pd.DataFrame({"total": TOTALS}),
    "unheaded": pd.DataFrame(TOTALS),
    "polars": pl.DataFrame({"2d6": TOTALS}),
    "frame across": pd.DataFrame([BY_TOTAL]),
    "value_counts": pd.DataFrame({"total": TOTALS}).value_counts().reset_index(),
}


@pytest.mark.parametrize("source", SOURCES)
def test_totals_in_lists_files_and_frames(source):
    (row,) = fairness(SOURCES[source], expected=TWO_DICE)
    assert_agrees(row, COUNTS, WAYS)
    assert row["verdict"] == "no_sign_of_bias"


def test_totals_may_be_zero_or_negative():
    shifted, totals = odds("dice", "2d6-7"), [total - 7 for total in TOTALS]
    counted = lines("Total,Count", (f"{total - 7},{n}" for total, n in BY_TOTAL.items()))
    across = f"Name,{','.join(map(str, range(-5, 6)))}\nAna,{ROW}"
    for source in (totals, lines("", totals), pd.DataFrame(totals), counted, across):
        assert_agrees(fairness(source, expected=shifted)[0], COUNTS, WAYS)
    for counts in (pd.Series(totals).value_counts(), pd.Series(COUNTS), Counter(totals)):
        assert_agrees(fairness(counts=counts, expected=shifted)[0], COUNTS, WAYS)


def test_rare_totals_are_pooled_whatever_fell():
    for counts in ([3, 5, 9, 10, 15, 17, 13, 12, 8, 6, 2], [60, *[4] * 10]):
        (row,) = found = fairness(counts=counts, expected=TWO_DICE)
        pooled = [sum(counts[:2]), *counts[2:-2], sum(counts[-2:])]
        assert_agrees(row, pooled, [3, *WAYS[2:-2], 3])
        assert "pooled with their neighbours (2–3 and 11–12)" in found.notes[0]
    first = {"total": 2, "up_to": 3, "observed": 64, "expected": 25 / 3, "contribution": 371.8533}
    assert found.contributions()[0] == pytest.approx(first)
    assert "do not fit the odds of" in found.summary
    assert "2–3 came up 64 times where about 8 were expected" in found.summary


@pytest.mark.parametrize(("rolls", "df"), [(36, 4), (100, 8), (179, 8), (180, 10)])
def test_the_degrees_of_freedom_of_two_dice(rolls, df):
    assert fairness([7] * rolls, expected=TWO_DICE)[0]["df"] == df


def test_the_last_cell_of_exploding_dice_has_no_end():
    counts = {1: 30, 2: 25, 3: 35, 4: 28, 5: 32, 7: 5, 8: 4, 9: 6, 10: 5, 11: 3, 13: 6, 601: 1}
    found = fairness(counts=counts, expected=odds("dice", "d6!"))
    assert_agrees(found[0], [30, 25, 35, 28, 32, 5, 4, 6, 5, 3, 7], [6] * 5 + [1] * 6)
    assert [found.contributions()[-1][key] for key in ("total", "up_to")] == [13, None]


def test_one_die_is_the_same_test_either_way():
    (totals,), (faces,) = (
        fairness(counts=COUNTS[:6], expected=expected) for expected in (odds("dice", "d6"), None)
    )
    assert totals | {"sides": 6} == faces


@pytest.mark.parametrize(("rolls", "verdict"), [(1, "too_few"), (29, "too_few"), (30, "biased")])
def test_a_verdict_takes_five_expected_of_the_likeliest_total(rolls, verdict):
    assert fairness([7] * rolls, expected=TWO_DICE)[0]["verdict"] == verdict


def test_a_total_that_is_nearly_certain_still_leaves_two_cells():
    found = fairness([0] * 50, expected=odds("fading_suns_1d20", 1))
    assert (found[0]["df"], found[0]["verdict"]) == (1, "too_few")
    assert "need 100" in found.summary


def exploding(generator, shape):
    return 6 * (generator.geometric(5 / 6, shape) - 1) + generator.integers(1, 6, shape)


@pytest.mark.parametrize(
    ("check", "rolls", "throw"),
    [
        ("2d6", 30, lambda generator, shape: generator.integers(1, 7, (2, *shape)).sum(0)),
        ("d6!", 100, exploding),
    ],
)
def test_fair_totals_raise_alarms_as_often_as_alpha_says(check, rolls, throw):
    samples = throw(np.random.default_rng(2), (2000, rolls))
    counts = {n: Counter(sample.tolist()) for n, sample in enumerate(samples)}
    p_values = fairness(counts=counts, expected=odds("dice", check)).to_pandas()["p_value"]
    assert 70 < (p_values < 0.05).sum() < 130
    assert 6 < (p_values < 0.01).sum() < 34


def test_the_detectable_bias_of_the_rarest_total_is_found_four_times_in_five():
    excess = fairness(counts=[10 * ways for ways in WAYS], expected=TWO_DICE)[0]["detectable_bias"]
    chances = np.array([1 + excess, *np.array(WAYS[1:]) * (1 - excess / 35)]) / 36
    samples = np.random.default_rng(3).multinomial(360, chances, 2000)
    p_values = stats.chisquare(samples, 10 * np.array(WAYS), axis=1).pvalue
    assert 0.76 < (p_values < 0.05).mean() < 0.84


def test_a_history_gives_the_rolls_that_had_these_odds(tmp_path):
    table = Table("dice", seed=1)
    table.roll_many(7, "3d6")
    table.roll("2d6+1")
    for total in TOTALS:
        table.roll("2d6", total % 3 or None, faces=[total // 2, total - total // 2])
    for source in (
        table,
        table.history,
        table.history.to_polars(),
        table.export(tmp_path / "a.csv"),
    ):
        (row,) = found = fairness(source, expected=TWO_DICE)
        assert_agrees(row, COUNTS, WAYS)
        assert found.notes[0].startswith("8 rolls left out (the first is id 1). Other dice")
    with pytest.raises(WildDieError, match="They are 3d6 in dice, 2d6"):
        fairness(table, expected=odds("dice", "2d8"))
    with pytest.raises(WildDieError, match="single dice"):
        fairness(table.dice_history, expected=TWO_DICE)


def test_a_log_kept_by_hand_says_what_was_rolled():
    log = lines("Name,Dice,Total", ["Bo,3d6,17", *(f"Ana,2d6,{total}" for total in TOTALS)])
    assert_agrees(fairness(log, expected=TWO_DICE, variant="dice")[0], COUNTS, WAYS)
    with pytest.raises(WildDieError, match="variant"):
        fairness(log, expected=TWO_DICE)


def test_totals_count_before_any_spend_or_not_at_all():
    table, expected = Table("d6_classic"), odds("d6_classic", "2D")
    table.roll("2D", 9, faces=[2], wild=3)
    table.choose("character_point", wild=5)
    found = fairness(table, expected=expected)
    assert dict(zip(expected.totals, found.counts(found[0]), strict=True))[5] == 1
    with pytest.raises(WildDieError, match="no fair sample"):
        fairness(table.history.to_pandas().drop(columns="first_total"), expected=expected)


@pytest.mark.parametrize(
    "arguments",
    [{"counts": COUNTS}, {"source": TOTALS, "sides": 12}, {"source": TOTALS, "sides": 20}],
)
def test_totals_taken_for_faces_point_to_expected(arguments):
    assert "expected=odds(" in fairness(**arguments).summary


def test_a_flat_die_does_not():
    assert "expected=" not in fairness(counts=[10] * 11)._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"source": [7, 13]}, "cannot give a total of 13: its totals run from 2 to 12"),
        ({"counts": {"Ana": {1: 2}}}, r"total of 1 \(Ana\)"),
        ({"source": [6], "expected": odds("dice", "d6!")}, "total of 6"),
        ({"counts": COUNTS[1:]}, "needs 11, one for each total from 2 to 12"),
        ({"counts": COUNTS, "expected": odds("dice", "d6!")}, "counts by total"),
        ({"source": [7], "expected": "2d6"}, "takes Odds"),
        ({"source": [7], "expected": TWO_DICE.given(total=7)}, "fewer than two totals"),
        ({"source": [7], "sides": 6}, "leave out sides"),
        ({"source": Table(), "by": "role"}, "no role"),
        ({"source": "Red,Blue\n3,4\n2,5"}, "Head it Total"),
        ({"source": "Name,Points\nAna,7"}, "Found no totals"),
        ({"source": f"Name,{HEADINGS}+\nAna,{ROW}"}, r"'12\+' seems to count several"),
        ({"source": f"Name,{HEADINGS}\nAna,{ROW[:-1]}"}, "total 12 has no count"),
        ({"source": "Name,Sum\nAna,7", "by": "Sum"}, "holds results"),
        ({"source": TOTALS, "expected": None}, "expected=odds"),
        ({"source": TOTALS, "expected": None, "sides": 6}, "expected=odds"),
        ({"counts": BY_TOTAL, "expected": None}, "expected=odds"),
        ({"source": SOURCES["across"], "expected": None}, "expected="),
    ],
)
def test_what_cannot_be_tested_is_refused(arguments, message):
    with pytest.raises(WildDieError, match=message):
        fairness(**{"expected": TWO_DICE, **arguments})
