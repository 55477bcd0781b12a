"""On fair dice about 5% of logs raise an alarm, no pool is favoured, and loaded dice are caught.

Every test is seeded. Each bound is about three standard errors from the value that theory gives.
"""

import math
from collections import Counter

import numpy as np
import pytest

from wilddie_widget import Table, fairness, luck, variants

LOGS = 400
ALARMS = range(7, 34)


def fair_logs(variant, rolls, pools, **declarations):
    """Return `LOGS` logs, in each of which every pool is a character's who rolls so many times."""
    table = Table(variant, seed=2026)
    by_pool = []
    for pool in pools:
        table.add_character(pool)
        by_pool.append(table.roll_many(LOGS * rolls, pool, character=pool, **declarations))
    return [[row for rows in by_pool for row in rows[log::LOGS]] for log in range(LOGS)]


def alarms(results):
    quiet = {"ordinary", "no_sign_of_bias"}
    return sum(any(row["verdict"] not in quiet for row in rows) for rows in results)


@pytest.fixture(scope="module")
def logs():
    return fair_logs("hero_points", 30, ["1D", "3D+2", "9D"])


def test_fair_logs_seldom_look_lucky_and_no_pool_is_luckiest_more_often(logs):
    results = [luck(log) for log in logs]
    assert alarms(results) in ALARMS
    winners = Counter(rows[0]["character"] for rows in results)
    assert [105 < winners[pool] < 162 for pool in ["1D", "3D+2", "9D"]] == [True] * 3


def test_fair_logs_seldom_look_biased_however_many_dice_are_tested(logs):
    assert alarms(fairness(log, by="character") for log in logs) in ALARMS


def test_explosions_which_stop_on_a_low_face_raise_no_more_alarms():
    logs = fair_logs("d6_legend", 10, ["6D"], wild_dice=6)
    assert alarms(fairness(log) for log in logs) in ALARMS


@pytest.mark.parametrize(
    ("variant", "check", "difficulty", "declarations"),
    [
        (variants.D20Wild(automatic=True), "2D", 9, {}),
        (variants.HeroPoints(must_beat=True), "2D", 11, {"double": True}),
        ("d6_classic", "2D+1", 9, {}),
        ("d6_legend", "2D", 2, {"wild_dice": 2}),
        ("card_chart", "1D", 1, {}),
        (variants.CardChart(success_on=5), "4D", 2, {"wild_dice": 2}),
        ("fading_suns_1d20", 4, None, {}),
        ("fading_suns_2d20", 3, None, {}),
        ("fading_suns_2d20", 12, None, {"accent": "down"}),
    ],
)
def test_luck_is_standard_normal_in_every_variant(variant, check, difficulty, declarations):
    rolls = Table(variant, seed=7).roll_many(3000, check, difficulty, **declarations)
    found = luck([{**row, "session": row["id"] // 5} for row in rolls], by="session")
    scores = np.array([row["luck"] for row in found])
    assert found.unranked == 0
    assert abs(scores.mean()) < 3 / math.sqrt(600)
    assert scores.var() == pytest.approx(1, abs=0.17)


def test_loaded_dice_are_caught_and_only_they():
    table, generator = Table("d6_plain", seed=1), np.random.default_rng(1)
    chances = {"Fair": [1 / 6] * 6, "Loaded": [0.14] * 5 + [0.3], "Cursed": [0.3] + [0.14] * 5}
    for name, faces in chances.items():
        table.add_character(name)
        for thrown in generator.choice(6, (150, 4), p=faces) + 1:
            table.roll("4D", character=name, faces=thrown)
    assert [(row["character"], row["verdict"]) for row in luck(table)] == [
        ("Loaded", "lucky"),
        ("Fair", "ordinary"),
        ("Cursed", "unlucky"),
    ]
    assert [row["verdict"] for row in fairness(table, by="character")] == [
        "biased",
        "no_sign_of_bias",
        "biased",
    ]


@pytest.mark.parametrize(("sides", "throws"), [(6, 60), (20, 200), (20, 4000)])
def test_the_detectable_bias_is_found_about_four_times_in_five(sides, throws):
    excess = fairness(counts=[throws // sides] * sides)[0]["detectable_bias"]
    chances = np.array([1 + excess, *[1 - excess / (sides - 1)] * (sides - 1)]) / sides
    samples = np.random.default_rng(3).multinomial(throws, chances, 1000)
    assert 760 < alarms(fairness(counts=counts) for counts in samples) < 840
