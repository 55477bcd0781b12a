"""The chance of success over a run of skills: a line a variant, or a table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec import Struct

from wilddie_widget.chance import Odds, TooMuchWork, chances_of, odds_of, success_of
from wilddie_widget.chance.opposed import has_exact_odds
from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import Call, recall
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.variants.registry import glossary_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.form import has_difficulty
from wilddie_widget.widget.roll.matchup import matchup_of

from .allowance import ODDS_TAB_BUDGET, allowance
from .difficulties import table_columns
from .figures import Figure, figure
from .lineup import Entrant, lineup
from .scales import scales_of, skill_of
from .sliders import undeclared

_Found = TypeVar("_Found")
_ANY_SUCCESS = "any success"

Figures = list[Figure | None]
"""One for each variant, or None where it refuses the roll."""


class _Stop(NamedTuple):
    """One check of a sweep. It has no `call` if the declarations do not go with it."""

    skill: int
    word: str
    check: str
    call: Call | None


class SkillRow(Struct):
    """Each variant's chance at one skill, which `word` names in short."""

    skill: int
    word: str
    check: str
    cells: Figures


class BySkill(Struct):
    """A line for each variant in `titles`."""

    difficulty: int | None
    titles: list[str]
    rows: list[SkillRow]


class OddsColumn(Struct):
    """An outcome; or a difficulty, with its `name` and whether it is the `present` one."""

    heading: str
    name: str
    present: bool


class OddsRow(Struct):
    """Each variant's chance in every column, at one skill."""

    skill: int
    check: str
    cells: list[Figures]


class OddsTable(Struct):
    """The chances of the variant in play, and of its rival if `titles` has one."""

    titles: list[str]
    columns: list[OddsColumn]
    rows: list[OddsRow]


@query
def odds_by_skill(
    context: Context, draft: Draft, rival: str, across: str = "", *, calculate: bool = False
) -> BySkill:
    """Give the chance at each skill and the draft's difficulty, also that of the `rival`.

    `across` is the label of the slider to vary, if not the one that stands for skill.
    """
    variant, state = context.now.variant, context.now.state
    matchup = matchup_of(context, draft) if draft.aim else None
    difficulty = (
        matchup.own.call.difficulty if matchup else read_difficulty(variant, draft.difficulty)
    )
    if matchup and matchup.other:
        difficulty = None
    elif difficulty is None and has_difficulty(variant):
        raise WildDieError("Set a difficulty to see success by skill.", field="difficulty")
    entrants = lineup(context, rival)

    def success(call: Call, budget: float) -> Figure:
        call = call._replace(difficulty=difficulty)
        if matchup:
            call = matchup.against_other(call, budget, Entrant("", call.variant).same_roll)
        chance = success_of(call, drawn=state.drawn_from(deck_of(call.variant)), budget=budget)
        return figure(chance, is_exact=has_exact_odds(call))

    sweep = _sweep(context, draft, across)
    rows = _across_skills(sweep, entrants, success, calculate=calculate)
    titles = [entrant.title for entrant in entrants]
    return BySkill(
        difficulty, titles, [SkillRow(at.skill, at.word, at.check, row) for at, row in rows]
    )


@query
def odds_table(
    context: Context, draft: Draft, rival: str, across: str = "", *, calculate: bool = False
) -> OddsTable:
    """Give the chance by skill and difficulty or, where there is none, by skill and outcome."""
    variant, state = context.now.variant, context.now.state
    entrants = lineup(context, rival)
    present = read_difficulty(variant, draft.difficulty)
    names = {number: name for name, number in variant.ladder.items()}
    sweep, by_outcome = _sweep(context, draft, across), not has_difficulty(variant)
    calls = [] if by_outcome else [stop.call for stop in sweep if stop.call]
    difficulties = sorted(
        {*(table_columns(calls) if calls else names), *([] if present is None else [present])}
    )

    def chances(call: Call, budget: float) -> dict[str, Fraction]:
        drawn = state.drawn_from(deck_of(call.variant))
        if by_outcome:
            return _by_outcome(odds_of(call, drawn=drawn, budget=budget))
        found = chances_of(call, difficulties, drawn=drawn, budget=budget)
        return {str(difficulty): chance for difficulty, chance in found.items()}

    rows = _across_skills(sweep, entrants, chances, calculate=calculate)
    if by_outcome:
        seen = dict.fromkeys(name for _, found in rows for each in found for name in each or ())
        glossary = glossary_of(*(entrant.variant for entrant in entrants))
        ranks = {name: glossary.rank(name, name == PLAIN_OUTCOMES[True]) for name in seen}
        keys = sorted(seen, key=lambda name: (name != _ANY_SUCCESS, -ranks[name]))
        columns = [OddsColumn(glossary.title(key), "", present=False) for key in keys]
    else:
        keys = [str(each) for each in difficulties]
        columns = [
            OddsColumn(str(each), names.get(each, ""), each == present) for each in difficulties
        ]
    return OddsTable(
        [entrant.title for entrant in entrants],
        columns,
        [OddsRow(at.skill, at.check, [_cell(found, key) for key in keys]) for at, found in rows],
    )


def _by_outcome(odds: Odds) -> dict[str, Fraction]:
    return {_ANY_SUCCESS: odds.p_success or Fraction(0), **odds.outcomes}


def _cell(found: Sequence[dict[str, Fraction] | None], key: str) -> Figures:
    return [figure(each[key]) if each and key in each else None for each in found]


def _sweep(context: Context, draft: Draft, across: str) -> list[_Stop]:
    present = undeclared(context, draft)
    scales = [each for each in scales_of(present) if each.label == (across or skill_of(present))]
    if not scales:
        raise WildDieError(f"{present.code} cannot be varied in that way.", field="across")
    scale, stops = scales[0], []
    for place in scale.run():
        call = None
        with suppress(WildDieError):
            # A sweep's checks are the dice as rolled, so they are not doubled again.
            call = recall(present.variant, scale.check(place), None, draft.declarations)
        stops.append(_Stop(place, scale.word(place), scale.check(place), call))
    return stops


def _across_skills(
    sweep: Sequence[_Stop],
    entrants: Sequence[Entrant],
    work: Callable[[Call, float], _Found],
    *,
    calculate: bool,
) -> list[tuple[_Stop, list[_Found | None]]]:
    """Do `work` for each skill and entrant. A roll that the rule refuses gives None."""
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:
        share = budget / len(sweep) / len(entrants)

        def attempt(call: Call | None, entrant: Entrant) -> _Found | None:
            try:
                return work(entrant.same_roll(call), share) if call else None
            except TooMuchWork:
                raise
            except WildDieError:
                return None

        return [(stop, [attempt(stop.call, entrant) for entrant in entrants]) for stop in sweep]
