import csv
import datetime as dt
from dataclasses import dataclass

import pytest
from untidy import FORMS, INPUTS, as_workbook

from wilddie_widget import WildDieError, variants
from wilddie_widget.files import read_log_file
from wilddie_widget.results import blank_row
from wilddie_widget.rules import Result, Variant

SAMPLE = INPUTS / "hand-kept-log.csv"
CELLS = [
    row
    for row in csv.reader(SAMPLE.read_text("utf-8").splitlines()[2:], delimiter=";")
    if row and "Unknown" not in row
]


def roll(day, total, difficulty, success, **known):
    return blank_row(
        time=f"2026-03-{day}T00:00:00+00:00",
        variant="d20_wild",
        physical=True,
        total=total,
        first_total=total,
        difficulty=difficulty,
        margin=total - difficulty,
        success=success,
        outcome="success" if success else "failure",
        **known,
    )


ZOE, OREN = {"character": "Zoë Marr"}, {"character": "Oren Tal", "note": "slipped; fell"}
ROLLS = [
    roll(
        14, 19, 15, True, id=1, session=1, skill="Blaster", check="5D+1", code="5D+1", dice=5, **ZOE
    ),
    roll(14, 8, 10, False, id=2, session=1, skill="Dodge", check="3d", code="3D", dice=3, **OREN),
    roll(21, 24, 20, True, id=3, session=2, skill="Dodge", check="4D", code="4D", dice=4, **ZOE),
]


def read(source, *columns, variant="d20_wild"):
    rows, _ = read_log_file(source, variant=variant)
    return [tuple(row[name] for name in columns) for row in rows]


def test_the_sample():
    rows, warning = read_log_file(SAMPLE, variant="d20_wild")
    assert rows == ROLLS
    assert rows.notes == (
        "Read 3 of 4 rolls.",
        "Line 6 was left out: its total 'Unknown' is not a number.",
    )
    assert warning == "\n- ".join(rows.notes)


def test_the_message_asks_for_a_variant():
    with pytest.raises(WildDieError, match="variant='d20_wild'"):
        read_log_file(SAMPLE)


@pytest.mark.parametrize("form", FORMS)
def test_untidy_forms_give_the_same_rows(form):
    assert read_log_file(FORMS[form](CELLS), variant="d20_wild") == (ROLLS, "")


@pytest.mark.parametrize(
    "headings",
    ["Player,Dice,Total", "Name,Die Code,Total Value", "Character,Dice,Result", "Who,Roll,Total"],
)
def test_everyday_headings(headings):
    assert read(f"{headings}\nAnn,3D,9\n", "character", "dice", "total") == [("Ann", 3, 9)]


def test_character_beats_player_and_total_beats_result():
    rows, warning = read_log_file(
        "Player,Character,Difficulty,Total,Result\nSam,Ann,15,9,Failed\n", variant="hero_points"
    )
    assert [(row["character"], row["total"], row["success"]) for row in rows] == [("Ann", 9, False)]
    assert (rows.notes, warning) == (("Columns not used: 'Player'.",), "")


def test_names_are_spelled_one_way():
    text = "Name,Total\nOren Tal,1\noren  tal ,2\n**OREN TAL**,3\n007,4\nNA,5\n"
    assert read(text, "character") == [("Oren Tal",)] * 3 + [("007",), ("NA",)]


@pytest.mark.parametrize(
    ("titles", "sessions"), [(("Session_4", "Session_7"), (4, 7)), (("Heist", "Escape"), (1, 2))]
)
def test_a_sheet_for_each_game_session(titles, sessions):
    sheet = [["Name", "Date", "Time", "Total"], ["Ann", dt.date(2026, 2, 1), dt.time(19, 30), 9]]
    book = as_workbook(
        Plot=[["They meet", 3]], About=[["Fridays"]], **dict.fromkeys(titles, sheet), Empty=[]
    )
    assert read(book, "session", "time") == [(n, "2026-02-01T19:30:00+00:00") for n in sessions]
    rows, warning = read_log_file(book, variant="d6_plain")
    assert warning.endswith("Sheet 'Plot' was left out: it has no Total column.")
    assert rows.notes[2].startswith("Sheet 'About'")


def test_sessions_with_names_are_numbered_and_that_is_reported():
    text = "Session,Total\n0,1\nThe heist,2\nThe heist,3\nS4: Escape,4\n"
    rows, warning = read_log_file(text, variant="d6_plain")
    assert [row["session"] for row in rows] == [0, 1, 1, 4]
    assert warning.endswith("The session 'The heist' was given the number 1.")


@pytest.mark.parametrize(
    "text",
    [
        "Dice,Roll,Result\n4D+1,12,Success",
        "Check,Dice,Total,Outcome\nDodge,4D+1 (wounded),12,Passed",
        "Dice,Pips,Difficulty,Total\n-,-,-,-\n4,1,Easy,12",
    ],
)
def test_columns_that_could_mislead(text):
    assert read(text, "code", "total", "outcome") == [("4D+1", 12, "success")]


