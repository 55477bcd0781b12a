"""The level, the working and the picture of a test, and doing without SciPy."""

import sys
from xml.etree import ElementTree as ET

import pytest
from checkout import ROOT, run
from scipy import stats

from wilddie_widget import Table, WildDieError, fairness, luck

UNEVEN = [75, 125, 100, 100, 100, 100]  # 12.5 lies between the tables' 11.07 (5%) and 15.09 (1%)


def test_the_working_is_as_by_hand():
    found = fairness(counts=UNEVEN)
    assert list(found[0])[-2:] == ["verdict", "df"]
    assert (found[0]["chi_square"], found[0]["df"]) == (12.5, 5)
    assert found.contributions() == found.contributions(found[0])
    assert found.contributions()[1:3] == [
        {"face": 2, "observed": 125, "expected": 100, "contribution": 6.25},
        {"face": 3, "observed": 100, "expected": 100, "contribution": 0},
    ]
    assert all(text in found._repr_html_() for text in (">6.250<", "χ² = 12.500", "df = 5"))


@pytest.mark.parametrize("row", [None, 0, "Ana", {}])
def test_the_working_of_one_among_several_needs_its_row(row):
    with pytest.raises(WildDieError, match="one of this result's 2 rows"):
        fairness(counts={"Ana": UNEVEN, "Bo": UNEVEN}).contributions(row)


@pytest.mark.parametrize(
    ("alpha", "verdict", "level", "confidence"),
    [(0.05, "biased", "5%", "95%"), (0.001, "no_sign_of_bias", "0.1%", "99.9%")],
)
def test_verdict_band_and_words_follow_alpha(alpha, verdict, level, confidence):
    found = fairness(counts=UNEVEN, alpha=alpha)
    low, high = stats.binom.interval(1 - alpha / 6, 600, 1 / 6)
    assert found[0]["verdict"] == verdict
    assert f"at the {level} level" in found.summary
    assert f"at {low:.0f} to {high:.0f}, {confidence} of the time" in found._repr_html_()


def test_so_does_detectable_bias():
    """The tables give a noncentrality of 17.87 for 80% power at the 1% level, on 5 df."""
    (row,) = fairness(counts=[10**8] * 6, alpha=0.01)
    assert row["throws"] * row["detectable_bias"] ** 2 / 5 == pytest.approx(17.87, rel=0.01)


def test_a_test_that_can_find_nothing_says_so():
    assert "could miss any bias" in fairness(counts=[10, 0], alpha=0.001).summary


@pytest.mark.parametrize(
    ("alpha", "hint"),
    [(5, "write 0.05"), (95, "write 0.05"), (0.99, "write 0.01")]
    + [(alpha, "") for alpha in (0, -1, True, None, "5%", float("nan"), 10**400)],
)
def test_a_bad_alpha_is_refused(alpha, hint):
    with pytest.raises(WildDieError, match=f"chance of a false alarm.*{hint}"):
        fairness(counts=UNEVEN, alpha=alpha)


def test_both_results_save_their_picture_under_its_title(tmp_path):
    table, name = Table("dice", seed=1), "<b>&Ana"
    table.add_character(name)
    table.roll_many(40, "d6", character=name)
    for found in (luck(table), fairness(table, by="character")):
        found.save(tmp_path / "a.svg")
        picture = ET.parse(tmp_path / "a.svg").getroot()
        assert picture[0].text == found.summary
        assert name in "".join(picture[-1].itertext())
        assert "<b>" not in found._repr_html_()
    for empty in (luck(Table()), fairness(Table())):
        with pytest.raises(WildDieError, match="no picture"):
            empty.save(tmp_path / "b.svg")


WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from wilddie_widget import Table, WildDieError, fairness
from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.widget.history.summary import summarise

table = Table("d6_plain")
for face in [1, 2, 3, 4, 5, 6] * 5:
    table.roll("1D", 4, faces=[face])
found = summarise(table.history, HistoryFilter())
assert found.faces.dice[0].counts == (5,) * 6 and found.luck.gauges
print(found.expected.gauges[0].detail, found.faces.lead, sep="|", end="|")
try:
    fairness(table)
except WildDieError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("missing", "detail"),
    [(["scipy"], "15.0 expected (10–20)"), (["scipy", "numpy"], "15.0 expected")],
)
def test_without_scipy_the_rest_is_shown_with_what_to_install(missing, detail):
    printed = run(sys.executable, "-X", "utf8", "-c", WITHOUT, *missing, cwd=ROOT)
    expected, faces, refusal = printed.split("|")
    assert expected == detail
    assert all("install" in message and "scipy" in message for message in (faces, refusal))
