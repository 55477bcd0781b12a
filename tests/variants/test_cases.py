"""The scripted rolls of tests/cases, a file a variant.

A case rolls with real dice and no character, takes each of `choose` in turn (an id, or an id and
its faces), and compares `expect` with the history row. `choices` there is the set still open.
"""

import tomllib
from pathlib import Path

import pytest

from wilddie_widget import Table, WildDieError
from wilddie_widget.variants.registry import BUILT_IN

CASES = Path(__file__).parents[1] / "cases"


def scripted(kind):
    return [
        pytest.param(BUILT_IN[name], case, id=f"{name}: {case['why']}")
        for name in BUILT_IN
        for case in tomllib.loads((CASES / f"{name}.toml").read_text("utf-8")).get(kind, [])
    ]


def roll(table, case):
    dice = {key: case[key] for key in ("faces", "wild", "card") if key in case}
    return table.roll(case["check"], case.get("difficulty"), **dice, **case.get("declare", {}))


@pytest.mark.parametrize(("variant", "case"), scripted("case"))
def test_a_scripted_roll_gives_its_row(variant, case):
    with Table(variant(**case.get("options", {}))) as table:
        latest = roll(table, case)
        for step in case.get("choose", []):
            choice, wild = (step, None) if isinstance(step, str) else step
            latest = table.choose(choice, wild=wild)
        [row] = table.history

    expected = dict(case["expect"])
    if "choices" in expected:
        assert sorted(latest.choices) == sorted(expected.pop("choices"))
    assert {key: row[key] for key in expected} == expected


@pytest.mark.parametrize(("variant", "case"), scripted("refused"))
def test_a_refused_roll_changes_nothing(variant, case):
    with Table(variant()) as table:
        deck = table.deck
        with pytest.raises(WildDieError):
            roll(table, case)
        assert (table.history, table.deck) == ([], deck)
