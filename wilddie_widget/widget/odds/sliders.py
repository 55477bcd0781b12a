"""Where the Odds tab's sliders stand, and how far they reach."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.errors import WildDieError
from wilddie_widget.limits import MAX_DICE, MAX_NUMBER
from wilddie_widget.rules.call import Call, read_difficulty
from wilddie_widget.rules.checks import Check
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query

from .lineup import rivals

_HIGHEST_SKILL = 20
_HIGHEST_UNNAMED_DIFFICULTY = 40
_GOALS_A_SWEEP = 20
_POOLS_A_SWEEP = 12


class SliderPlaces(Struct):
    """A number that cannot be read is null, and its slider mends it.

    A `skill` followed by `suffix` is a check. `rolled` is the skill once doubled, and `sweep` the
    first check of the sweep that it is in. `rivals` has the name and title of each.
    """

    skill: int | None
    suffix: str
    rolled: int | None
    sweep: str | None
    difficulty: int | None
    highest_skill: int
    highest_difficulty: int
    rivals: list[tuple[str, str]]


@query
def odds_sliders(context: Context, draft: Draft) -> SliderPlaces:
    """Read the draft as two numbers."""
    variant = context.now.variant
    rungs = variant.ladder.values()
    view = SliderPlaces(
        skill=None,
        suffix="" if variant.uses_goal else "D",
        rolled=None,
        sweep=None,
        difficulty=None,
        highest_skill=_HIGHEST_SKILL,
        highest_difficulty=max(rungs) + abs(min(rungs)) if rungs else _HIGHEST_UNNAMED_DIFFICULTY,
        rivals=[(name, entrant.title) for name, entrant in rivals(context).items()],
    )
    with suppress(WildDieError):
        view.difficulty = read_difficulty(variant, draft.difficulty)
    with suppress(WildDieError):
        call = undeclared(context, draft)
        view.skill = skill_of(call)
        view.suffix = call.code.removeprefix(str(view.skill))
        rolled = context.situation(replace(draft, difficulty=None)).call
        view.rolled, view.sweep = skill_of(rolled), next(iter(sweep(rolled).values()))
    return view


def undeclared(context: Context, draft: Draft) -> Call:
    """Return the draft's check as numbers, before any doubling."""
    return context.situation(replace(draft, difficulty=None, declarations={})).call


def skill_of(call: Call) -> int:
    """Return the goal, or else the number of dice."""
    return call.dice if call.goal is None else call.goal


def sweep(call: Call) -> dict[int, str]:
    """Return the checks of a run of skills that holds the call's. Runs start at 1 and abut."""
    has_dice = call.goal is None
    length, limit = (_POOLS_A_SWEEP, MAX_DICE) if has_dice else (_GOALS_A_SWEEP, MAX_NUMBER)
    first = (skill_of(call) - 1) // length * length + 1
    skills = range(max(first, -limit), min(first + length, limit + 1))
    return {n: (Check(n, call.pips) if has_dice else Check(0, n)).code for n in skills}
