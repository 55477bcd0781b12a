"""The chance of the check that is being typed, and what each declaration would change."""

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.chance import Odds, TooMuchWork, odds_of
from wilddie_widget.chance.budget import FULL_BUDGET
from wilddie_widget.errors import WildDieError
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.form import redeclared

from .allowance import ROLL_TAB_BUDGET
from .figures import exactly, prospect


class Forecast(Struct):
    """`changes` pairs each other way to declare the roll with its chance.

    It is `unfinished` if Calculate would add to it.
    """

    code: str
    chance: str
    exactly: str
    changes: list[tuple[str, str]]
    unfinished: bool


@query
def forecast(context: Context, draft: Draft, *, hidden: bool, calculate: bool = False) -> Forecast:
    """Word the next roll: its code, its chance, and that of each other way to declare it.

    Past the budget, whatever is known by then is returned as `unfinished`.
    """
    call = context.situation(draft).call
    code = call.code if call.goal is None else f"Goal {call.code}"
    view = Forecast(code, chance="", exactly="", changes=[], unfinished=False)
    if hidden:
        return view

    others = [*redeclared(call)]
    budget = (FULL_BUDGET if calculate else ROLL_TAB_BUDGET) / (len(others) + 1)
    try:
        odds = _odds(context, draft, budget)
        view.chance, view.exactly = prospect(odds), exactly(odds)
        for label, declarations in others:
            other = _odds_if_allowed(context, replace(draft, declarations=declarations), budget)
            if other and _worth(other) != _worth(odds):
                view.changes.append((label, prospect(other, brief=True)))
    except TooMuchWork:
        if calculate and not view.chance:
            view.chance = "too much to work out exactly; simulate it on the Odds tab"
        view.unfinished = not calculate
    return view


def _odds(context: Context, draft: Draft, budget: float) -> Odds:
    call, purse, drawn = context.situation(draft)
    return odds_of(call, purse=purse, drawn=drawn, budget=budget)


def _odds_if_allowed(context: Context, draft: Draft, budget: float) -> Odds | None:
    try:
        return _odds(context, draft, budget)
    except TooMuchWork:
        raise
    except WildDieError:  # the rule forbids it, or the character cannot pay
        return None


def _worth(odds: Odds) -> object:
    return odds.p_success, odds.mean, odds.victory_points
