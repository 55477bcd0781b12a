from pathlib import Path

import pytest
from widget_page import Page

from wilddie_widget import Rows, Table, WildDieError, WildDieWarning, WildDieWidget, luck, read_log
from wilddie_widget.storage.filters import EVERYTHING
from wilddie_widget.variants.registry import BUILT_IN
from wilddie_widget.widget.history.archives import LogArchive

INPUTS = Path(__file__).parents[2] / "inputs"


@pytest.mark.parametrize("variant", BUILT_IN)
def test_a_log_gives_back_the_dice_and_arithmetic_that_the_table_showed(variant):
    table, rolls = Table(variant, seed=7), []
    check = (
        (12,) if table.variant.uses_goal else ("4D+1", "Moderate" if "hero" not in variant else 15)
    )
    check = {"dice": ("3d6!kh2-d4", 8), "savage_worlds": ("d8+1",)}.get(variant, check)
    for number in range(60):
        roll = table.roll(*check)
        if roll.choices and number % 2:
            roll = table.choose(roll.choices[-1])
        rolls.append(roll)
    log = LogArchive(table.history)
    replayed = [log.roll(key) for key in range(1, 61)]
    assert [(r.thrown, r.working) for r in replayed] == [(r.thrown, r.working) for r in rolls]


@pytest.mark.parametrize("change", [{"total": 12}, {"variant": "lost_rule"}, {"code": "9D"}])
def test_a_row_that_its_faces_do_not_explain_shows_what_it_has(played, change):
    log = played.history
    log[0].update(change)
    roll = Page(WildDieWidget(log)).ask("history_roll", key=1)
    assert (roll["dice"], roll["working"], roll["total"]) == ([], "", log[0]["total"])
    assert dict(roll["facts"]).items() >= {"Faces": "5 6", "Wild Die": "7"}.items()


def test_a_hand_kept_log_opens_with_what_was_left_out():
    with pytest.warns(WildDieWarning):
        page = Page(WildDieWidget(read_log(INPUTS / "hand-kept-log.csv", variant="d20_wild")))
    lines = page.ask("history_page", wanted={})["lines"]
    assert [page.ask("history_roll", key=line["key"])["total"] for line in lines] == [24, 8, 19]
    assert page.ask("history_roll", key=3)["when"] == {"instant": "", "written": "2026-03-21"}
    assert "line 6" in " ".join(page.ask("history_overview", wanted={})["notes"]).lower()
    assert "Too few" in page.ask("history_summary", wanted={})["luck"]["lead"]
    assert "read-only" in page.refusal("undo")["message"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("14 March 2026", "2026-03-14"),
        ("14/03/2026 11:30 pm", "2026-03-14 23:30"),
        ("2026-03-14T23:30-05:00", "2026-03-14 23:30 UTC-05:00"),
        ("2026-03-14T19:30:00+00:00", "2026-03-14 19:30 UTC"),
        ("", ""),
    ],
)
def test_a_log_shows_its_times_as_written(cell, shown):
    log = read_log(f"Date,Dice,Total\n{cell},3D,9\n", variant="d6_plain")
    (line,) = Page(WildDieWidget(log[:])).ask("history_page", wanted={})["lines"]
    assert line["when"] == {"instant": "", "written": shown}


def test_a_log_sorted_by_something_else_is_listed_newest_first(played):
    log = played.history
    log.sort(key=lambda row: row["total"])
    assert [roll.id for _, roll in LogArchive(log).page(EVERYTHING, None, 9)] == [5, 4, 3, 2, 1]


def test_joined_logs_keep_their_order_though_ids_repeat(played):
    log = played.history[:2]
    log += played.history[:2]
    entries = LogArchive(log).page(EVERYTHING, None, 9)
    assert [(key, roll.id) for key, roll in entries] == [(4, 2), (3, 1), (2, 2), (1, 1)]


def test_added_columns_reach_filtered_history(played):
    rows = WildDieWidget(played.history.with_odds()).filtered_history
    assert rows.columns["p_success"] is float
    assert rows[3]["p_success"] == played.history.with_odds()[3]["p_success"]


def test_rows_that_are_no_history_are_refused(played):
    for rows in (played.dice_history, luck(played), Rows()):
        with pytest.raises(WildDieError, match="not a history"):
            WildDieWidget(rows)
