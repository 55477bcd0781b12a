"""Where the Odds tab's sliders stand, and how far they reach."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import Call, recall
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.variant import checks_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.form import has_difficulty, starting_check

from .difficulties import slider_range
from .lineup import rivals
from .scales import Scale, scales_of, skill_of


class CheckSlider(Struct):
    """Each of `stops`, from the place `first` up, is a check and a short word for it.

    `place` is null if the check cannot be read, and the slider mends it. `rolled` is the place
    as rolled, and `sweep` the first check of the sweep that it is in.
    """

    label: str
    first: int
    stops: list[tuple[str, str]]
    place: int | None
    rolled: int | None
    sweep: str | None


class DifficultySlider(Struct):
    """Its `value` is null if there is none, or if it cannot be read."""

    value: int | None
    lowest: int
    highest: int


class Sliders(Struct):
    """A check `is_typed` if sliders cannot reach all that the rule takes.

    `skill` is the label of the slider that sweeps vary at first. `rivals` has the name and
    title of each.
    """

    checks: list[CheckSlider]
    skill: str
    is_typed: bool
    difficulty: DifficultySlider | None
    rivals: list[tuple[str, str]]


@query
def odds_sliders(context: Context, draft: Draft) -> Sliders:
    """Read the draft as a few numbers."""
    variant = context.now.variant
    asked = rolled = None
    with suppress(WildDieError):
        asked = undeclared(context, draft)
        rolled = context.situation(replace(draft, difficulty=None)).call
    shown = asked or recall(variant, starting_check(variant))
    as_rolled = {scale.label: scale for scale in scales_of(rolled)} if rolled else {}
    return Sliders(
        checks=[
            _check_slider(scale, as_rolled.get(scale.label), is_read=bool(asked))
            for scale in scales_of(shown)
        ],
        skill=skill_of(shown),
        is_typed=checks_of(variant).notation,
        difficulty=_difficulty_slider(rolled or shown, draft) if has_difficulty(variant) else None,
        rivals=[(name, entrant.title) for name, entrant in rivals(context).items()],
    )


def undeclared(context: Context, draft: Draft) -> Call:
    """Return the draft's check as numbers, before any doubling or condition."""
    bare = replace(draft, difficulty=None, declarations={}, with_conditions=False)
    return context.situation(bare).call


def _check_slider(scale: Scale, rolled: Scale | None, *, is_read: bool) -> CheckSlider:
    reach = scale.reach()
    return CheckSlider(
        label=scale.label,
        first=reach.start,
        stops=[(scale.check(place), scale.word(place)) for place in reach],
        place=scale.place if is_read else None,
        rolled=rolled.place if rolled else None,
        sweep=rolled.check(rolled.run().start) if rolled else None,
    )


def _difficulty_slider(call: Call, draft: Draft) -> DifficultySlider:
    value = None
    with suppress(WildDieError):
        value = read_difficulty(call.variant, draft.difficulty)
    reach = [*slider_range(call), *([] if value is None else [value])]
    return DifficultySlider(value, min(reach), max(reach))
