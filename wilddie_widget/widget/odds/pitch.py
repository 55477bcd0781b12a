"""Each character's chance at one check, so that a GM can pitch its difficulty."""

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.conditions import Hindered
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.matchup import Matchup

from .allowance import ODDS_TAB_BUDGET, allowance
from .forecast import outlook

_MOST_SHARES = 20  # of the budget, since a large party has few different checks


class Pitch(Struct):
    """What a check comes to for one character, and its chance; or with no `code`, why not."""

    name: str
    code: str
    words: str


@query
def party_chances(context: Context, draft: Draft, *, calculate: bool = False) -> list[Pitch]:
    """Give the chance of each character in play, with their conditions and no declaration."""
    state, pitches = context.now.state, []
    read_difficulty(context.rule(None), draft.difficulty)
    sheets = state.active()
    known: dict[str, str] = {}
    refusals: list[WildDieError] = []
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:
        for sheet in sheets:
            asked = Draft(draft.check, draft.difficulty, sheet.name, {})
            try:
                situation = context.situation(asked)
            except WildDieError as error:
                why = error.causes if isinstance(error, Hindered) else "cannot make this check"
                refusals += [] if isinstance(error, Hindered) else [error]
                pitches.append(Pitch(sheet.name, "", why))
                continue
            if (code := situation.call.code) not in known:
                share = budget / min(len(sheets), _MOST_SHARES)
                known[code] = outlook(Matchup(state, situation), share).words
            pitches.append(Pitch(sheet.name, code, known[code]))
    if refusals and len(refusals) == len(sheets):  # Then the fault is the check's.
        raise refusals[0]
    return pitches
