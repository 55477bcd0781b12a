"""What a roll's open choices promise, before any is paid for."""

from msgspec import Struct

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.resumed import resumed
from wilddie_widget.results import markup, wording_of
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import query

from .allowance import ROLL_TAB_BUDGET, allowance
from .figures import prospect


class ChoiceOdds(Struct):
    """What each choice promises, in words."""

    chances: dict[str, str]


@query
def choice_odds(context: Context, roll: int, *, calculate: bool = False) -> ChoiceOdds:
    """Give the chance after each choice that throws dice."""
    standing = context.standing(roll)
    present, drawn = standing.roll, standing.state.drawn_from(deck_of(standing.variant))
    if not (present.questions and (replay := standing.replay)):
        return ChoiceOdds({})
    thrown = [
        choice
        for question in present.questions
        for choice in question.options
        if choice not in replay.previews(question)
    ]
    chances = {}
    with allowance(ROLL_TAB_BUDGET, calculate=calculate) as budget:
        for choice in thrown:
            call = resumed(replay.call, present, choice)
            odds = odds_of(call, drawn=drawn, budget=budget / len(thrown))
            if wording_of(present).is_damage and present.margin is not None:
                worse = sum(p for wound, p in odds.effects.items() if wound != present.effect)
                chances[choice] = f"{markup.percent(worse)} to change the wound"
            else:  # Who throws again after a success is after a higher total.
                chances[choice] = prospect(odds, with_average=bool(present.success))
    return ChoiceOdds(chances)
