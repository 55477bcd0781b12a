"""How the cards that are left change the odds of a chart."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from wilddie_widget.results import markup
from wilddie_widget.rules.chart import Chart, faces_of
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.rules.variant import chart_of, deck_of
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import query


class EffectOdds(Struct):
    """An effect's chance `now` and in a `full` deck. `change` is the sign of the difference."""

    title: str
    cards: str
    now: str
    full: str
    change: int


class DeckColumn(Struct):
    """The effects on one face of the Wild Die."""

    heading: str
    effects: list[EffectOdds]


@query
def deck_odds(context: Context) -> list[DeckColumn]:
    """For each face that draws, give every effect's chance now and in a full deck."""
    now = context.now
    chart, deck = chart_of(now.variant), deck_of(now.variant)
    if not chart or (cards := now.state.drawn_from(deck).drawable(deck)) == deck.cards:
        return []
    return [
        DeckColumn(
            "On any roll" if face is None else f"On a {face}",
            _effects(chart, face, cards, deck.cards),
        )
        for face in faces_of(chart)
    ]


def _effects(
    chart: Chart, face: int | None, cards: Sequence[str], whole: Sequence[str]
) -> list[EffectOdds]:
    left, full = (Counter(chart.read(card, face) for card in each) for each in (cards, whole))
    rows = []
    for effect in filter(full.__contains__, chart.effects):
        now, usual = Fraction(left[effect], len(cards)), Fraction(full[effect], len(whole))
        rows.append(
            EffectOdds(
                title=effect.label or id_title(effect.name),
                cards=f"{left[effect]} of {len(cards)} cards",
                now=markup.percent(now),
                full=markup.percent(usual),
                change=(now > usual) - (now < usual),
            )
        )
    return rows
