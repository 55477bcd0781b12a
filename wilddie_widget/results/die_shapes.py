"""The outlines of dice, on a 48-unit square. scripts/typescript.py copies them to the page."""

from typing import NamedTuple


class Shape(NamedTuple):
    """SVG paths for a die's `body`, the `front` facet and the other `edges`.

    Its number stands on the `baseline`, `size` high.
    """

    body: str
    front: str
    edges: str
    baseline: float
    size: float


def _spot(place: int) -> str:
    """Return a spot by its place on a 3 × 3 grid that is counted by rows."""
    return (
        f"M{12 + place % 3 * 12} {7.8 + place // 3 * 12:g}a4.2 4.2 0 0 0 0 8.4a4.2 4.2 0 0 0 0-8.4"
    )


# A cube shows these in place of a number.
SPOTS = tuple(
    "".join(_spot(int(place)) for place in places)
    for places in ("4", "08", "048", "0268", "02468", "023568")
)
SHAPES = {
    4: Shape(
        "M24 0 49 44H-1z", "M24 8 42 40H6z", "M24 0v8M49 44l-7-4M-1 44l7-4", baseline=36, size=19
    ),
    6: Shape(
        "M11 1h26a10 10 0 0 1 10 10v26a10 10 0 0 1-10 10H11A10 10 0 0 1 1 37V11A10 10 0 0 1 11 1z",
        "",
        "",
        baseline=0,
        size=0,
    ),
    8: Shape("M24-2 47 24 24 50 1 24z", "M24-2 39 33H9z", "", baseline=29, size=19),
    10: Shape(
        "M24 0 48 21 47 30 24 48 1 30 0 21z",
        "M24 0 39 29 24 38 9 29z",
        "M39 29l8 1M9 29l-8 1M24 38v10",
        baseline=29.5,
        size=16,
    ),
    12: Shape(
        "M24-1 38.7 3.8 47.8 16.3v15.4L38.7 44.2 24 49 9.3 44.2.2 31.7V16.3L9.3 3.8z",
        "M24 7.5 39.7 18.9 33.7 37.3H14.3L8.3 18.9z",
        "M24-1v8.5M47.8 16.3l-8.1 2.6M38.7 44.2l-5-6.9M9.3 44.2l5-6.9M.2 16.3l8.1 2.6",
        baseline=30.5,
        size=18,
    ),
    20: Shape(
        "M24-2 47 11v26L24 50 1 37V11z",
        "M24 5 42 36H6z",
        "M24-2v7L1 11l5 25-5 1m46 0-5-1 5-25-23-6M6 36l18 14 18-14",
        baseline=32.5,
        size=17,
    ),
    100: Shape(
        "M24-1 36.5 2.3 45.7 11.5 49 24 45.7 36.5 36.5 45.7 24 49 11.5 45.7 2.3 36.5-1 24 2.3 11.5"
        " 11.5 2.3z",
        "M28.7 6.6 36.7 11.3 41.4 19.3v9.4L36.7 36.7 28.7 41.4h-9.4L11.3 36.7 6.6 28.7v-9.4"
        "L11.3 11.3 19.3 6.6z",
        "M24-1 28.7 6.6 36.5 2.3 36.7 11.3 45.7 11.5 41.4 19.3 49 24 41.4 28.7 45.7 36.5 36.7 36.7"
        " 36.5 45.7 28.7 41.4 24 49 19.3 41.4 11.5 45.7 11.3 36.7 2.3 36.5 6.6 28.7-1 24 6.6 19.3"
        " 2.3 11.5 11.3 11.3 11.5 2.3 19.3 6.6z",
        baseline=30,
        size=16.5,
    ),
}
# Any other die is a plain token, which says its sides under the number.
TOKEN = Shape("M24 0a24 24 0 0 0 0 48 24 24 0 0 0 0-48z", "", "", baseline=26, size=20)
