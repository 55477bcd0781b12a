"""One check's exact distribution, beside that of a second variant."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from wilddie_widget.chance import Odds, TooMuchWork, odds_of
from wilddie_widget.chance.charts import visible_totals
from wilddie_widget.errors import WildDieError
from wilddie_widget.results import markup
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.glossary import Glossary
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.variants.registry import glossary_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query

from .allowance import ODDS_TAB_BUDGET, allowance
from .figures import Figure, average, exactly, figure
from .lineup import lineup

_MOST_BARS = 2000
_GROUPS: dict[str, Callable[[Odds], Mapping[Any, Fraction]]] = {
    "Outcome": lambda odds: odds.outcomes,
    "Event": lambda odds: odds.events,
    "Effect": lambda odds: odds.effects,
    "Victory points": lambda odds: odds.victory_points,
}


class TotalOdds(Figure):
    """A total's chance, and the part of it that is `failing`."""

    failing: float


class VariantOdds(Struct):
    """One variant's odds, with its `totals` from the chart's first up."""

    title: str
    success: Figure | None
    exactly: str
    average: str
    totals: list[TotalOdds]


class GroupRow(Struct):
    """One outcome, event or the like, with its chance in each variant that has it."""

    title: str
    cells: list[Figure | None]


class OddsGroup(Struct):
    """A table of chances."""

    heading: str
    rows: list[GroupRow]


class Totals(Struct):
    """The variant in play comes first among the `variants`."""

    title: str
    difficulty: int | None
    first_total: int
    variants: list[VariantOdds]
    groups: list[OddsGroup]
    notes: list[str]


@query
def odds_totals(context: Context, draft: Draft, rival: str, *, calculate: bool = False) -> Totals:
    """Give the totals, outcomes, events and effects. Exploring is free, so no purse counts."""
    call, _, drawn = context.situation(draft)
    first, *others = lineup(context, rival)
    notes = []
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:
        found = [(first.title, odds_of(call, drawn=drawn, budget=budget / 2))]
        for entrant in others:
            try:
                same = entrant.same_roll(call)
                theirs = context.now.state.drawn_from(deck_of(same.variant))
                found.append((entrant.title, odds_of(same, drawn=theirs, budget=budget / 2)))
            except TooMuchWork:
                raise
            except WildDieError as refusal:
                notes.append(f"{entrant.title} is left out. {refusal}")

    every = [odds for _, odds in found]
    span = _visible_totals(every)
    if unseen := max(_chance_outside(span, odds) for odds in every):
        notes.append(f"Totals beyond the chart come to {markup.percent(unseen)}.")
    if call.variant.points:
        notes.append("Choices take their defaults, and nothing is spent after the dice fall.")
    deck = deck_of(call.variant)
    if (left := drawn.drawable(deck)) != deck.cards and every[0].effects:
        notes.append(f"Cards come from the {len(left)} that are left.")
    return Totals(
        title=_title(call),
        difficulty=call.difficulty,
        first_total=span.start,
        variants=[_variant(title, odds, span) for title, odds in found],
        groups=_groups(every, glossary_of(*(each.variant for each in (first, *others)))),
        notes=notes,
    )


def _title(call: Call) -> str:
    if call.goal is not None:
        return f"goal {call.code}"
    return call.code if call.difficulty is None else f"{call.code} against {call.difficulty}"


def _visible_totals(every: Sequence[Odds]) -> range:
    visible = []
    for odds in every:
        visible += visible_totals({total: float(chance) for total, chance in odds.totals.items()})
    if len(span := range(min(visible), max(visible) + 1)) > _MOST_BARS:
        raise WildDieError(
            f"These totals span {len(span):,} values, and the chart holds {_MOST_BARS:,}. "
            "Use the table's odds(...) in a cell."
        )
    return span


def _chance_outside(span: range, odds: Odds) -> Fraction:
    return sum((chance for total, chance in odds.totals.items() if total not in span), odds.tail)


def _variant(title: str, odds: Odds, span: range) -> VariantOdds:
    totals, chance = odds.totals, odds.p_success
    # Success need not follow from the total alone, so a bar can be part success, part failure.
    failing = odds.given(success=False).totals if chance is not None and chance < 1 else {}
    p_failure = 1 - (chance or Fraction(0))
    bars = [
        TotalOdds(
            **asdict(figure(totals.get(total, Fraction(0)))),
            failing=float(failing.get(total, 0) * p_failure),
        )
        for total in span
    ]
    success = None if chance is None else figure(chance)
    return VariantOdds(title, success, exactly(odds), average(odds), bars)


def _groups(every: Sequence[Odds], glossary: Glossary) -> list[OddsGroup]:
    groups = []
    for heading, chances_in in _GROUPS.items():
        columns = [chances_in(odds) for odds in every]
        names = [*dict.fromkeys(name for column in columns for name in column)]
        title = glossary.title if heading == "Outcome" else id_title
        rows = [
            GroupRow(
                title(str(name)),
                [figure(column[name]) if name in column else None for column in columns],
            )
            for name in (sorted(names) if heading == "Victory points" else names)
        ]
        if rows:
            groups.append(OddsGroup(heading, rows))
    return groups
