"""Two dice with opposite faults add up to a fair one, so a file's dice must stay apart."""

import pandas as pd
import pytest
from scipy.stats import chisquare
from untidy import as_workbook

from wilddie_widget import WildDieError, fairness

RED, BLUE = [40, 20, 20, 20, 20, 0], [0, 20, 20, 20, 20, 40]
FACES = "1,2,3,4,5,6"


def across(heading, first, second):
    return f"{heading},{FACES}\n{first},40,20,20,20,20,0\n{second},0,20,20,20,20,40\n"


def down(heading, first, second):
    pairs = enumerate(zip(RED, BLUE, strict=True), 1)
    rows = (f"{first},{face},{red}\n{second},{face},{blue}\n" for face, (red, blue) in pairs)
    return f"{heading},Face,Count\n{''.join(rows)}"


def thrown(heading, first, second):
    dice = [(first, RED), (second, BLUE)]
    rows = (f"{name},{face}\n" * n for name, counts in dice for face, n in enumerate(counts, 1))
    return f"{heading},Face\n{''.join(rows)}"


def in_columns(first, second):
    pairs = enumerate(zip(RED, BLUE, strict=True), 1)
    rows = (f"{face},{red},{blue},{red + blue}\n" for face, (red, blue) in pairs)
    return f"Face,{first},{second},Total\n{''.join(rows)}"


def sheet(counts):
    return [["Face", "Count"], *map(list, enumerate(counts, 1))]


def assert_apart(found, names):
    assert [(row["die"], row["sides"], row["verdict"]) for row in found] == [
        (name, 6, "biased") for name in names
    ]
    assert [found.counts(row) for row in found] == [tuple(RED), tuple(BLUE)]
    assert [row["p_value"] for row in found] == pytest.approx([chisquare(RED).pvalue] * 2)


@pytest.mark.parametrize("layout", [across, down])
@pytest.mark.parametrize("heading", ["Die", "Student", "Name", "Player", "Die Type", ""])
def test_counts_are_of_their_own_die_whatever_heads_its_name(layout, heading):
    found = fairness(layout(heading, "red", "blue"))
    assert_apart(found, ["red", "blue"])
    assert found.summary.startswith("The d6 (red) and the d6 (blue) look biased")


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (across("Die", "d6", "d6"), ["Line 2", "Line 3"]),
        (across("Student", "Sam", "Sam"), ["Sam, Line 2", "Sam, Line 3"]),
        (across("Student,Die", "Ann,d6", "Bo,d6"), ["Ann", "Bo"]),
        (across("Die,Sides", "7,6", "8,6"), ["7", "8"]),
        (across("Character,Die", "Ann,red", "Ann,blue"), ["red", "blue"]),
        (f"{FACES}\n40,20,20,20,20,0\n0,20,20,20,20,40", ["Line 2", "Line 3"]),
        (f"{FACES},Who,Mean\n40,20,20,20,20,0,Ann,2.7\n0,20,20,20,20,40,Bo,4.3", ["Ann", "Bo"]),
        (thrown("Die", "red d6", "blue d6"), ["red d6", "blue d6"]),
        (in_columns("red", "blue"), ["red", "blue"]),
        (in_columns("d6", "d6"), ["Column 2", "Column 3"]),
        (as_workbook(red=sheet(RED), blue=sheet(BLUE)), ["red", "blue"]),
        (pd.DataFrame([RED, BLUE], ["red", "blue"], range(1, 7)), ["red", "blue"]),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_so_are_dice_in_other_layouts(source, names):
    assert_apart(fairness(source), names)


@pytest.mark.parametrize("layout", [across, down, thrown])
@pytest.mark.parametrize("numbers", [("7", "8"), ("1", "2"), ("6", "8"), ("12", "10"), ("4", "6")])
def test_numbered_dice_are_not_taken_for_kinds_of_dice(layout, numbers):
    found = fairness(layout("Die", *numbers), sides=6)
    assert_apart(found, numbers)
    assert f"(Die {numbers[1]})" in found.summary


@pytest.mark.parametrize("heading", ["Die", "Student"])
@pytest.mark.parametrize("again", ["", "RED ", "Red."])
def test_a_name_holds_for_the_rows_below_however_it_is_repeated(heading, again):
    rows = [
        f"{name if face == 1 else below},{face},{count}\n"
        for name, below, counts in [("red", again, RED), ("blue", "", BLUE)]
        for face, count in enumerate(counts, 1)
    ]
    assert_apart(fairness(f"{heading},Face,Count\n{''.join(rows)}"), ["red", "blue"])


def test_columns_of_throws_are_dice_of_their_own():
    found = fairness("red d6,blue d6\n" + "1,6\n" * 30)
    assert [(row["die"], found.counts(row)[0]) for row in found] == [("red d6", 30), ("blue d6", 0)]


def test_numbered_dice_that_do_not_show_their_sides_need_them():
    with pytest.raises(WildDieError, match="need sides"):
        fairness(thrown("Die", 7, 8))


