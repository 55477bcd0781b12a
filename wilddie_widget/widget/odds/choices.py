"""What a roll's open choices promise, before any is paid for."""

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.resumed import resumed
from wilddie_widget.results.replay import Recall
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import Json, query

from .allowance import ROLL_TAB_BUDGET, allowance
from .figures import prospect


@query
def choice_odds(context: Context, roll: int, *, calculate: bool = False) -> Json:
    """Give the chance after each choice that throws dice."""
    lens = context.lens
    with lens.lock:
        present, previews, drawn = lens.roll(roll), lens.previews(roll), lens.drawn
    thrown = [choice for choice in present.choices if choice not in previews]
    chances = {}
    with allowance(ROLL_TAB_BUDGET, calculate=calculate) as budget:
        for choice in thrown:
            call = resumed(Recall(lens.known_variants).call(present.to_dict()), present, choice)
            chances[choice] = prospect(odds_of(call, drawn=drawn, budget=budget / len(thrown)))
    return {"chances": chances}