def test_a_session_may_be_written_once():
    text = "Session,Name,Total\n3,Ann,1\n,Ann,2\nSession 4,,\n,Ann,3\n"
    rows, warning = read_log_file(text, variant="d6_plain")
    assert ([row["session"] for row in rows], warning) == ([3, 3, 4], "")


@pytest.mark.parametrize(
    ("variant", "cells", "expected"),
    [
        ("d20_wild", "4D,Moderate,,15", ("4D", 15, True, "")),
        ("d20_wild", "4,Moderate (13),,12", ("4D", 13, False, "")),
        ("d20_wild", "4D,,,15", ("4D", None, None, "")),
        ("d20_wild", "Blaster+1D,10,,15", ("", 10, True, "")),
        ("d20_wild", "8D,15,1,20", ("8D", 15, True, "penalty")),
        (variants.D20Wild(automatic=True), "8D,15,1,20", ("8D", 15, False, "penalty")),
        ("hero_points", "4D,average,,15", ("4D", 15, True, "")),
        (variants.HeroPoints(must_beat=True), "4D,15,,15", ("4D", 15, False, "")),
        ("card_chart", "2D+2 + 1D+1,Moderate,6,3", ("4D", 3, True, "wild_six")),
        ("d6_classic", "3D,10,1,4", ("3D", 10, False, "wild_one")),
    ],
)
def test_what_follows_is_filled_in_by_the_variants_rule(variant, cells, expected):
    text = f"Dice,Difficulty,Wild Die,Total\n{cells}\n"
    assert read(text, "code", "difficulty", "success", "event", variant=variant) == [expected]


@pytest.mark.parametrize("variant", ["fading_suns_1d20", "fading_suns_2d20"])
@pytest.mark.parametrize("heading", ["Goal", "Target", "Check"])
def test_fading_suns_rolls_under_the_goal(variant, heading):
    text = f"{heading},Result\n12,9\n12,13\n12,0\n25,19\n"
    assert read(text, "goal", "total", "success", variant=variant) == [
        (12, 9, True),
        (12, 0, False),
        (12, 0, False),
        (25, 0, False),
    ]


def test_one_d20_decides_the_outcome_and_the_victory_points():
    text = """Goal,Total,Success,Victory Points
        10,10\n10,20\n10,15\n10,7\n10,0\n24,18\n10,10,no\n10,10,yes,1"""
    assert read(text, "outcome", "victory_points", variant="fading_suns_1d20") == [
        ("critical", 6),
        ("botch", 0),
        ("failure", 0),
        ("success", 2),
        ("failure", 0),
        ("critical", 16),
        ("failure", None),
        ("critical", 1),
    ]


def test_one_face_of_two_decides_no_more_than_success():
    rolls = read("Goal,Total\n10,10\n", "outcome", "victory_points", variant="fading_suns_2d20")
    assert rolls == [("success", None)]


def test_a_house_rule_judges_its_own_log():
    @dataclass(frozen=True)
    class Strict(Variant):
        name = "strict"

        def play(self, turn):
            turn.add_dice(turn.dice)
            return Result(turn.succeeds(margin=5))

    text = "Dice,Difficulty,Total\n4D,10,14\n4D,10,15\n"
    assert read(text, "success", variant=Strict()) == [(False,), (True,)]


def test_a_log_may_name_its_variants():
    text = "Variant,Dice,Difficulty,Total\nCard Chart,3D,Easy,2\nd6_plain,3D,Easy,2\n"
    assert read(text, "variant", "success", variant=None) == [
        ("card_chart", True),
        ("d6_plain", False),
    ]


def test_a_row_of_sums_is_no_roll_but_an_average_difficulty_is():
    text = "Difficulty,Date,Total\nAverage,,9\n,Average,9\n,Total:,9\n"
    assert read(text, "difficulty", variant="hero_points") == [(15,)]


def test_a_last_column_of_notes_may_hold_commas():
    assert read("Total,Notes\n9,slipped, fell\n", "note") == [("slipped, fell",)]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("Ann,3D,10,,", "no total"),
        ("Ann,3D,10,,7.5", "not a whole number"),
        ("Ann,1D20,10,,7", "another kind of die"),
        ("Ann,300D,10,,7", "200D"),
        ("Ann,3D,10,,7,5", "more cells"),
    ],
)
def test_a_row_that_is_left_out_is_reported_with_line_and_cause(cells, cause):
    text = f'Name,Dice,Difficulty,Wild,Total\n"Two\nlines",3D,10,,7\n{cells}\n'
    rows, warning = read_log_file(text, variant="d20_wild")
    assert len(rows) == 1
    assert warning.startswith("Read 1 of 2 rolls.\n- Line 4 was left out")
    assert cause in warning


def test_the_warning_is_short_and_the_notes_are_complete():
    rows, warning = read_log_file("Name,Total\n" + "Ann,?\n" * 50, variant="d20_wild")
    assert len(rows.notes) == 51
    assert warning.startswith("Read 0 of 50 rolls. Is the variant right?")
    assert len(warning.splitlines()) == 3
