"""A draft together with what it is up against."""

from collections.abc import Callable
from typing import NamedTuple

from wilddie_widget.chance import odds_of
from wilddie_widget.chance.distribution import opposition_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.call import Call, opposed
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage.state import NOBODY, Roller, State
from wilddie_widget.table.attack import Defence, defence_of
from wilddie_widget.table.request import Situation
from wilddie_widget.table.rollers import named_roller
from wilddie_widget.widget.context import Context, Draft


class Matchup(NamedTuple):
    """`other` is the roll that the `target` has yet to make, if any. `words` name the defence."""

    state: State
    own: Situation
    other: Situation | None = None
    target: Roller = NOBODY
    words: str = ""

    def against_other(
        self, call: Call, budget: float, same_roll: Callable[[Call], Call] = lambda call: call
    ) -> Call:
        """Set a call against the other side, as `same_roll` has some rule make that."""
        if not self.other:
            return call
        theirs = same_roll(self.other.call)
        drawn = self.state.drawn_from(deck_of(theirs.variant))
        return opposed(call, opposition_of(odds_of(theirs, drawn=drawn, budget=budget)))


def matchup_of(context: Context, draft: Draft) -> Matchup:
    state, own = context.now.state, context.situation(draft)
    if not draft.aim:
        return Matchup(state, own)
    request = context.request(draft)
    defence = context.store.read(defence_of, request, draft.aim)
    own = defence.met_by(request).situation(state, named_roller(state, draft.character))
    other = defence.to_roll.situation(state, defence.target) if defence.to_roll else None
    return Matchup(state, own, other, defence.target, _words(defence, draft.aim.check, other))


def _words(defence: Defence, check: str, other: Situation | None) -> str:
    name = defence.target.name
    theirs = f"against {name}’s {check}" if name else f"against {check}"
    if other:
        return theirs + (f" ({other.call.code})" if other.call.code != check else "")
    if defence.rolled:
        return f"{theirs} of {number_text(defence.rolled.row['total'])} from this round"
    if defence.number is not None:
        return f"{theirs} ({number_text(defence.number)})"
    why = f"cannot defend ({defence.excuse})" if defence.excuse else "has no defence"
    return f"against the difficulty, as {name} {why}" if name else ""
