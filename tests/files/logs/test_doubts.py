"""What a log kept by hand abbreviates, contradicts or leaves unreadable."""

import pytest
from untidy import as_workbook

from wilddie_widget import Table
from wilddie_widget.files import read_log_file
from wilddie_widget.variants.registry import BUILT_IN

SHEET = [["Name", "Dice", "Total"], ["Ann", "3D", 9]]


def read(source, column, variant="d20_wild"):
    rows, warning = read_log_file(source, variant=variant)
    return [row[column] for row in rows], warning


@pytest.mark.parametrize("heading", ["Pass/Fail", "Result", "Outcome"])
@pytest.mark.parametrize(("tick", "cross"), ["✓X", "✔x", "✅❌", ("✔️", "×"), "PF"])
def test_a_cross_beside_ticks_is_a_failure(heading, tick, cross):
    text = f"Total,{heading}\n9,{cross}\n12,{tick}\n"
    assert read(text, "outcome") == (["failure", "success"], "")


def test_where_x_is_the_only_mark_the_total_decides():
    assert read("DC,Total,Success\n10,9,X\n10,12,X\n,9,X\n", "success") == ([False, True, None], "")


def test_a_verdict_against_the_total_is_kept_and_noted():
    successes, warning = read("DC,Total,Success\n10,9,yes\n", "success")
    assert successes == [True]
    assert "Line 2: it was kept as a success, against its total of 9." in warning


@pytest.mark.parametrize(
    ("cell", "difficulty"),
    [("15+", 15), ("vs 15", 15), ("DC15", 15), ("Mod", 15), ("?", None), ("opposed", None)],
)
def test_a_difficulty_never_costs_the_roll(cell, difficulty):
    difficulties, warning = read(f"Dice,Difficulty,Total\n3D,{cell},9\n", "difficulty")
    assert difficulties == [difficulty]
    assert (f"its difficulty '{cell}' was left empty" in warning) == (difficulty is None)


@pytest.mark.parametrize(("cell", "wild"), [("nat 20", 20), ("20!", 20), ("21", None), ("?", None)])
def test_nor_does_a_wild_die(cell, wild):
    faces, warning = read(f"Dice,Wild Die,Total\n3D,{cell},19\n", "wild")
    assert (faces, "left empty" in warning) == ([wild], wild is None)


@pytest.mark.parametrize(
    ("variant", "cells", "doubt"),
    [
        ("d20_wild", "1 2 3,,17", "do not make 17"),
        ("d20_wild", "1 2 3,7,16", "do not make 16"),
        ("d20_wild", "1 2,,3", "do not fit '3D'"),
        ("d20_wild", "1 2 9,,12", "do not fit '3D'"),
        ("d20_wild", "1 2 3 4,,10", "do not fit '3D'"),
        ("d20_wild", "1 2 3,,16", ""),
        ("d20_wild", "1 2 3,,-4", ""),
        ("d6_classic", "1 2 3,,6", ""),
        ("d6_classic", "1 2,6,14", ""),
        ("d6_classic", "1 2,3,14", "do not make 14"),
        ("d6_classic", "4 2,1,2", ""),
    ],
)
def test_faces_are_checked_against_the_code_and_the_total(variant, cells, doubt):
    totals, warning = read(f"Dice,Faces,Wild,Total\n3D,{cells}\n", "total", variant)
    assert len(totals) == 1
    assert doubt in warning if doubt else not warning


@pytest.mark.parametrize("variant", BUILT_IN)
def test_true_faces_raise_no_doubt(variant):
    with Table(variant, seed=1) as table:
        check = {"savage_worlds": "d8+1", "dice": "d4!+3d8kh2+1"}.get(variant, "4D+1")
        rolls = table.roll_many(100, *(["12"] if table.variant.uses_goal else [check, 3]))
    names = ["code", "difficulty", "faces", "wild", "total"]
    book = as_workbook(Log=[names, *([row[name] for name in names] for row in rolls)])
    assert read(book, "total", variant) == ([row["total"] for row in rolls], "")


@pytest.mark.parametrize("mark", ['"', '""""', "”", "Ditto"])
def test_a_ditto_mark_means_the_cell_above(mark):
    text = f"Name,Dice,Total\nAnn,3D,9\n{mark},4D,9\n-- pizza --\n{mark},{mark},9\n"
    assert read(text, "character") == (["Ann"] * 3, "")
    assert read(text, "code")[0] == ["3D", "4D", "4D"]


def test_a_date_holds_for_its_game_session():
    text = "Session,Date,Time,Total\n1,2026-03-14,,9\npizza\n,,19:30,9\n2,,,9\n"
    assert read(text, "time")[0] == ["2026-03-14T00:00:00+00:00", "2026-03-14T19:30:00+00:00", ""]


def test_a_roll_without_a_name_is_noted():
    names, warning = read("Name,Total\nAnn,9\n,9\n,9\n", "character")
    assert names == ["Ann", "", ""]
    assert warning.startswith("Read 3 of 3 rolls.\n- Line 3: it does not say who rolled. (1 more")


def test_names_that_look_alike_are_noted():
    names = ["Zoë", "Oren Tal", "Zoe", "Oren", "Trooper", "Trooper 1", "Vex Tal"]
    rows, _ = read_log_file(
        as_workbook(Log=[["Name", "Total"], *([n, 9] for n in names)]), variant="d6_plain"
    )
    pairs = [note.partition(" count as two")[0] for note in rows.notes[1:]]
    assert pairs == ["'Oren' and 'Oren Tal'", "'Zoë' and 'Zoe'"]


def test_a_sheet_of_loot_is_no_session():
    loot = [["Name", "Item", "Total"], ["Ann", "credits", 500]]
    sessions, warning = read(as_workbook(Session_12=SHEET, Loot=loot, Finale=SHEET), "session")
    assert sessions == [12, 13]
    assert "'Loot' was left out" in warning


@pytest.mark.parametrize(
    ("titles", "sessions", "is_noted"),
    [
        (["14 Mar", "April 4th"], [1, 2], True),
        (["Session 14", "Session 13", "Session 12b"], [14, 13, 12], False),
        (["Session 12", "Session 12b"], [12, 12], True),
        (["S3 14 Mar", "Session 5 2026-04-04"], [3, 5], False),
        (["Market 3", "Marr 4"], [3, 4], False),
    ],
)
def test_sessions_from_the_names_of_sheets(titles, sessions, is_noted):
    rows, _ = read_log_file(as_workbook(**dict.fromkeys(titles, SHEET)), variant="d6_plain")
    assert ([row["session"] for row in rows], bool(rows.notes)) == (sessions, is_noted)


@pytest.mark.parametrize("title", ["2026-03-14", "14 March 2026", "Heist 2026-03-14"])
def test_a_sheet_named_after_a_day_dates_its_rolls(title):
    assert read(as_workbook(**{title: SHEET}), "time") == (["2026-03-14T00:00:00+00:00"], "")


def test_a_formula_without_a_saved_value_is_named():
    _, warning = read(as_workbook(Log=[*SHEET, ["Ann", "3D", "=4+5"]]), "total")
    assert "without a saved value, which were read as empty: 'C3'" in warning


def test_the_warning_counts_rolls_and_passes_over_what_is_harmless():
    text = "Name,Total\n-- pizza --\nAverage,9\n" + "Ann,9\n" * 18 + "Ann,?\n" * 2
    assert read(text, "total")[1].splitlines() == [
        "Read 18 of 20 rolls.",
        "- Line 22 was left out: its total '?' is not a number. (1 more like it.)",
        "The rows' .notes list them all.",
    ]