def test_numbers_that_the_faces_bear_out_are_sides():
    found = fairness("Die,Face\n" + "6,5\n20,17\n" * 100)
    assert [(row["sides"], "die" in row) for row in found] == [(6, False), (20, False)]
    assert "taken for sides" in found.notes[0]


@pytest.mark.parametrize("layout", [across, down, thrown])
def test_a_character_column_pools_and_says_so(layout):
    source = layout("Character", "Ann", "Bo")
    (pooled,) = found = fairness(source, sides=6)
    assert (pooled["throws"], pooled["chi_square"]) == (240, 0)
    assert "by='character'" in found.notes[0]
    apart = fairness(source, sides=6, by="character")
    assert [(row["character"], row["chi_square"]) for row in apart] == [("Ann", 40), ("Bo", 40)]


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (thrown("Colour", "red", "blue"), "Columns not used: 'Colour'"),
        (down("Colour", "red", "red"), "were added up"),
        ("red,blue\n1,6\n2,5\n", "All the columns are pooled"),
        ("Ann Lee,Bo Yu\n1,6\n2,5\n", "All the columns are pooled"),
        ([{"sides": 6, "face": 1, "colour": "red"}], "Columns not used: 'colour'"),
    ],
    ids=["throws", "counts", "list", "list under names", "dicts"],
)
def test_whatever_else_is_pooled_is_noted(source, note):
    assert note in fairness(source, sides=6).notes[0]


def test_an_empty_last_count_makes_no_smaller_die_in_silence():
    with pytest.raises(WildDieError, match="face 6 has no count"):
        fairness(f"Die,{FACES}\nred,40,20,20,20,20,\n")
    assert "taken for a d4" in fairness(f"Die,{FACES}\nred,40,20,20,20,,\n").notes[0]


def test_a_frames_headings_are_not_taken_for_counts():
    with pytest.raises(WildDieError, match=r"fairness\(frame\)"):
        fairness(counts=pd.DataFrame([RED], columns=range(1, 7)))


def test_throws_that_are_pooled_over_sheets_say_so():
    throws = [["d6"], *[[face] for face in range(1, 7)]]
    assert "several sheets are pooled" in " ".join(fairness(as_workbook(a=throws, b=throws)).notes)
    assert "pooled" not in " ".join(fairness(as_workbook(a=throws)).notes)


def faces_of(counts):
    return [face for face, count in enumerate(counts, 1) for _ in range(count)]


@pytest.mark.parametrize("is_numbered", [False, True])
@pytest.mark.parametrize("names", [["Die 1", "Die 2"], ["Die A", "Die B"], ["Red die", "Blue die"]])
def test_columns_of_throws_need_not_state_their_sides(names, is_numbered):
    frame = pd.DataFrame(zip(faces_of(RED), faces_of(BLUE), strict=True), range(1, 121), names)
    assert_apart(fairness(frame.to_csv(index=is_numbered, index_label="Roll"), sides=6), names)


def test_columns_of_throws_under_one_heading_stay_apart():
    rows = (f"{red},{blue}\n" for red, blue in zip(faces_of(RED), faces_of(BLUE), strict=True))
    assert_apart(fairness(f"d6,d6\n{''.join(rows)}"), ["Column 1", "Column 2"])


@pytest.mark.parametrize("form", [list, pd.DataFrame])
@pytest.mark.parametrize("count", ["", "count", "len"])
def test_rows_of_dice_may_have_a_name_and_a_count(form, count):
    rows = [
        {"role": "ordinary", "sides": 6, "face": face, "die": name} | ({count: n} if count else {})
        for name, counts in [("red", RED), ("blue", BLUE)]
        for face, n in enumerate(counts, 1)
        for _ in range(1 if count else n)
    ]
    assert_apart(fairness(form(rows)), ["red", "blue"])


@pytest.mark.parametrize(
    "summary",
    [
        "Class total,41,40,40,40,40,40",
        "All,41,40,40,40,40,40",
        "Expected" + ",16.7" * 6,
        ",40,40,40,40,40,40",
        "Zusammen,40,40,40,40,40,40",
    ],
)
def test_a_summary_of_counts_is_no_die(summary):
    found = fairness(across("Student", "red", "blue") + summary)
    assert_apart(found, ["red", "blue"])
    assert "left out" in found.notes[0]


@pytest.mark.parametrize("heading", ["All", "Zusammen"])
def test_nor_is_a_column_of_sums(heading):
    assert_apart(fairness(in_columns("red", "blue").replace("Total", heading)), ["red", "blue"])


def test_a_summary_alone_is_tested_and_a_note_makes_none():
    assert fairness(f"Student,{FACES}\nClass total,9,9,9,9,9,9")[0]["throws"] == 54
    assert len(fairness(f"Die,{FACES},Notes\nred,9,9,9,9,9,9,average\nblue,9,9,9,9,9,9,")) == 2
