"""Whatever is passed, a call works or raises a WildDieError that changes nothing."""

import numpy as np
import pandas as pd
import pytest
from tables import refused, snapshot

from wilddie_widget import Table, WildDieError

ODD_VALUES = [
    *(None, True, -1, 0, 2**63, 10**5000, 1.5, float("nan"), float("inf"), 1j, b"Mira"),
    *("", " ", "a\0b", "\ud800", "x" * 10**6, "9" * 499, "٣D", [], [[1]], ["\0"], {}, {1: 2}, {3}),
    *({"\ud800": "1D"}, {"Lore": "\0"}, range(10**12), object(), Table),
    *(np.array([1, 2]), np.array([[1.5]]), np.array(1.5), np.str_("Mira"), pd.NA, pd.Series([1])),
]
CALLS = {
    "roll": {"check": "2D", "difficulty": 2, "character": "Mira", "label": "", "faces": None}
    | {"wild": None, "card": None, "double": False},
    "roll_many": {"n": 2, "check": "2D", "difficulty": 2, "character": "Mira", "label": ""},
    "roll_group": {"check": "2D", "difficulty": 2, "characters": None, "label": ""},
    "choose": {"choice": "use_luck", "roll": 1, "wild": None},
    "amend": {"roll": 1, "difficulty": 3, "label": "", "note": "", "wild": None},
    "void": {"roll": 1},
    "add_character": {"name": "Al", "traits": None, "luck_points": 1},
    "award": {"name": "Mira", "luck_points": 1},
    "set_traits": {"name": "Mira", "traits": {"Lore": "1D"}},
    "rename_character": {"old": "Mira", "new": "Al"},
    "retire_character": {"name": "Mira"},
    "closing_draw": {"character": "Mira", "skill": None, "card": None},
    "odds": {"check": "1D", "difficulty": 2, "character": "Mira"},
    "import_party": {"path_or_text": ""},
    "export": {"path": ""},
    "save_as": {"path": ""},
}


@pytest.mark.parametrize(
    ("method", "argument"), [(method, name) for method in CALLS for name in CALLS[method]]
)
def test_any_value_of_any_argument(seat, tmp_path, monkeypatch, method, argument):
    monkeypatch.chdir(tmp_path)
    refusals = 0
    for value in ODD_VALUES:
        table = seat("card_chart")
        table.roll("1D", 2, character="Mira", wild=6, card="JH")
        before = snapshot(table)
        try:
            getattr(table, method)(**CALLS[method] | {argument: value})
        except WildDieError as error:
            message = str(error)
        else:
            snapshot(table)  # what was accepted can be read back
            continue
        refusals += 1
        assert len(message.encode()) < 1_000
        assert snapshot(table) == before
    assert refusals > len(ODD_VALUES) / 2


@pytest.mark.parametrize("argument", ["variant", "path", "seed"])
def test_any_value_when_making_a_table(tmp_path, monkeypatch, argument):
    monkeypatch.chdir(tmp_path)
    for value in ODD_VALUES:
        try:
            result = Table(**{argument: value}).roll("1D").id
        except WildDieError as error:
            result = error.field
        assert result in {1, argument}


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda t: t.roll("201D"), "200D"),
        (lambda t: t.roll("1D+2001"), "2,000"),
        (lambda t: t.roll("1D", 2001), "2,000"),
        (lambda t: t.roll("1D" + " " * 499), "500"),
        (lambda t: t.roll("1D", label="x" * 501), "500"),
        (lambda t: t.add_character("x" * 101), "100"),
        (lambda t: t.roll_many(200_001, "1D"), "200,000"),
    ],
)
def test_past_a_limit_the_refusal_names_it(call, limit):
    table = Table()
    with refused(table, limit):
        call(table)


def test_at_the_limits_a_roll_is_made():
    table = Table()
    table.add_character("x" * 100)
    roll = table.roll("200D+2000".ljust(500), -2000, character="x" * 100, label="x" * 500)
    assert (len(roll.faces), roll.success) == (200, True)
