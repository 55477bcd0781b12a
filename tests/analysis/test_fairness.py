"""Published figures, SciPy's own test, and faces counted as they fell."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import polars as pl
import pytest
from checkout import ROOT
from scipy import stats

from wilddie_widget import Table, WildDieError, fairness
from wilddie_widget.results import blank_row, svg
from wilddie_widget.rules import Die, Result, Variant
from wilddie_widget.variants.registry import BUILT_IN

INPUTS = ROOT / "tests" / "inputs"
LABBY = [53222, 52118, 52465, 52338, 52244, 53285]


def throws_by_die(found, *by):
    return Counter(
        {
            (*(row[name] for name in by), row["sides"], row["physical"], face): count
            for row in found
            for face, count in enumerate(found.counts(row), 1)
        }
    )


def test_labbys_dice():
    (row,) = fairness(counts=LABBY)
    assert row["chi_square"] == pytest.approx(24.73, abs=0.005)
    assert row["p_value"] == pytest.approx(stats.chisquare(LABBY).pvalue)
    assert (row["sides"], row["throws"], row["verdict"]) == (6, 315_672, "biased")


def test_unseen_faces_count_in_a_file_of_counts():
    _, d20 = fairness(INPUTS / "face-counts.csv")
    assert (d20["sides"], d20["chi_square"], d20["verdict"]) == (20, 40, "too_few")
    assert d20["p_value"] == pytest.approx(0.0033, abs=0.00005)
    assert fairness(INPUTS / "face-counts.csv", sides=20)[0]["chi_square"] == 40


def test_twelve_thrown_faces_are_too_few():
    found = fairness(str(INPUTS / "thrown-faces.txt"), sides=6)
    assert [(row["throws"], row["verdict"]) for row in found] == [(12, "too_few")]
    assert found.summary == "Too few throws for a verdict: the d6 has 12, and needs 30."


@pytest.mark.parametrize(("last", "verdict"), [(4, "too_few"), (5, "no_sign_of_bias")])
def test_a_verdict_takes_five_expected_a_face(last, verdict):
    assert fairness(counts=[5, 5, 5, 5, 5, last])[0]["verdict"] == verdict


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pl.Series])
def test_bare_faces_and_counts_come_in_any_container(kind):
    expected = fairness(counts=[1, 0, 2, 0, 0, 0])
    assert fairness(kind([3, 1, 3]), sides=6) == expected
    assert fairness(counts=kind([1, 0, 2, 0, 0, 0])) == expected


@pytest.mark.parametrize("count", [Counter, lambda faces: pd.Series(faces).value_counts()])
def test_counts_by_face_are_not_read_by_position(count):
    found = fairness(counts=count([3, 1, 3]), sides=6)
    assert found.counts(found[0]) == (1, 0, 2, 0, 0, 0)


@pytest.mark.parametrize(("sides", "noncentrality"), [(2, 7.85), (6, 12.83), (21, 20.96)])
def test_detectable_bias_of_many_throws_follows_the_power_tables(sides, noncentrality):
    """The tables give the noncentrality for 80% power at the 5% level."""
    (row,) = fairness(counts=[10**8] * sides)
    excess = row["detectable_bias"]
    assert row["throws"] * excess**2 / (sides - 1) == pytest.approx(noncentrality, rel=0.01)


def test_no_sign_of_bias_says_what_could_have_been_found():
    found = fairness(counts=[100] * 6)
    times = f"{1 + found[0]['detectable_bias']:.2f} times"
    assert f"no proof of fairness: even if one face had {times} its fair chance" in found.summary


def test_no_bias_is_larger_than_a_face_that_always_falls():
    assert fairness([1], sides=6)[0]["detectable_bias"] == 5


def test_verdicts_allow_for_the_other_rows():
    uneven = [75, 125, 100, 100, 100, 100]
    tallies = {"Ana": uneven, "Bo": [100] * 6, "Cy": [100] * 6}
    frame = pd.DataFrame(
        [[name, *counts] for name, counts in tallies.items()], columns=["Name", *"123456"]
    )
    alone, together = fairness(counts=uneven)[0], fairness(frame, by="character")[0]
    assert (alone["verdict"], together["verdict"]) == ("biased", "no_sign_of_bias")
    assert alone["p_value"] == together["p_value"]
    assert alone["detectable_bias"] < together["detectable_bias"]


@pytest.mark.parametrize("variant", BUILT_IN)
def test_every_die_thrown_is_counted_once(variant):
    table = Table(variant, seed=5)
    for number in range(120):
        if table.variant.uses_goal:
            roll = table.roll(10)
        elif table.variant.carries_pips:
            roll = table.roll("4D", 3, wild_dice=2)
        else:
            checks = {"savage_worlds": ["d4", "d8"], "dice": ["d4!+d6!", "d6+d8", "d8+d6", "3d4kh"]}
            usual = checks.get(variant, ["3D"])
            roll = table.roll(usual[number % len(usual)], 18)
        if roll.choices and roll.id % 2:
            table.choose(roll.choices[-1])
    dice = table.dice_history
    expected = Counter((die["role"], die["sides"], False, die["face"]) for die in dice)
    for source in (table, dice, dice.to_pandas(), dice.to_polars()):
        assert throws_by_die(fairness(source, by="role"), "role") == expected


def test_explosions_dropped_dice_and_nudged_dice_count_as_they_fell():
    table = Table("d6_classic")
    table.roll("2D", faces=[2], wild=[6, 6, 3])
    table.roll("2D", faces=[5], wild=1)
    table.variant = "fading_suns_2d20"
    table.roll(10, faces=[11, 11])
    table.choose("first_down")
    d6, d20 = found = fairness(table)
    assert found.counts(d6) == (1, 1, 1, 0, 1, 2)
    assert found.counts(d20)[10] == d20["throws"] == 2


def test_real_and_generated_dice_and_groups_stay_apart():
    table = Table("d6_plain", seed=1)
    table.roll("3D")
    table.roll("2D", faces=[1, 2])
    table.new_session()
    table.roll("1D", faces=[1])
    found = fairness(table, by="session")
    assert [(row["session"], row["physical"], row["throws"]) for row in found] == [
        (1, False, 3),
        (1, True, 2),
        (2, True, 1),
    ]


@dataclass(frozen=True)
class StepDice(Variant):
    name = "step_dice"

    def play(self, turn):
        turn.add(turn.throw(Die(turn.throw(Die(4)) + 4)))
        return Result(turn.succeeds())


def test_a_house_rule_may_choose_its_dice_by_what_fell():
    table = Table(StepDice(), seed=2)
    table.roll_many(50, "1D")
    expected = Counter((die["sides"], False, die["face"]) for die in table.dice_history)
    assert throws_by_die(fairness(table)) == expected
    assert "50 rolls left out" in fairness(table.history.to_pandas()).notes[0]


def test_rolls_written_down_in_part_count_as_far_as_they_go():
    rows = [
        blank_row(variant="d20_wild", total=9, wild=17),
        blank_row(variant="d20_wild", total=9, faces="4, 5"),
        blank_row(variant="d20_wild", total=9, faces="4 9", id=3),
        blank_row(variant="d20_wild", total=9, id=4),
    ]
    found = fairness(rows)
    assert +throws_by_die(found) == {(6, False, 4): 1, (6, False, 5): 1, (20, False, 17): 1}
    assert "(id 3). A face is not on the d6" in found.notes[0]
    assert "(id 4). No faces" in found.notes[1]


def test_no_faces_is_said_plainly():
    assert "No faces were recorded" in fairness(Table())._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either a source or counts"),
        ({"source": [1], "counts": [1, 2]}, "either a source or counts"),
        ({"source": [1, 2]}, "need sides"),
        ({"source": INPUTS / "thrown-faces.txt"}, "need sides"),
        ({"source": [1, 7], "sides": 6}, "no face 7"),
        ({"source": [0], "sides": 6}, "no face 0"),
        ({"source": [1, 2.5], "sides": 6}, "whole numbers"),
        ({"source": [1], "sides": 10**9}, "sides must be"),
        ({"source": [1], "sides": 6, "by": "character"}, "do not record character"),
        ({"source": [1], "sides": 6, "by": "sesion"}, "Did you mean 'session'"),
        ({"source": 6}, "Expected a table"),
        ({"source": INPUTS / "face-counts.csv", "sides": 8}, "no d8, only d6, d20"),
        ({"counts": [1, 2, 3], "sides": 6}, "needs 6"),
        ({"counts": [4]}, "needs 2 to"),
        ({"counts": [0, 0]}, "no throws"),
        ({"counts": [3, -1]}, "counts must be"),
        ({"counts": [3, float("nan")]}, "counts must be"),
        ({"counts": {1: 3, 2: 3}}, "need sides"),
        ({"counts": "123456"}, "a count for each face"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(WildDieError, match=message):
        fairness(**arguments)


def test_counts_for_every_face_of_a_usual_die_need_no_sides():
    counts = dict(enumerate(LABBY, 1))
    table = "Face,Count\n" + "".join(f"{face},{n}\n" for face, n in counts.items())
    assert fairness(counts=counts) == fairness(table) == fairness(counts=LABBY)
    for source in (table.replace("6,53285", ""), "Face\n1\n2\n3\n4\n"):
        with pytest.raises(WildDieError, match="sides"):
            fairness(source)


def test_a_biased_die_is_listed_first_and_its_bar_stands_out():
    few = "".join(f"P{n},d6,1,1,1,1,1,1\n" for n in range(40))
    found = fairness(f"Name,Die,1,2,3,4,5,6\n{few}P2x,d6,50,50,50,50,50,95\n", by="character")
    table = found._repr_html_().partition("<table")[2]
    assert table.index("biased") < table.index("too_few")
    assert found._repr_html_().count(f'stroke="{svg.COLOURS[1]}"') == 1
