import json
from base64 import b64decode
from dataclasses import dataclass

import pytest
from widget_page import Page

from wilddie_widget import Table, WildDieWidget, read_log
from wilddie_widget.rules import Outcome, Result, Variant


@dataclass(frozen=True)
class Titled(Variant):
    name = "titled"
    outcomes = (Outcome("best", 3, "Triumph"),)

    def play(self, turn):
        return Result(True, "best")


def ids(page, **request):
    return [line["id"] for line in page.ask("history_page", **request)["lines"]]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({}, [5, 4, 3, 2, 1]),
        ({"character": "Mira"}, [3, 1]),
        ({"session": 2}, [5, 4, 3]),
        ({"variant": "d20_wild"}, [2, 1]),
        ({"outcome": "failure"}, [4]),
        ({"character": "Oswin", "session": 1}, [2]),
        ({"text": " STRAßE "}, [1]),
        ({"text": "%"}, [2]),
        ({"text": "vault"}, [5]),
        ({"text": "osw"}, [4, 2]),
        ({"text": "exceptional success"}, [3]),
        ({"text": "' OR 1 --"}, []),
        ({"character": "Nobody"}, []),
    ],
)
def test_page_count_and_python_agree_on_a_filter(page, wanted, expected):
    assert page.write(_filter=wanted) == []
    assert ids(page, wanted=wanted) == expected
    overview = page.ask("history_overview", wanted=wanted)
    assert (overview["count"], overview["total"]) == (len(expected), 5)
    assert [row["id"] for row in page.widget.filtered_history] == expected[::-1]


@pytest.mark.parametrize("as_log", [False, True])
@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"character": "Storm_Trooper"}, [5, 3, 2, 1]),
        ({"character": " storm_trooper"}, [5, 3, 2, 1]),
        ({"character": "STORM_TROOPER  3"}, [3]),
        ({"character": "Storm_Trooper 4"}, []),
        ({"character": "Storm_Trooper", "outcome": "failure"}, [5]),
        ({"character": "Agent 47"}, [4]),
        ({"text": "trooper 3"}, [3]),
        ({"text": "storm troop"}, [5, 3, 2, 1]),
        ({"text": "storm_"}, [5, 3, 2, 1]),
        ({"text": "trooper 0"}, []),
    ],
)
def test_a_table_and_its_log_agree_on_troopers(as_log, wanted, expected):
    table = Table("d6_plain")
    table.add_character("Storm_Trooper")
    table.add_character("Agent 47")
    table.roll_group("1D", characters={"Storm_Trooper": 3, "Agent 47": 1})
    table.roll("1D", 7, character="Storm_Trooper")
    page = Page(WildDieWidget(table.history if as_log else table))
    overview = page.ask("history_overview", wanted=wanted)
    assert (ids(page, wanted=wanted), overview["count"]) == (expected, len(expected))
    sheets = [name for name, _ in overview["menus"]["character"] if not name.endswith((*"123",))]
    assert sheets == ["Agent 47", "Storm_Trooper"]


@pytest.mark.parametrize("wanted", [{"text": "\0"}, {"character": "x" * 501}, {"session": 2**63}])
def test_a_filter_that_nothing_could_hold_is_refused(page, wanted):
    assert page.refusal("history_page", wanted=wanted)["field"] in wanted


def test_a_filter_of_the_wrong_shape_is_refused_and_the_last_one_stays(page):
    page.write(_filter={"session": 1})
    for wrong in ({"session": "one"}, {"colour": "red"}, None):
        assert "error" in page.write(_filter=wrong)[0]
    assert len(page.widget.filtered_history) == 2


def test_changing_filtered_history_changes_nothing(page):
    page.widget.filtered_history[0]["total"] = 99
    assert page.widget.filtered_history[0]["total"] == 11


def test_the_rolls_of_no_character_can_be_picked(page):
    assert ids(page, wanted={"character": " "}) == [5]


@pytest.mark.parametrize("as_log", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4D", [1]),
        ("+1 success", [1]),
        ("8♥", [1]),
        ("♦", [2]),
        ("qs", [3]),
        ("-1 success", [2]),
        ("−1 SUCCESS", [2]),
        ("zoe", [3, 1]),
        ("Zoe\u0308 Lore", [1]),
        ("soren", [2]),
        ("vs 3", [1]),
        ("closing draw", [3]),
        ("goal 12", [4]),
        ("3 VP", [4]),
        ("triumph", [5]),
    ],
)
def test_search_finds_what_a_line_shows(as_log, text, expected):
    table = Table("card_chart")
    table.add_character("Zoë", {"Lore": "4D"})
    table.add_character("Søren")
    table.roll("Lore", 3, character="Zoë", faces=[1, 2, 3], wild=6, card="8H")
    table.roll("2D", 1, character="Søren", faces=[5], wild=1, card="7D")
    table.closing_draw("Zoë", card="QS")
    table.variant = "fading_suns_2d20"
    table.roll(12, faces=[11, 5])
    table.variant = Titled()
    table.roll("1D")
    page = Page(WildDieWidget(table.history if as_log else table))
    assert ids(page, wanted={"text": text}) == expected


