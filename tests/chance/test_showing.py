"""What odds show beside their chart, and the files that results save."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass

import pytest

from wilddie_widget import Table, WildDieError, compare, odds, simulate
from wilddie_widget.rules import Result, Variant

SVG = "{http://www.w3.org/2000/svg}"


def last_table(result):
    *_, table = ET.fromstring(result._repr_html_()).iter("tbody")
    return [[cell.text for cell in row] for row in table]


def squares(result):
    groups = ET.fromstring(result._repr_html_()).iter(f"{SVG}g")
    found = [(each.findtext(f"{SVG}title", ""), each.findtext(f"{SVG}text")) for each in groups]
    return {title: number for title, number in found if " and " in title}


def test_two_dice_have_their_grid():
    assert squares(odds("dice", "2d6", 8)) == {
        f"{a} and {b}: {'success' if a + b >= 8 else 'failure'}": str(a + b)
        for a in range(1, 7)
        for b in range(1, 7)
    }
    assert len(squares(odds("dice", "d4+d8"))) == 32
    assert len(squares(odds("fading_suns_2d20", 10))) == 400
    assert not squares(odds("dice", "3d6"))
    assert not squares(odds("dice", "2d6").given(total=7))


def test_a_pair_that_explodes_goes_on():
    unsettled = [title for title, number in squares(odds("dice", "2d6!")).items() if number == "…"]
    assert len(unsettled) == 11
    assert all("6" in title for title in unsettled)


def test_totals_are_counted_over_one_denominator():
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [row[::2] for row in last_table(odds("dice", "2d6"))] == [
        [str(n + 2), f"{count}/36", f"{sum(ways[n:])}/36"] for n, count in enumerate(ways)
    ]
    assert "standard deviation 2.42" in odds("dice", "2d6")._repr_html_()  # the root of 35/6


def test_endless_or_many_totals_are_gathered():
    assert last_table(odds("dice", "1d6!"))[-1][0].endswith("or more")
    many = last_table(odds("dice", "3d100"))
    assert len(many) <= 61
    assert "10 to 14" in [row[0] for row in many]


def test_a_few_trials_show_the_faces_that_never_fell():
    trials = simulate("dice", "1d6", n=1)
    counts = [str(int(face == trials["total"][0])) for face in range(1, 7)]
    assert last_table(trials) == [["trials", *counts]]


def test_a_comparison_with_no_difficulty_draws_the_distributions():
    html = compare("dice", ["2d6", "1d12"])._repr_html_()
    assert "2d6, 7: 16.7%" in html
    assert "1d12, 7: 8.3%" in html


def test_odds_and_trials_drop_into_frames():
    found, trials = odds("hero_points", "2D", 9), simulate("hero_points", "2D", 9, n=50, seed=1)
    assert found.to_pandas().p.sum() == pytest.approx(1) == found.to_polars()["p"].sum()
    for frame in trials.to_pandas(), trials.to_polars():
        assert [*frame.columns] == [*trials]
        for name in "total", "success", "outcome", "hero_points":
            assert frame[name].to_list() == trials[name].tolist()


@dataclass(frozen=True)
class Marked(Variant):
    name = "marked"

    def play(self, turn):
        turn.add_dice(turn.dice)
        return Result(turn.succeeds(), '<b>&"')


@pytest.mark.parametrize(
    ("result", "title"),
    [
        (lambda: odds("d20_wild", "5D", 15), "75.2% to succeed"),
        (lambda: odds(Marked(), "2D", 7), "58.3% to succeed"),
        (lambda: odds("d20_wild", "5D", 15).explain(), "Why"),
        (lambda: odds("dice", "1d6").repeated(9), "9 rolls"),
        (lambda: simulate("d20_wild", "5D", 15, n=20), "20 trials"),
        (lambda: compare("d20_wild", ["1D", "2D"], 5), "Success by check"),
        (lambda: compare("dice", ["2d6", "1d12"]), "Totals in dice"),
        (lambda: Table().roll("12D", 9, label="<script>&"), "<script>&"),
    ],
)
def test_a_result_saves_a_picture_that_stands_alone(result, title, tmp_path):
    result().save(path := tmp_path / "handout.SVG")
    picture = ET.parse(path).getroot()
    assert picture.tag == f"{SVG}svg"
    assert title in picture.findtext(f"{SVG}title")
    assert title in " ".join(each.text or "" for each in picture.iter(f"{SVG}text"))
    assert "currentColor" not in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "words"), [("a.png", "must end in .svg"), ("nowhere/a.svg", "Check its folder")]
)
def test_a_file_that_cannot_be_saved_is_refused(name, words, tmp_path):
    with pytest.raises(WildDieError, match=words):
        odds("dice", "2d6").save(tmp_path / name)
    assert not [*tmp_path.iterdir()]
