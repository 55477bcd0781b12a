"""Telling whether the bare numbers in a Die column are the dice's sides, or only name them."""

from collections import Counter
from collections.abc import Mapping

from wilddie_widget.limits import FEWEST_THROWS_A_FACE

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


def smaller_die(faces: Mapping[int, int], sides: int) -> int | None:
    """Give the smallest usual die with fewer sides that has every face that fell, if any has."""
    highest = _highest(faces)
    return next((each for each in USUAL_SIDES if highest <= each < sides), None)


def are_sides(dice: Mapping[int, Counter[int]], asked: int | None) -> bool:
    """Take the numbers for sides, unless the faces, or the sides `asked` for, speak against it."""
    for number, faces in dice.items():
        is_unheard_of = number not in USUAL_SIDES and number != asked and smaller_die(faces, number)
        if number < max(2, _highest(faces)) or is_unheard_of:
            return False
    listed = max(max(faces, default=0) for faces in dice.values())
    common = next((each for each in (asked or 0, *USUAL_SIDES) if each >= max(listed, 1)), listed)
    if min(dice) < common or max(dice) == common:
        return True
    # All could be of one smaller kind. One die may be that loaded, but hardly several.
    well_thrown = sum(faces.total() >= FEWEST_THROWS_A_FACE * common for faces in dice.values())
    return common != asked and well_thrown < 2


def _highest(faces: Mapping[int, int]) -> int:
    return max((face for face, count in faces.items() if count), default=0)