def test_a_search_for_the_dice_that_were_asked_for_keeps_its_verdicts(page):
    def lead(text):
        return page.ask("history_summary", wanted={"text": text})["luck"]["lead"]

    assert "by how they fell" not in lead("2D")
    assert "by how they fell" in lead("11")


def test_menus_list_what_was_played(page):
    assert page.ask("history_overview", wanted={"session": 1})["menus"] == {
        "character": [[" ", "No character"], ["Mira", "Mira"], ["Oswin", "Oswin"]],
        "session": [[2, "2"], [1, "1"]],
        "variant": [["d20_wild", "d20 Wild Die"], ["hero_points", "Hero Points"]],
        "outcome": [
            ["exceptional_success", "Exceptional success"],
            ["failure", "Failure"],
            ["success", "Success"],
            ["unjudged", "Unjudged"],
        ],
    }


@pytest.mark.parametrize("as_log", [False, True])
@pytest.mark.parametrize("rolls", [24, 25])
def test_paging_meets_every_roll_once(as_log, rolls):
    table = Table(seed=7)
    table.roll_many(rolls + 1, "3D", 10)
    table.void(13)
    page = Page(WildDieWidget(table.history if as_log else table))
    pages = [page.ask("history_page", wanted={})]
    while pages[-1]["has_older"]:
        table.roll("3D")  # a new roll must not shift the older pages
        pages.append(page.ask("history_page", wanted={}, before=pages[-1]["lines"][-1]["key"]))
    met = [line["id"] for each in pages for line in each["lines"]]
    assert met == [number for number in range(rolls + 1, 0, -1) if number != 13]
    assert len(pages) == (2 if rolls == 24 else 3)


def test_replies_do_not_grow_with_the_history():
    def size(rolls):
        page = Page()
        page.widget.table.roll_many(rolls, "3D", 10)
        replies = [page.ask(name, wanted={}) for name in ("history_page", "history_overview")]
        return len(json.dumps(replies))

    assert size(5_000) < 1.1 * size(100)


def test_a_line_opens_to_its_dice_and_arithmetic(page):
    (line,) = page.ask("history_page", wanted={"text": "100%"})["lines"]
    roll = page.ask("history_roll", key=line["key"])
    assert [(die["sides"], die["face"]) for die in roll["dice"]] == [(6, 1), (6, 2), (20, 20)]
    assert (roll["figure"], roll["label"]) == ("13", "100% <b>")
    assert "13" in roll["working"]
    assert dict(roll["facts"]).items() >= {"Variant": "d20 Wild Die", "Dice": "real"}.items()
    assert "roll" in page.refusal("history_roll", key=-1)["message"].lower()


@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl", "parquet"])
def test_a_download_reads_back_as_the_filtered_rows(page, played, extension, tmp_path):
    file = page.ask("history_download", wanted={"character": "Oswin"}, extension=extension)
    path = tmp_path / f"rolls.{extension}"
    path.write_bytes(b64decode(file["content"]))
    assert read_log(path) == [played.history[1], played.history[3]]


def test_a_line_has_a_logs_skill_and_sets_later_dice_apart():
    log = "Skill,Dice,Faces,Wild,Extra Faces,Total\nDodge,2D,4,6,3,13\nBlaster,2D,,,,7\n"
    page = Page(WildDieWidget(read_log(log, variant="d6_classic")))
    [line] = page.ask("history_page", wanted={"text": "dodge"})["lines"]
    assert (line["what"], line["thrown"]) == ("Dodge 2D", "2D: 4 ★6 then 3")


@pytest.mark.parametrize("as_log", [False, True])
def test_a_sheet_whose_name_ends_in_a_number_has_troopers_too(as_log):
    table = Table("d6_plain")
    table.add_character("Squad 1")
    table.roll("1D", character="Squad 1")
    table.roll_group("1D", characters={"Squad 1": 2})
    page = Page(WildDieWidget(table.history if as_log else table))
    assert ids(page, wanted={"character": "Squad 1"}) == [3, 2, 1]
    assert ids(page, wanted={"character": "Squad 1 2"}) == [3]
