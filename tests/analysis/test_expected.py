"""Counts against their odds, and the bands around them."""

import pytest
from scipy import stats

from wilddie_widget import Table, read_log
from wilddie_widget.analysis.expected import against_expected
from wilddie_widget.analysis.inference import count_band, holm
from wilddie_widget.logs import read_history


def test_successes_are_counted_before_any_spend():
    table = Table("d6_classic")
    table.roll("1D", 7, faces=[], wild=3)
    assert table.choose("character_point", wild=5).success
    table.roll("1D", 4, faces=[], wild=5)
    table.roll("1D", faces=[], wild=[6, 2])
    found = against_expected(table.history)
    assert found.successes == (1, pytest.approx(1 / 6 + 1 / 2), 0, 2, 2)
    assert found.events["wild_six"] == (1, pytest.approx(1 / 2), 0, 2, 3)
    assert found.events["wild_one"].observed == 0


def test_a_log_without_faces_tells_of_no_events():
    found = against_expected(read_log("Dice,Difficulty,Total\n1D,4,5\n", variant="d6_classic"))
    assert (found.successes.observed, found.events) == (1, {})


def test_a_frame_without_events_has_those_of_its_wild_die_or_none():
    table = Table("d6_classic")
    for wild in ([1], [1], [3], [6, 2]):
        table.roll("2D", 5, faces=[4], wild=wild)
    frame = table.history.to_pandas().drop(columns=["event", "physical"])
    events = against_expected(read_history(frame)).events
    assert {name: count.observed for name, count in events.items()} == {
        "wild_one": 2,
        "wild_six": 1,
    }
    assert against_expected(read_history(frame.drop(columns="wild"))).events == {}


def test_nothing_judged_has_no_successes():
    table = Table("card_chart")
    table.add_character("Ana")
    table.closing_draw("Ana")
    assert against_expected(table.history) == (None, {}, [], "")


@pytest.mark.parametrize(
    ("n", "p"), [(1, 0.5), (30, 0.01), (400, 0.3), (10**6, 0.05), (9, 0), (9, 1)]
)
def test_a_band_is_the_binomials(n, p):
    assert count_band({p: n}) == stats.binom.interval(0.95, n, p)


def test_a_band_adds_trials_with_different_chances():
    assert count_band({1.0: 7, 0.5: 40, 0.5 + 1e-12: 60, 0.0: 3}) == (7 + 40, 7 + 60)


def test_holm_steps_down_and_never_reorders():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])
