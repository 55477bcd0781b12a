"""Every form of one history gives the same answer, and draws itself safely."""

import contextlib
import json
import pickle
import random
import re
from xml.etree import ElementTree as ET

import pandas as pd
import pytest
from checkout import ROOT
from tables import Gambit

from wilddie_widget import (
    Table,
    WildDieError,
    WildDieWarning,
    WildDieWidget,
    fairness,
    luck,
    read_log,
)

NAMES = ["<script>x</script>", "NA", "007"]
HAND_KEPT = ROOT / "tests" / "inputs" / "hand-kept-log.csv"

JUNK = [None, "", -1, 7, 1.5, float("nan"), pd.NA, True, [1], "x", "9 9", "AS", "card_chart"]
USED = ["variant", "code", "difficulty", "faces", "wild", "first_total", "card", "declarations"]

FORMS = {
    "history": lambda table: table.history,
    "json": lambda table: json.loads(json.dumps(table.history)),
    "iterator": lambda table: iter(table.history),
    "plain pandas": lambda table: pd.DataFrame(table.history),
    "typed pandas": lambda table: table.history.to_pandas(),
    "records": lambda table: pd.DataFrame(table.history).to_dict("records"),
    "polars": lambda table: table.history.to_polars(),
    "lazy polars": lambda table: table.history.to_polars().lazy(),
    "with odds": lambda table: table.history.with_odds(),
}


@pytest.fixture(scope="module")
def table():
    table = Table(seed=11)
    for variant, check, difficulty in [
        ("d20_wild", "4D+1", 15),
        ("card_chart", "4D", None),
        ("fading_suns_1d20", 12, None),
    ]:
        table.variant = variant
        for name in NAMES:
            table.add_character(name)
            table.roll_many(15, check, difficulty, character=name)
        table.new_session()
    return table


@pytest.mark.parametrize("analyse", [luck, fairness])
class TestEitherAnalysis:
    @pytest.mark.parametrize("form", FORMS)
    def test_takes_a_history_in_any_form(self, table, analyse, form):
        assert analyse(FORMS[form](table), by="character") == analyse(table, by="character")

    @pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
    def test_takes_an_export(self, table, analyse, suffix, tmp_path):
        table.export(path := tmp_path / f"log.{suffix}")
        assert analyse(path, by="character") == analyse(table, by="character")

    def test_takes_a_campaign_and_leaves_it_as_it_was(self, analyse, tmp_path):
        with Table(path=(path := tmp_path / "game.wilddie"), seed=1) as table:
            table.roll_many(20, "3D")
            expected = analyse(table)
        before = path.read_bytes()
        assert analyse(str(path)) == expected
        assert path.read_bytes() == before

    def test_takes_rolls(self, analyse):
        table = Table(seed=1)
        assert analyse([table.roll("3D"), table.roll("2D")]) == analyse(table)

    def test_draws_well_formed_svg_in_which_names_stay_text(self, table, analyse):
        found = analyse(table, by="character")
        for rows in (found, found[:-1], pickle.loads(pickle.dumps(found))):
            html = rows._repr_html_()
            pictures = [ET.fromstring(svg) for svg in re.findall("<svg.*?</svg>", html)]
            assert "007" in "".join(text for svg in pictures for text in svg.itertext())
            assert "<script>" not in html

    def test_draws_rows_that_a_user_has_added_to(self, table, analyse):
        found = analyse(table, by="character")
        for row in found:
            row["player"] = "Sam"
        assert "Sam" in found._repr_html_()

    @pytest.mark.parametrize(
        "source", [3.5, {"total": 3}, [{"total": 3}], "missing.csv", pd.DataFrame({"x": [1]})]
    )
    def test_refuses_what_is_no_history(self, analyse, source):
        with pytest.raises(WildDieError):
            analyse(source)

    def test_damaged_rows_give_a_result_or_a_refusal(self, table, analyse):
        chance, history, answered = random.Random(1), table.history, 0
        for _ in range(300):
            rows = [dict(row) for row in chance.sample(history, 2)]
            rows[0].update((column, chance.choice(JUNK)) for column in chance.sample(USED, 2))
            with contextlib.suppress(WildDieError):
                answered += "<div" in analyse(rows, by="character")._repr_html_()
        assert 100 < answered < 300

    def test_reads_the_text_of_csv_dict_reader_as_a_files_cells(self, table, analyse):
        rows = [{k: "" if v is None else str(v) for k, v in row.items()} for row in table.history]
        assert analyse(rows, by="character") == analyse(table, by="character")

    def test_refuses_a_value_of_the_wrong_type(self, table, analyse):
        with pytest.raises(WildDieError, match="difficulty takes whole numbers"):
            analyse([{**table.history[0], "difficulty": [15]}])


