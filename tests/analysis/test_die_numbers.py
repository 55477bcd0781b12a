"""A bare number in the Die column may be a die's sides, or only its name."""

import pandas as pd
import pytest

from wilddie_widget import WildDieError, fairness


def throws(highest):
    """Give each numbered die 840 throws, spread evenly up to its highest face."""
    rows = [(die, n % top + 1) for die, top in highest.items() for n in range(840)]
    return pd.DataFrame(rows, columns=["Die", "Face"])


def across(frame):
    return pd.crosstab(frame.Die, frame.Face).reset_index()


def down(frame):
    return across(frame).melt("Die", var_name="Face", value_name="Count")


def verdicts(found):
    return [(row.get("die"), row["sides"], row["verdict"]) for row in found]


@pytest.mark.parametrize("layout", [pd.DataFrame, across, down])
@pytest.mark.parametrize("kinds", [(6, 20), (4, 6, 8, 10, 12, 20), (3, 7, 30)], ids=str)
def test_fair_dice_are_fair_however_their_counts_are_padded(layout, kinds):
    found = fairness(layout(throws({sides: sides for sides in kinds})))
    assert verdicts(found) == [(None, sides, "no_sign_of_bias") for sides in kinds]


@pytest.mark.parametrize(("others", "sides"), [({}, None), ({}, 20), ({6: 6}, 20)])
def test_a_d20_that_never_passes_10_is_biased_and_the_doubt_is_noted(others, sides):
    found = fairness(throws({20: 10, **others}), sides=sides)
    assert verdicts(found) == [(None, 20, "biased")]
    assert "Die 20 showed no face above 10" in found.notes[1]


@pytest.mark.parametrize("numbers", [(7, 8), (7,), (6, 8), (8, 10)], ids=str)
def test_numbered_d6s_are_not_larger_dice(numbers):
    frame = throws(dict.fromkeys(numbers, 6))
    fair = [(str(number), 6, "no_sign_of_bias") for number in numbers]
    assert verdicts(fairness(frame, sides=6)) == fair
    assert verdicts(fairness(across(frame))) == verdicts(fairness(down(frame))) == fair
    with pytest.raises(WildDieError, match="need sides"):
        fairness(frame)


def test_a_type_that_is_no_kind_of_die_leaves_the_numbers_as_sides():
    found = fairness(throws({6: 6, 20: 20}).assign(Type="metal"))
    assert [row["sides"] for row in found] == [6, 20]


def test_a_named_die_that_may_be_a_smaller_one_is_noted():
    found = fairness(across(throws({"red": 6, "blue": 20})))
    assert "'red' was tested as a d20, but showed no face above 6" in found.notes[0]
