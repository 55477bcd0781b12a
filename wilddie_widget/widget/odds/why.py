"""Why a chance of success is what it is, as the tree that `Odds.explain` draws."""

from msgspec import Struct

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.explanation import titled_tree
from wilddie_widget.errors import WildDieError
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.matchup import matchup_of

from .allowance import ODDS_TAB_BUDGET, allowance
from .figures import success


class Why(Struct):
    """The `tree` is SVG, in which all words are escaped."""

    title: str
    tree: str
    notes: list[str]


@query
def odds_why(context: Context, draft: Draft, *, calculate: bool = False) -> Why:
    """Explain the chance in the variant in play."""
    matchup = matchup_of(context, draft)
    call, _, drawn = matchup.own
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:
        odds = odds_of(matchup.against_other(call, budget / 2), drawn=drawn, budget=budget / 2)
        if success(odds) is None:
            raise WildDieError("Set a difficulty, and this shows where its chance comes from.")
        explanation = odds.explain()
    title, tree = titled_tree(explanation)
    return Why(title, tree.html(), [*explanation.notes])
