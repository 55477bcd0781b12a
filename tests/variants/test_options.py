import copy
import pickle

import numpy as np
import pytest

from wilddie_widget import WildDieError, odds, variants
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.variants.registry import resolve_variant


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: variants.D20Wild(automatc=True), "Did you mean 'automatic'"),
        (lambda: variants.D6Plain(automatic=True), "Its options: none"),
        (lambda: variants.D20Wild(automatic="yes"), "True or False"),
        (lambda: variants.D20Wild(automatic=1), "True or False"),
        (lambda: variants.D6Classic(character_point_limit=-1), "from 0 to 10"),
        (lambda: variants.D6Classic(character_point_limit=True), "whole number"),
        (lambda: variants.CardChart(success_on=7), "from 2 to 6"),
        (lambda: resolve_variant("hero points"), "Did you mean 'hero_points'"),
        (lambda: resolve_variant(3), "A variant is a name"),
        (lambda: odds("fading_suns_2d20", 10, accent="sideways"), "'up' or 'down'"),
        (lambda: odds("d20_wild", "3D", dubble=True), "Did you mean 'double'"),
        (lambda: odds("d20_wild", "3D", automatic=True), r"D20Wild\(automatic=True\)"),
        (lambda: odds("d20_wild", "3D", 2001), "2,000"),
        (lambda: odds("d20_wild", "3D", 1.5), "whole number"),
        (lambda: odds("d20_wild", "3D", float("nan")), "whole number"),
        (lambda: odds("d20_wild", "3D", 10**5000), "a huge number"),
        (lambda: odds("d20_wild", "3D", "Modrate"), "Did you mean 'Moderate'"),
        (lambda: odds("d20_wild", "3D+2001"), "±2,000"),
        (lambda: odds("fading_suns_2d20", -2001), "±2,000"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(build, cause):
    with pytest.raises(WildDieError, match=cause):
        build()


def test_numpy_values_become_plain_ones():
    options = variants.CardChart(success_on=np.int64(4), discard=np.False_).options()
    assert repr(options) == "{'success_on': 4, 'discard': False}"


def test_a_variant_survives_copying_and_pickling():
    variant = variants.HeroPoints(must_beat=True)
    assert copy.deepcopy(variant) == pickle.loads(pickle.dumps(variant)) == variant


@pytest.mark.parametrize(
    ("names", "ladder"),
    [
        (
            "d20_wild d6_classic d6_plain",
            "very easy 5, easy 10, moderate 15, difficult 20, very difficult 25, heroic 35",
        ),
        (
            "hero_points",
            (
                "very easy 5, easy 10, average 15, difficult 20, very difficult 25, "
                "extremely difficult 30, near impossible 35, mythical 40"
            ),
        ),
        (
            "card_chart d6_legend",
            (
                "very easy 1, easy 2, moderate 3, difficult 4, very difficult 5, "
                "extremely difficult 6, heroic 7"
            ),
        ),
    ],
)
def test_every_named_difficulty(names, ladder):
    rungs = dict(rung.rsplit(" ", 1) for rung in ladder.split(", "))
    for variant in map(resolve_variant, names.split()):
        assert {name: str(read_difficulty(variant, name)) for name in rungs} == rungs
        assert len(variant.ladder) == len(rungs)