def test_a_hand_kept_log_needs_its_variant():
    with pytest.raises(WildDieError, match="variant"):
        luck(HAND_KEPT)
    with pytest.warns(WildDieWarning, match="Line 6"):
        found = luck(HAND_KEPT, variant="d20_wild")
    assert {row["character"]: row["rolls"] for row in found} == {"Zoë Marr": 2, "Oren Tal": 1}
    assert "Line 6" in found.notes[1]


def test_a_hand_kept_frame_is_read_as_its_file_would_be():
    frame = pd.DataFrame({"Player": ["Ana", "Bo"], "Dice": ["2D", "9D"], "Total": [11, 25]})
    assert [row["character"] for row in luck(frame, variant="d6_plain")] == ["Ana", "Bo"]


def test_luck_groups_by_several_columns_by_none_or_by_a_frames_own(table):
    assert len(luck(table, by=["character", "session"])) == 9
    (everyone,) = luck(table, by=None)
    frame = table.history.to_pandas().assign(player="Sam")
    assert luck(frame, by="player") == [{"player": "Sam", **everyone}]


@pytest.mark.parametrize("analyse", [luck, fairness])
@pytest.mark.parametrize("as_log", [False, True])
def test_a_widget_stands_for_its_table_or_its_log(analyse, as_log):
    table = Table(Gambit(), seed=1)
    table.roll_many(40, "3D", 10)
    found = analyse(WildDieWidget(table.history if as_log else table))
    assert found == analyse(table)
    assert found[0]["verdict"] != "too_few"


def test_dice_history_splits_by_session():
    table = Table("d6_plain", seed=1)
    table.roll_many(20, "3D")
    table.new_session()
    table.roll_many(10, "4D")
    for dice in (table.dice_history, table.dice_history.to_pandas().set_index("session")):
        found = fairness(dice, by="session")
        assert [(row["session"], row["throws"]) for row in found] == [(1, 60), (2, 40)]


def test_a_warning_from_reading_a_log_is_at_the_callers_line():
    with pytest.warns(WildDieWarning) as caught:
        luck(HAND_KEPT, variant="d20_wild")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("statistic", [luck, fairness])
def test_the_verdict_asks_about_a_variant_that_does_not_fit(statistic):
    log = "Dice,Faces,Wild,Total\n" + "3D,1 2 3,17,6\n" * 30
    assert "variant" not in statistic(log, variant="d20_wild").summary
    with pytest.warns(WildDieWarning, match="30 of them in doubt"):
        found = statistic(log, variant="d6_classic")
    assert found.summary.endswith("Is the variant right?")
    assert len(found.notes) < 8


def test_so_does_the_verdict_on_totals_that_cannot_be_ranked():
    found = luck("Dice,Total\n" + "3D,9\n3D,25\n" * 10, variant="d6_plain")
    assert found.summary.endswith("Ranked 10 of 20 rolls. Is the variant right?")


def test_an_everyday_heading_suggests_its_column():
    with pytest.raises(WildDieError, match=r"Did you mean 'character'\?$"):
        luck("Player,Dice,Total\nAnn,3D,9\n", variant="d6_plain", by="player")


def test_a_table_has_its_dice_without_their_rule(tmp_path):
    with Table(Gambit(), path=tmp_path / "a.wilddie", seed=1) as table:
        table.roll_many(20, "3D", 10)
        known = fairness(table)
    with Table(path=tmp_path / "a.wilddie") as table:
        assert fairness(table) == known != []


@pytest.mark.parametrize("function", [luck, fairness, read_log])
def test_a_misspelled_keyword_is_refused(function):
    with pytest.raises(WildDieError, match="Did you mean 'variant'"):
        function(HAND_KEPT, varient="d20_wild")
