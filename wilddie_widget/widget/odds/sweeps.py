"""The chance of success over a run of skills: a line a variant, or a table."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from wilddie_widget.chance import Odds, TooMuchWork, chances_of, odds_of
from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import Call, read_difficulty, recall
from wilddie_widget.rules.glossary import glossary_of
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import Json, query

from .allowance import ODDS_TAB_BUDGET, allowance
from .figures import figure
from .lineup import Entrant, lineup
from .sliders import sweep, undeclared

_Found = TypeVar("_Found")
_UNNAMED_DIFFICULTIES = range(5, 41, 5)
_ANY_SUCCESS = "any success"


@query
def odds_by_skill(context: Context, draft: Draft, rival: str, *, calculate: bool = False) -> Json:
    """Give every comparable variant's chance at each skill, at the draft's difficulty."""
    variant, drawn = context.table.variant, context.lens.drawn
    difficulty = read_difficulty(variant, draft.difficulty)
    if difficulty is None and not variant.uses_goal:
        raise WildDieError("Set a difficulty to see success by skill.", field="difficulty")
    entrants, judged_at = lineup(context, rival, everyone=True), difficulty or 0

    def success(call: Call, budget: float) -> Json:
        return figure(chances_of(call, [judged_at], drawn=drawn, budget=budget)[judged_at])

    rows = _across_skills(context, draft, entrants, success, calculate=calculate)
    return {
        "difficulty": difficulty,
        "titles": [entrant.title for entrant in entrants],
        "rows": [{"skill": skill, "check": check, "cells": cells} for skill, check, cells in rows],
    }


@query
def odds_table(context: Context, draft: Draft, rival: str, *, calculate: bool = False) -> Json:
    """Give the chance by skill and difficulty or, for a goal, by skill and outcome."""
    variant, drawn = context.table.variant, context.lens.drawn
    entrants = lineup(context, rival)
    present = read_difficulty(variant, draft.difficulty)
    names = {number: name for name, number in variant.ladder.items()}
    difficulties = sorted(
        {*(names or _UNNAMED_DIFFICULTIES), *([] if present is None else [present])}
    )

    def chances(call: Call, budget: float) -> dict[str, Fraction]:
        if variant.uses_goal:
            return _by_outcome(odds_of(call, drawn=drawn, budget=budget))
        found = chances_of(call, difficulties, drawn=drawn, budget=budget)
        return {str(difficulty): chance for difficulty, chance in found.items()}

    rows = _across_skills(context, draft, entrants, chances, calculate=calculate)
    if variant.uses_goal:
        seen = dict.fromkeys(name for _, _, (own, *_) in rows for name in own or ())
        keys = sorted(
            seen,
            key=lambda name: (
                name != _ANY_SUCCESS,
                -glossary_of(variant).rank(name, name == "success"),
            ),
        )
        columns = [{"heading": id_title(key), "name": "", "present": False} for key in keys]
    else:
        keys = [str(each) for each in difficulties]
        columns = [
            {"heading": str(each), "name": names.get(each, ""), "present": each == present}
            for each in difficulties
        ]
    return {
        "titles": [entrant.title for entrant in entrants],
        "columns": columns,
        "rows": [
            {"skill": skill, "check": check, "cells": [_cell(found, key) for key in keys]}
            for skill, check, found in rows
        ],
    }


def _by_outcome(odds: Odds) -> dict[str, Fraction]:
    return {_ANY_SUCCESS: odds.p_success or Fraction(0), **odds.outcomes}


def _cell(found: Sequence[dict[str, Fraction] | None], key: str) -> list[Json | None]:
    return [figure(each[key]) if each and key in each else None for each in found]


def _across_skills(
    context: Context,
    draft: Draft,
    entrants: Sequence[Entrant],
    work: Callable[[Call, float], _Found],
    *,
    calculate: bool,
) -> list[tuple[int, str, list[_Found | None]]]:
    """Do `work` for each skill and entrant. A roll that the rule refuses gives None."""
    checks = sweep(undeclared(context, draft))
    variant = context.table.variant
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:

        def attempt(check: str, entrant: Entrant) -> _Found | None:
            try:
                # A sweep's checks are the dice as rolled, so they are not doubled again.
                call = entrant.same_roll(recall(variant, check, None, draft.declarations))
                return work(call, budget / len(checks) / len(entrants))
            except TooMuchWork:
                raise
            except WildDieError:
                return None

        return [
            (skill, check, [attempt(check, entrant) for entrant in entrants])
            for skill, check in checks.items()
        ]
