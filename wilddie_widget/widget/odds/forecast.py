"""The chance of the check that is being typed, and what each declaration would change."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.chance import TooMuchWork, odds_of, success_of
from wilddie_widget.chance.budget import FULL_BUDGET
from wilddie_widget.chance.opposed import has_exact_odds
from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import price
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.form import redeclared
from wilddie_widget.widget.roll.matchup import Matchup, matchup_of

from .allowance import ROLL_TAB_BUDGET
from .figures import exactly, figure, in_full, prospect


class Forecast(Struct):
    """`changes` pairs each other way to declare the roll with its chance.

    `against` names a target's defence. It is `unfinished` if Calculate would add to it.
    """

    code: str
    against: str
    chance: str
    exactly: str
    changes: list[tuple[str, str]]
    unfinished: bool


@query
def forecast(context: Context, draft: Draft, *, hidden: bool, calculate: bool = False) -> Forecast:
    """Word the next roll: its code, its chance, and that of each other way to declare it.

    Past the budget, whatever is known by then is returned as `unfinished`.
    """
    matchup = matchup_of(context, draft)
    call = matchup.own.call
    code = call.code if call.goal is None else f"Goal {call.code}"
    view = Forecast(code, matchup.words, chance="", exactly="", changes=[], unfinished=False)
    if hidden:
        return view

    others = [*redeclared(call)]
    budget = (FULL_BUDGET if calculate else ROLL_TAB_BUDGET) / (len(others) + 1)
    try:
        own = outlook(matchup, budget)
        view.chance, view.exactly = own.words, own.exactly
        for label, declarations in others:
            other = _if_allowed(context, replace(draft, declarations=declarations), budget)
            if other and other.worth != own.worth:
                view.changes.append((label, other.brief))
    except TooMuchWork:
        if calculate and not view.chance:
            view.chance = "too much to work out exactly; simulate it on the Odds tab"
        view.unfinished = not calculate
    return view


class Outlook(NamedTuple):
    """What a roll promises, in full and in `brief`. Two of the same `worth` promise the same."""

    words: str
    brief: str
    exactly: str
    worth: object


def outlook(matchup: Matchup, budget: float) -> Outlook:
    call, purse, drawn = matchup.own
    aim = "hit" if matchup.target.sheet else "succeed"
    if not matchup.other:
        odds = odds_of(call, purse=purse, drawn=drawn, budget=budget)
        worth = odds.p_success, odds.mean, odds.victory_points
        return Outlook(prospect(odds, aim=aim), prospect(odds, brief=True), exactly(odds), worth)
    price(call, purse)
    call = matchup.against_other(call, budget)
    chance = figure(success_of(call, drawn=drawn, budget=budget), is_exact=has_exact_odds(call))
    return Outlook(f"{chance.percent} to {aim}", chance.percent, in_full(chance), chance)


def _if_allowed(context: Context, draft: Draft, budget: float) -> Outlook | None:
    try:
        return outlook(matchup_of(context, draft), budget)
    except TooMuchWork:
        raise
    except WildDieError:  # the rule forbids it, or the character cannot pay
        return None
