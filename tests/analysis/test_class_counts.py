"""A class's counts by name, from a mapping or a form's export, and grouping by any column."""

import io

import pandas as pd
import pytest
from scipy.stats import chisquare

from wilddie_widget import Table, WildDieError, fairness

ANA, BO = (9, 12, 8, 11, 10, 10), (4, 9, 8, 7, 9, 23)
WORDS = ["one", "two", "three", "four", "five", "six"]
HEADINGS = {
    "numbers": [*"123456"],
    "plurals": ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"],
    "words": WORDS,
    **{
        pattern: [pattern.format(n=n, word=WORDS[n - 1], question=n + 2) for n in range(1, 7)]
        for pattern in [
            "How many {n}s?",
            "# of {n}’s",
            "Your counts [{n}]",
            "{question}. How many times did you roll a {n}?",
            "Out of 60 rolls, how many times did your d6 show a {word}?",
            "In 60 throws of one die, how many {n}s?",
        ]
    },
}


def export(*answers, headings=HEADINGS["plurals"]):
    rows = [
        [
            f"2027/01/05 9:0{n}:00 AM EST",
            f"s{n}@example.org",
            name,
            f"3{'AB'[n % 2]}",
            *counts,
            "ok",
        ]
        for n, (name, counts) in enumerate(answers)
    ]
    columns = ["Timestamp", "Email Address", "Your name", "Class", *headings, "How did it go?"]
    return pd.DataFrame(rows, columns=columns).to_csv(index=False)


def counts_by(found, column="die"):
    return {row[column]: found.counts(row) for row in found}


def test_names_map_to_counts():
    found = fairness(counts={"Ana": ANA, "Bo": dict(enumerate(BO, 1)), "Cy": [0] * 6})
    assert counts_by(found) == {"Ana": ANA, "Bo": BO}
    assert [row["p_value"] for row in found] == pytest.approx(chisquare([ANA, BO], axis=1).pvalue)
    assert "no throws: 'Cy'" in found.notes[0]
    for by in ("die", "character"):
        assert counts_by(fairness(counts={"Ana": ANA}, by=by), by) == {"Ana": ANA}


@pytest.mark.parametrize("headings", HEADINGS)
@pytest.mark.parametrize("form", [str, lambda text: pd.read_csv(io.StringIO(text))])
def test_a_forms_export_gives_a_row_for_each_name(headings, form):
    found = fairness(form(export(("Ana", ANA), ("Bo", BO), headings=HEADINGS[headings])))
    assert counts_by(found) == {"Ana": ANA, "Bo": BO}
    assert "example.org" not in found._repr_html_()


def test_blank_and_repeated_names_stay_apart():
    found = fairness(export(("Sam", ANA), ("", BO), ("Sam", BO), ("Cy", [""] * 6)))
    assert counts_by(found) == {"Sam, Line 2": ANA, "Line 3": BO, "Sam, Line 4": BO}
    assert "'Cy' has no counts" in found.notes[0]
    assert "'Sam' names 2 sets of counts" in found.notes[1]


def test_a_heading_that_is_not_understood_is_named():
    found = fairness(
        export(("Ana", ANA), headings=[*"12345", "The rest"]).replace("Timestamp", "Day")
    )
    assert "Columns not used: 'The rest'" in found.notes[0]


def test_a_column_that_is_worked_out_is_no_face():
    assert counts_by(fairness("Name,1,2,3,4,Share of fours\nAna,1,2,3,4,0.4")) == {
        "Ana": (1, 2, 3, 4)
    }


def test_a_sheets_own_column_pools_its_dice():
    text = export(("Ana", ANA), ("Bo", BO), ("Cy", ANA))
    found = fairness(text, by="class")
    assert counts_by(found, "class") == {"3A": tuple(2 * n for n in ANA), "3B": BO}
    assert "Add 'die' to by" in found.notes[0]
    apart = fairness(text, by=["Class", "die"])
    assert [(row["Class"], row["die"]) for row in apart] == [
        ("3A", "Ana"),
        ("3A", "Cy"),
        ("3B", "Bo"),
    ]


@pytest.mark.parametrize("by", ["die", "period"])
def test_a_frame_of_throws_is_grouped_by_any_column(by):
    frame = pd.DataFrame({by: [10, 9, 10], "face": [1, 2, 1], "sides": 4})
    for source in (frame, frame.assign(role="wild"), frame.to_dict("records")):
        found = {int(key): n for key, n in counts_by(fairness(source, by=by), by).items()}
        assert found == {10: (2, 0, 0, 0), 9: (0, 1, 0, 0)}


