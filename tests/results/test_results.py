import json
import pickle
import sys
from xml.etree import ElementTree as ET

import pandas as pd
import polars as pl
import pytest

from wilddie_widget import Rows, Table, WildDieError
from wilddie_widget.results.markup import percent
from wilddie_widget.variants.registry import BUILT_IN


@pytest.fixture
def table():
    with Table(seed=1) as table:
        yield table


def test_any_mix_of_variants_has_the_same_columns_and_types(table):
    table.track_points("bennies")
    types = table.history.to_pandas().dtypes, table.history.to_polars().schema
    for name, kind in BUILT_IN.items():
        table.variant = name
        table.roll_many(110, *((12,) if kind.uses_goal else ("1D", 3)))
    history = table.history
    assert history.to_pandas().dtypes.equals(types[0])
    assert history.to_polars().schema == types[1]
    assert history.to_polars().to_dicts() == history == json.loads(json.dumps(history))
    assert pd.DataFrame(history).shape == (110 * len(BUILT_IN), 41)
    assert pl.DataFrame(history, infer_schema_length=None).shape == (110 * len(BUILT_IN), 41)


def test_a_slice_or_a_pickle_is_still_a_history(table):
    table.roll_many(3, "1D", 1)
    for rows in table.history[1:], pickle.loads(pickle.dumps(table.history))[1:]:
        assert rows.with_odds().to_pandas().id.tolist() == [2, 3]


def test_a_column_that_a_user_adds_reaches_the_frame():
    rows = Rows([{"a": 1}], {"a": int})
    rows[0]["b"] = "x"
    assert rows.to_polars().to_dicts() == rows.to_pandas().to_dict("records") == rows


def test_a_missing_library_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(WildDieError, match="pip install polars"):
        Rows().to_polars()


def test_a_roll_never_changes(table):
    roll = table.roll("2D", faces=[1, 2], wild=3)
    with pytest.raises(AttributeError, match="never changes"):
        roll.total = 99
    roll.to_dict()["total"] = 99
    assert (roll.total, roll.faces) == (3, (1, 2))
    assert pickle.loads(pickle.dumps(roll)) == roll


@pytest.mark.parametrize(
    ("variant", "check", "dice", "working"),
    [
        (
            "d20_wild",
            "2D+1",
            {"faces": [3, 4], "wild": 1},
            "3 + 4 + 1 pip − 10 for the Wild Die's 1 = −2 against 9.",
        ),
        (
            "d6_classic",
            "12D",
            {"faces": [2] * 11, "wild": [6, 6, 1]},
            "22 on 11 dice + 6 on the Wild Die + (6 + 1) as it explodes = 35 against 9.",
        ),
        (
            "d6_legend",
            "2D",
            {"faces": [2], "wild": 1},
            "0 successes − 1 on the Wild Die, raised to 0 against 9.",
        ),
    ],
)
def test_a_roll_gives_its_arithmetic_in_words(table, variant, check, dice, working):
    table.variant = variant
    assert table.roll(check, 9, **dice).working == working


def test_users_text_stays_text(table):
    attack = "<script>$x$ & </script>"
    table.add_character(attack)
    roll = table.roll("3D", character=attack, label=attack)
    for html in roll._repr_html_(), table.history._repr_html_():
        page = ET.fromstring(html)
        assert page.find(".//script") is None
        assert attack in "".join(page.itertext())


def test_long_rows_show_only_their_ends(table):
    table.roll_many(1000, "1D")
    html = table.history._repr_html_()
    assert "1,000 rows" in html
    assert html.count("<tr>") == 14


def test_a_percentage_rounds_halves_up_and_never_to_a_certainty():
    chances = [0, 1e-9, 1 / 400, 289 / 400, 0.9996, 1]
    assert [*map(percent, chances)] == ["0%", "<0.1%", "0.3%", "72.3%", ">99.9%", "100%"]
