import sqlite3
from contextlib import closing

import pandas as pd
import pytest
from untidy import FORMS, INPUTS

from wilddie_widget.errors import WildDieError
from wilddie_widget.files import FaceCounts, read_throws

D6 = dict(enumerate([30, 52, 41, 28, 60, 44], 1))
D20 = dict(enumerate([4] * 10 + [0] * 10, 1))
COUNTS = [line.split(",") for line in (INPUTS / "face-counts.csv").read_text().splitlines()]


def test_the_sample_of_faces():
    assert read_throws(INPUTS / "thrown-faces.txt") == [
        FaceCounts(None, {1: 2, 2: 2, 3: 2, 4: 2, 5: 1, 6: 3})
    ]


@pytest.mark.parametrize("form", FORMS)
def test_the_sample_of_counts_in_untidy_forms(form):
    rows = [row + [""] * (len(COUNTS[0]) - len(row)) for row in COUNTS]
    assert read_throws(FORMS[form](rows)) == [FaceCounts(6, D6), FaceCounts(20, D20)]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 2\n6",
        "1,2,2,6\n",
        "Blue die, 2026\n\n1; 2 # cocked\n2\t6",
        "Face\n1\n2\n2.0\n6",
        "Throw,Result\n1,1\n2,2\n3,2\n4,6",
        "Face;Count\n1;1\n2;2\n6;1\nTotal;4",
        "1,2\n2,6",
    ],
)
def test_faces_of_an_unnamed_die(text):
    [tally] = read_throws(text)
    assert tally.counts == ({1: 1, 2: 2, 6: 1})
    assert tally.sides is None


@pytest.mark.parametrize(
    "text",
    [
        "d4\n1\n4\n4",
        "Die,Face\nd4,1\nD4,4\n1d4,4",
        "Sides,Face,Count\n4,1,1\n4,4,2",
        "Face,d4\n1,1\n4,2",
        "1,2,3,4\n1,0,0,2",
        "Die,Face 1,2s,3.0,4E+00\nd4,1,0,0,2",
        ",1,2,3,4\nblue,1,0,0,2",
    ],
)
def test_throws_of_a_named_die(text):
    [tally] = read_throws(text)
    assert (tally.sides, sum(tally.counts.values())) == (4, 3)
    assert (tally.counts[1], tally.counts[4]) == (1, 2)


def test_throwers_are_kept_apart():
    frame = pd.DataFrame({"character": ["Ann", "Bob"], "sides": [6, 6], "face": [2, 3]})
    assert read_throws(frame) == [FaceCounts(6, {2: 1}, "Ann"), FaceCounts(6, {3: 1}, "Bob")]


def test_logs_and_campaigns_are_not_throws(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.wilddie")) as database:
        database.execute("create table rolls (id)")
    assert read_throws(tmp_path / "a.wilddie") is None
    assert read_throws(INPUTS / "hand-kept-log.csv") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2\nsix\n", r"Line 3: 'six' is not a number"),
        ("1\n2.5\n", r"Line 2.*whole"),
        ("1\n0\n", r"Line 2.*below 1"),
        ("Die,Face\nd6,7\n", r"Line 2: a d6 has no face 7"),
        ("Die,1,2,3,4\nd4,1,-2,3,4\n", r"Line 2.*negative"),
        ("Die,1,2,3,4\nd4,1,,3,4\n", r"Line 2: face 2 has no count"),
        ("Die,1,2\nd2,1,2,3\n", r"Line 2.*more cells"),
        ("nothing here\n", r"no throws"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(WildDieError, match=cause):
        read_throws(text)
