"""What a roll's open choices promise, before any is paid for."""

from typing import NamedTuple

from msgspec import Struct

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.resumed import resumed
from wilddie_widget.results import Roll, markup, wording_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import query

from .allowance import ROLL_TAB_BUDGET, allowance
from .figures import prospect


class ChoiceOdds(Struct):
    """What each choice promises, in words."""

    chances: dict[str, str]


class _Threat(NamedTuple):
    """The `total` that a defender needs, and what it would do."""

    total: int
    words: str


@query
def choice_odds(
    context: Context, roll: int, *, shown: int | None = None, calculate: bool = False
) -> ChoiceOdds:
    """Give the chance after each choice that throws dice. A defence looks first to `shown`."""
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
    chances, threat = {}, _threat(context.now, present, shown)
    with allowance(ROLL_TAB_BUDGET, calculate=calculate) as budget:
        for choice in thrown:
            call = resumed(replay.call, present, choice)
            odds = odds_of(call, drawn=drawn, budget=budget / len(thrown))
            if wording_of(present).is_damage and present.margin is not None:
                worse = sum(p for wound, p in odds.effects.items() if wound != present.effect)
                chances[choice] = f"{markup.percent(worse)} to change the wound"
            elif threat:
                short = sum(p for total, p in odds.totals.items() if total < threat.total)
                chances[choice] = f"{markup.percent(1 - short)} to {threat.words}"
            else:  # Who throws again after a success is after a higher total.
                chances[choice] = prospect(odds, with_average=bool(present.success))
    return ChoiceOdds(chances)


def _threat(now: Snapshot, roll: Roll, shown: int | None) -> _Threat | None:
    """Find a success against a defence that could be judged again: `shown`, or the latest."""
    for answer in sorted(now.rolls.values(), key=lambda each: each.record.id != shown):
        row = answer.record.row
        stands = row["opposes"] == roll.id and row["difficulty"] == roll.total
        threatens = stands and row["success"] and not answer.record.settled
        if threatens and roll.success is None and answer.can_amend:
            words = wording_of(answer.roll)
            if words.wound and words.wound.margin is not None:
                return _Threat(row["total"] - words.wound.margin + 1, "lessen the wound")
            return _Threat(row["total"] + 1, f"beat the {number_text(row['total'])}")
    return None
