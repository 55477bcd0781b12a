"""How the cards that are left change the card chart."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from wilddie_widget.results import markup
from wilddie_widget.rules.cards import CARDS, rank_of
from wilddie_widget.rules.turn import id_title
from wilddie_widget.variants.card_chart import CHART, COLUMNS, EFFECTS, column_of
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import Json, query


@query
def deck_odds(context: Context) -> list[Json]:
    """For each face that draws, give every effect's chance now and in a full deck."""
    cards = context.table.deck.drawable()
    if cards == CARDS:
        return []
    return [
        {"heading": f"On a {face}", "effects": _effects(face, cards)}
        for face in dict.fromkeys(face for face, _ in COLUMNS)
    ]


def _effects(face: int, cards: Sequence[str]) -> list[Json]:
    left, full = _count_effects(face, cards), _count_effects(face, CARDS)
    rows = []
    for name in filter(full.__contains__, EFFECTS):
        now, usual = Fraction(left[name], len(cards)), Fraction(full[name], len(CARDS))
        rows.append(
            {
                "title": EFFECTS[name].label.strip("–") or id_title(name),
                "cards": f"{left[name]} of {len(cards)} cards",
                "now": markup.percent(now),
                "full": markup.percent(usual),
                "change": (now > usual) - (now < usual),
            }
        )
    return rows


def _count_effects(face: int, cards: Sequence[str]) -> Counter[str]:
    return Counter(CHART[rank_of(card)][column_of(face, card)] for card in cards)
