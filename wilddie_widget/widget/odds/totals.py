"""One check's exact distribution, beside that of a second variant."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from wilddie_widget.chance import Odds, TooMuchWork, odds_of
from wilddie_widget.chance.charts import call_title, round_step, visible_totals
from wilddie_widget.chance.distribution import figures_of, is_exact, points_gained
from wilddie_widget.chance.totals_table import totals_table
from wilddie_widget.errors import WildDieError
from wilddie_widget.results import markup
from wilddie_widget.results.wording import number_text
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import damage_track
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES, id_title
from wilddie_widget.rules.points import point_title
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.rules.wounds import WoundTrack
from wilddie_widget.variants.registry import glossary_of
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.roll.matchup import matchup_of

from .allowance import ODDS_TAB_BUDGET, allowance
from .figures import Figure, average, exactly, figure, success
from .lineup import lineup

_MOST_BARS = 120


class TotalOdds(Figure):
    """A bar's chance, and the part of it that is `failing`."""

    failing: float


class Rounded(Struct):
    """A number to draw and to read."""

    value: float
    words: str


class VariantOdds(Struct):
    """One variant's odds, with its `totals` from the chart's first up."""

    title: str
    success: Figure | None
    exactly: str
    average: str
    mean: Rounded
    deviation: Rounded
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
    """The variant in play comes first among the `variants`, and `table` has its `TotalsRow`s.

    Each bar holds `width` totals.
    """

    title: str
    difficulty: int | None
    first_total: int
    width: int
    variants: list[VariantOdds]
    groups: list[OddsGroup]
    table: list[tuple[str, str, str, str, str]]
    notes: list[str]


@query
def odds_totals(context: Context, draft: Draft, rival: str, *, calculate: bool = False) -> Totals:
    """Give the totals, outcomes, events and effects. Exploring is free, so no purse counts."""
    matchup = matchup_of(context, draft)
    call, _, drawn = matchup.own
    first, *others = lineup(context, rival)
    notes = []
    with allowance(ODDS_TAB_BUDGET, calculate=calculate) as budget:
        own = matchup.against_other(call, budget / 2)
        found = [(first.title, odds_of(own, drawn=drawn, budget=budget / 2))]
        for entrant in others:
            try:
                same = matchup.against_other(entrant.same_roll(call), budget / 2, entrant.same_roll)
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
    if span.step > 1:
        notes.append(f"Each bar holds {span.step:,} totals.")
    if call.variant.points or call.variant.choices:
        notes.append("Choices take their defaults, and nothing is spent after the dice fall.")
    if not all(map(is_exact, every)):
        notes.append("Against dice that explode, a chance is within 1e-12 of the truth.")
    deck = deck_of(call.variant)
    if (left := drawn.drawable(deck)) != deck.cards and every[0].effects:
        notes.append(f"Cards come from the {len(left)} that are left.")
    return Totals(
        title=f"{call.code} {matchup.words}" if matchup.words else call_title(call),
        difficulty=None if matchup.other else call.difficulty,
        first_total=span.start,
        width=span.step,
        variants=[_variant(title, odds, span) for title, odds in found],
        groups=_groups(every, [each.variant for each in (first, *others)], damage_track(call)),
        table=[*totals_table(figures_of(every[0]))],
        notes=notes,
    )


def _visible_totals(every: Sequence[Odds]) -> range:
    """Return the lowest total of each bar. Where totals are many, a bar holds several."""
    visible = []
    for odds in every:
        visible += visible_totals({total: float(chance) for total, chance in odds.totals.items()})
    low, high = min(visible), max(visible)
    width = round_step(high - low + 1, _MOST_BARS)
    return range(low - low % width, high + width - high % width, width)


def _chance_outside(span: range, odds: Odds) -> Fraction:
    totals = odds.totals.items()
    return sum((p for total, p in totals if not span.start <= total < span.stop), odds.tail)


def _variant(title: str, odds: Odds, span: range) -> VariantOdds:
    chance = success(odds)
    # Success need not follow from the total alone, so a bar can be part success, part failure.
    failing = odds.given(success=False).totals if chance is not None and chance < 1 else {}
    p_failure = 1 - (chance or Fraction(0))
    bars = [
        TotalOdds(**asdict(figure(whole, is_exact=is_exact(odds))), failing=float(part * p_failure))
        for whole, part in zip(_by_bar(odds.totals, span), _by_bar(failing, span), strict=True)
    ]
    headline = None if chance is None else figure(chance, is_exact=is_exact(odds))
    mean, deviation = (Rounded(n, number_text(n, "z,.2f")) for n in (odds.mean, odds.variance**0.5))
    return VariantOdds(title, headline, exactly(odds), average(odds), mean, deviation, bars)


def _by_bar(totals: Mapping[int, Fraction], span: range) -> list[Fraction]:
    none = Fraction(0)
    return [sum((totals.get(low + n, none) for n in range(span.step)), none) for low in span]


def _groups(
    every: Sequence[Odds], variants: Sequence[Variant], track: WoundTrack | None
) -> list[OddsGroup]:
    def effect_title(name: str) -> str:
        effects = (glossary_of(variant).card_effect(name) for variant in variants)
        return next((each.label for each in effects if each and each.label), id_title(name))

    outcomes = [{} if _is_unjudged(odds) else odds.outcomes for odds in every]
    effects = [_by_severity(odds.effects, track) if track else odds.effects for odds in every]
    group = partial(_group, [*map(is_exact, every)])
    groups = [
        group("Outcome", outcomes, glossary_of(*variants).title),
        group("Event", [odds.events for odds in every], id_title),
        group("Effect", effects, effect_title),
        group("Victory points", [odds.victory_points for odds in every], str),
    ]
    gains = [defaultdict(dict, points_gained(odds)) for odds in every]
    for kind in dict.fromkeys(kind for each in gains for kind in each):
        columns = [each[kind] or {0: Fraction(1)} for each in gains]
        groups.append(group(f"Change in {point_title(kind, 2)}", columns, _gain_title))
    return [each for each in groups if each.rows]


def _by_severity(wounds: Mapping[str, Fraction], track: WoundTrack) -> dict[str, Fraction]:
    ranked = {each.name: wounds[each.name] for each in track.levels if each.name in wounds}
    return {"no_wound": 1 - sum(wounds.values(), Fraction(0)), **ranked, **wounds} if wounds else {}


def _is_unjudged(odds: Odds) -> bool:
    return odds.outcomes.keys() == {PLAIN_OUTCOMES[None]}


def _gain_title(count: int) -> str:
    return number_text(count, "+") if count else "None"


def _group(
    are_exact: Sequence[bool],
    heading: str,
    columns: Sequence[Mapping[Any, Fraction]],
    title: Callable[[Any], str],
) -> OddsGroup:
    """Numbers go in order, and names stay as they come."""
    names = [*dict.fromkeys(name for column in columns for name in column)]
    rows = [
        GroupRow(
            title(name),
            [
                figure(each[name], is_exact=exact) if name in each else None
                for each, exact in zip(columns, are_exact, strict=True)
            ],
        )
        for name in (sorted(names) if all(isinstance(name, int) for name in names) else names)
    ]
    return OddsGroup(heading, rows)