def test_so_is_a_history():
    table = Table("dice")
    table.roll("d4", label="red", faces=[1])
    table.roll("2d4", label="blue", faces=[2, 4])
    wanted = {"red": (1, 0, 0, 0), "blue": (0, 1, 0, 1)}
    assert counts_by(fairness(table, by="label"), "label") == wanted
    for own in ("die", "tower"):
        frame = table.history.to_pandas().assign(**{own: ["red", "blue"]})
        assert counts_by(fairness(frame, by=own), own) == wanted
    assert "No die has a name" in fairness(table, by="die").notes[0]
    assert fairness(table, by="sides") == fairness(table)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"counts": {"Ana": ANA, "Bo": BO[:5]}}, "'Bo' has 5 counts, where others have 6"),
        ({"counts": {"Ana": ANA, "Bo": [1, -1]}}, "For 'Bo': counts must be"),
        ({"counts": {"Ana": ANA, "Bo": 7}}, "For 'Bo': Expected a count for each face"),
        ({"counts": {"Ana": 9, "Bo": 7}}, "'Ana' is text, with one count"),
        ({"counts": {"Ana": {1: 2, 6: 3}}}, r"\(Ana\) need sides"),
        ({"source": export(("Ana", [9, "ten", 8, 1, 1, 1]))}, "Line 2: 'ten' is not a number"),
        ({"source": export(("Ana", [9, 9, 8, 1, "", ""]))}, "Line 2: face 5 has no count"),
        ({"source": export(("Ana", ANA), headings=[*"12", "Tree", *"456"])}, "counts face 3"),
        ({"source": export(("Ana", ANA), headings=[*"12345", "5"])}, "Two columns count face 5"),
        ({"source": export(("Ana", ANA), headings=[*"12345", "Sixers"])}, "'Sixers'"),
        ({"source": export(("Ana", ANA), headings=[f"Roll {n}" for n in "123456"])}, "no throws"),
        ({"source": export(("Ana", ANA)), "by": "Clas"}, "Did you mean 'Class'"),
        ({"source": export(("Ana", ANA)), "by": "Sixes"}, "holds results"),
        ({"source": "Result,Name\n1,Ana", "by": "Result"}, "holds results"),
        *(({"source": Table(), "by": by}, "is a result") for by in ("success", "face", "verdict")),
    ],
)
def test_what_could_be_misread_is_refused(arguments, message):
    with pytest.raises(WildDieError, match=message):
        fairness(**arguments)


def test_a_die_whose_high_faces_never_fell_does_not_pass_for_a_smaller_one():
    counts = {"Ana": [9, 12, 8, 11, 10, 10], "Bo": dict.fromkeys([1, 2, 3, 4], 15)}
    with pytest.raises(WildDieError, match="'Bo' has counts for 4 faces"):
        fairness(counts=counts)
    verdicts = {row["die"]: row["verdict"] for row in fairness(counts=counts, sides=6)}
    assert verdicts == {"Ana": "no_sign_of_bias", "Bo": "biased"}


def test_names_that_differ_only_in_spaces_are_refused():
    with pytest.raises(WildDieError, match="'Ana' is in counts twice"):
        fairness(counts={"Ana": [10] * 6, "Ana ": [10] * 6})


def test_the_verdict_says_why_a_small_p_value_among_several_is_no_finding():
    found = fairness(counts={"Ana": [10] * 6, "Ben": [5, 8, 9, 8, 10, 20], "Cy": [10] * 6})
    assert (
        "(Ben) would stand out (p = 0.020), but among 3 tests that takes p < 0.017" in found.summary
    )


def test_a_forms_summed_columns_are_one_dies_counts():
    counts = [9, 12, 8, 11, 10, 10]
    assert fairness(counts=dict(zip("123456", counts, strict=True))) == fairness(counts=counts)


def test_counts_that_stop_one_short_of_a_usual_die_are_doubted():
    assert "last face" in fairness(counts=[10] * 5).summary
    assert "last face" not in fairness(counts=[10] * 5, sides=5).summary


@pytest.mark.parametrize("counts", [[9, 12, 8, 11, 10, 10], {"Ana": [9, 12, 8, 11, 10, 10]}])
def test_counts_given_as_the_source_are_pointed_to_their_place(counts):
    with pytest.raises(WildDieError, match="use counts="):
        fairness(counts)
