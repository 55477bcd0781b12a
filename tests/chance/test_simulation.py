"""Simulations and the table's own rolls, against the exact odds."""

import copy
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

from wilddie_widget import Table, WildDieError, odds, simulate, variants
from wilddie_widget.chance import weights

KEYS = ("total", "outcome", "event", "effect", "hero_points", "character_points", "luck_points")
ROLLS = [
    ("d20_wild", "3D+1", 12, {}),
    (variants.D20Wild(automatic=True), "2D", 14, {"double": True}),
    ("hero_points", "3D", 14, {}),
    ("d6_classic", "4D-1", 15, {}),
    ("d6_plain", "2D", 7, {}),
    (variants.CardChart(discard=False), "4D", 3, {"wild_dice": 3}),
    ("d6_legend", "3D", 2, {"wild_dice": 2}),
    ("fading_suns_2d20", 12, None, {"accent": "down"}),
    ("fading_suns_1d20", 22, None, {}),
]
POLICIES = [
    ("d6_classic", "2D", 15, {"policy": lambda roll: None if roll.success else roll.choices[-1]}),
    ("d20_wild", "2D", 15, {"policy": ["character_point"]}),
    ("hero_points", "3D", 10, {"policy": ["ordinary", "fail"]}),
    ("card_chart", "2D", 2, {"policy": lambda roll: "use_luck" if roll.total == 1 else None}),
    ("fading_suns_2d20", 8, None, {"policy": ["first_down", "second_up"]}),
]


def p_value(columns, exact, keys=KEYS):
    """Test the joint distribution by chi-square, with the rare cells pooled."""
    seen = Counter(zip(*(columns[key] for key in keys), strict=True))
    expected = Counter()
    for row in exact.rows:
        expected[tuple(row[key] for key in keys)] += row["p"] * seen.total()
    assert set(seen) <= set(expected)
    cells = np.array([(seen[cell], count) for cell, count in expected.items()])
    rare = cells[:, 1] < 10
    pooled = [*cells[~rare], *([cells[rare].sum(axis=0)] if rare.any() else [])]
    return stats.chisquare(*np.transpose(pooled)).pvalue


@pytest.mark.parametrize(("variant", "check", "difficulty", "keywords"), ROLLS + POLICIES)
def test_a_simulation_follows_the_exact_odds(variant, check, difficulty, keywords):
    trials = simulate(variant, check, difficulty, n=140_000, seed=1, **keywords)
    assert p_value(trials, odds(variant, check, difficulty, **keywords)) > 0.001


@pytest.mark.parametrize(("variant", "check", "difficulty", "keywords"), ROLLS)
def test_the_tables_rolls_follow_the_exact_odds(variant, check, difficulty, keywords):
    with Table(variant, seed=1) as table:
        for _ in range(2):
            table.roll_many(4000, check, difficulty, **keywords)
        # Aces leave the deck for good, so the chart settles on the odds of the deck that is left.
        exact = table.odds(check, difficulty, **keywords)
        rolls = table.history[4000:].to_pandas()
    assert p_value(rolls, exact) > 0.001


def test_the_comparison_can_fail():
    trials = simulate("d6_plain", "2D", 7, n=20_000, seed=1)
    trials["total"][np.flatnonzero(trials["total"] == 7)[:400]] = 8
    assert p_value(trials, odds("d6_plain", "2D", 7)) < 0.001


def test_a_simulation_owes_nothing_to_the_exact_weights(monkeypatch):
    monkeypatch.setattr(weights, "Factor", None)
    weights._pool.cache_clear()
    with pytest.raises(TypeError):
        odds("d6_classic", "3D", 10)
    assert len(simulate("d6_classic", "3D", 10, n=500)["total"]) == 500


def test_trials_are_independent_and_repeat_with_their_seed():
    first, again, other = (simulate("d6_classic", "3D", n=50_000, seed=s) for s in (1, 1, -1))
    assert (first["total"] == again["total"]).all()
    assert (first["total"] != other["total"]).any()
    assert stats.pearsonr(first["total"][1:], first["total"][:-1]).pvalue > 0.001


@pytest.mark.parametrize(
    "read",
    [
        pd.DataFrame,
        pl.DataFrame,
        dict,
        copy.deepcopy,
        lambda trials: {**trials},
        lambda trials: trials.copy(),
        lambda trials: trials | {},
        lambda trials: pickle.loads(pickle.dumps(trials)),
        lambda trials: {"outcome": trials.get("outcome")},
        lambda trials: {"outcome": trials.pop("outcome")},
    ],
)
def test_columns_fill_however_they_are_read(read):
    trials = simulate("d6_plain", "1D", 4, n=50, seed=1)
    expected = ["success" if total >= 4 else "failure" for total in trials["total"]]
    assert list(read(trials)["outcome"]) == expected


def test_a_simulation_says_that_it_is_an_estimate():
    html = simulate("d6_plain", "1D", 1, n=100)._repr_html_()
    assert "100% succeed (95% interval 96.3% to 100%)" in html  # Wilson: n / (n + 1.96²)


@pytest.mark.parametrize("keywords", [{"n": 0}, {"n": 20_000_001}, {"n": 5, "seed": 1.5}])
def test_bad_sizes_and_seeds_are_refused(keywords):
    with pytest.raises(WildDieError, match="whole number"):
        simulate("d6_plain", "1D", **keywords)
