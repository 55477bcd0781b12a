"""What a roll's open choices promise, before any is paid for."""

from collections.abc import Mapping

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.history import call_of
from wilddie_widget.chance.resumed import resumed
from wilddie_widget.results import Roll
from wilddie_widget.rules import Result
from wilddie_widget.rules.playing import Played
from wilddie_widget.variants.merit import merit
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import Json, query

from .allowance import ROLL_TAB_BUDGET, allowance
from .figures import prospect


@query
def choice_odds(context: Context, roll: int, *, calculate: bool = False) -> Json:
    """Give the chance after each choice that throws dice, and name the best of the spends."""
    lens = context.lens
    with lens.lock:
        present, previews, deck = lens.roll(roll), lens.previews(roll), context.table.deck
    thrown = [choice for choice in present.choices if choice not in previews]
    chances = {}
    with allowance(ROLL_TAB_BUDGET, calculate=calculate) as budget:
        for choice in thrown:
            call = resumed(call_of(present.to_dict(), lens.known_variants), present, choice)
            chances[choice] = prospect(odds_of(call, deck=deck, budget=budget / len(thrown)))
    return {"chances": chances, "best": _best_spends(present, previews)}


def _best_spends(roll: Roll, previews: Mapping[str, Played]) -> list[str]:
    """Among several ways to spend one point, return the best, if they beat keeping it."""
    best = []
    standing = merit(Result(roll.success, roll.outcome, victory_points=roll.victory_points))
    for question in roll.questions:
        known = question.options.keys() <= previews.keys()
        if question.cost and len(question.options) > 1 and known:
            merits = {choice: merit(previews[choice].result) for choice in question.options}
            if (highest := max(merits.values())) > standing:
                best += [choice for choice in merits if merits[choice] == highest]
    return best
