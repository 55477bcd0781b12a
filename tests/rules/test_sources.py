import hashlib
from itertools import count, islice

import numpy as np
import pytest
from scipy import stats

from wilddie_widget import FaceNeeded, Table, WildDieError
from wilddie_widget.rules.sources import SeededSource, read_faces


def documented_faces(seed, roll, stream, sides):
    """The derivation that the manual promises, written as plainly as it can be."""
    for block in count():
        for byte in hashlib.sha256(f"{seed}:{roll}:{stream}:{block}".encode()).digest():
            if byte < 256 // sides * sides:
                yield byte % sides + 1


def test_seeded_dice_follow_the_documented_derivation():
    with Table("d20_wild", seed=7) as table:
        for number, dice in enumerate([1, 5, 200], 1):
            roll = table.roll(f"{dice}D")
            assert roll.faces == tuple(islice(documented_faces(7, number, "faces", 6), dice))
            assert roll.wild == next(documented_faces(7, number, "wild", 20))


@pytest.mark.parametrize("variant", ["d6_classic", "hero_points", "card_chart", "d6_legend"])
def test_explosions_and_cards_follow_it_too(variant):
    with Table(variant, seed=7) as table:
        for number in range(1, 41):
            cards = table.deck.cards
            roll = table.roll("3D", 30)
            later = (roll.wild, *roll.extra_faces)
            assert later == tuple(islice(documented_faces(7, number, "wild", 6), len(later)))
            dealt = cards[next(documented_faces(7, number, "card", len(cards))) - 1]
            assert roll.card == (dealt if variant == "card_chart" and roll.event else "")
        assert any(row["extra_faces"] or row["card"] for row in table.history)


@pytest.mark.parametrize("sides", [6, 20, 37])
def test_seeded_dice_are_fair(sides):
    faces = [
        face for roll in range(2000) for face in SeededSource(1, roll).take("faces", sides, 99)
    ]
    assert stats.chisquare(np.bincount(faces)[1:]).pvalue > 0.001
    assert (min(faces), max(faces)) == (1, sides)


@pytest.mark.parametrize("given", [[1, 2], (1, 2), "1 2", "1, 2", np.array([1, 2]), [1.0, 2.0]])
def test_faces_come_in_any_usual_form(given):
    assert read_faces(given, "faces") == [1, 2]


@pytest.mark.parametrize("given", ["one", [1.5], [True], [None], {1, 2}, b"\x01", count(1), 2.5])
def test_anything_else_is_refused(given):
    with pytest.raises(WildDieError, match="faces takes"):
        read_faces(given, "faces")


def test_a_missing_face_says_which_die_is_needed():
    with Table("d20_wild") as table:
        with pytest.raises(FaceNeeded) as ordinary:
            table.roll("3D", faces=[4])
        with pytest.raises(FaceNeeded) as wild:
            table.roll("1D", faces=[4])
    needs = [(need.field, need.sides, need.count) for need in (ordinary.value, wild.value)]
    assert needs == [("faces", 6, 2), ("wild", 20, 1)]
