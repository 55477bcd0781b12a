"""Columns of further kinds of points, beside the columns that people add."""

import pytest
from tables import Omens

from wilddie_widget import Table, WildDieWarning, luck, read_log, write_log
from wilddie_widget.files import EXPORT_FORMATS

KINDS = ("omens", "stress", "glory")


@pytest.fixture
def table():
    table = Table(Omens(), seed=7)
    table.track_points("glory")
    table.roll("1D", wild=6, strain=2)
    table.roll("2D", 7, variant="d6_plain")
    return table


@pytest.mark.parametrize("rule", [None, Omens()])
@pytest.mark.parametrize("extension", EXPORT_FORMATS)
def test_an_export_reads_back_with_them(table, extension, rule, tmp_path):
    rolls = read_log(table.export(tmp_path / f"rolls.{extension}"), variant=rule)
    assert (rolls, rolls.columns) == (table.history, table.history.columns)
    guessed = "'glory'" if rule else "'omens', 'stress', 'glory'"
    assert rolls.notes == (f"Columns taken for kinds of points: {guessed}.",)


@pytest.mark.parametrize(
    "source",
    [
        lambda history: history,
        lambda history: history.with_odds(),
        lambda history: [dict(row) for row in history],
        lambda history: history.to_pandas(),
        lambda history: history.to_polars(),
    ],
)
def test_write_log_keeps_them(table, source, tmp_path):
    rolls = read_log(write_log(source(table.history), tmp_path / "rolls.csv"))
    assert (rolls, rolls.further_points) == (table.history, KINDS)


def test_a_campaign_and_an_empty_export_have_them(table, path):
    table.save_as(path)
    assert read_log(path).further_points == KINDS
    table.undo(), table.undo()
    assert read_log(table.export(path.with_suffix(".csv"))).further_points == KINDS


def test_joined_histories_have_0_where_a_kind_was_not_known(table, tmp_path):
    joined = Table().roll_many(1, "1D") + table.history
    rolls = read_log(write_log(joined, tmp_path / "rolls.jsonl"))
    assert [row["stress"] for row in rolls] == [0, -2, 0]


def test_a_column_that_was_added_to_an_export_is_not_points(table, tmp_path):
    frame = table.history.to_pandas().assign(level=[3, 4], mood=["a", "b"], odd=[0.5, 0], gap=None)
    rolls = read_log(frame.to_csv(index=False))
    assert rolls.further_points == KINDS
    assert "Columns not used: 'level', 'mood', 'odd', 'gap'." in rolls.notes
    assert read_log(write_log(frame, tmp_path / "rolls.csv")) == table.history
    assert len(luck(frame, by="level", variant=Omens())) == 2


@pytest.mark.parametrize(("ending", "words"), [(",1,two,0", "not 'two'"), (",1", "ends before")])
def test_a_count_that_cannot_be_read_is_reported(table, ending, words):
    text = table.history.to_pandas().to_csv(index=False).replace(",1,-2,0", ending)
    with pytest.warns(WildDieWarning, match=words):
        assert read_log(text, variant=Omens())[0]["stress"] == 0


def test_a_hand_kept_log_has_only_those_of_its_rule():
    log = "Name,Dice,Total,Omens,Glory\nRed,2D,12,-1,5\nRed,2D,7,,0"
    rolls = read_log(log, variant=Omens())
    assert [(row["omens"], row["first_total"]) for row in rolls] == [(-1, None), (0, 7)]
    assert (rolls.further_points, rolls.notes) == (("omens",), ("Columns not used: 'Glory'.",))
    assert read_log(log, variant="d6_plain").further_points == ()
