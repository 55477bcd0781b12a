"""The card chart with two jokers and kinder kings. It is data alone."""

from dataclasses import replace

from wilddie_widget.rules import Deck, Effect
from wilddie_widget.variants import CardChart

DECK, CHART = CardChart.deck, CardChart.chart
JACKPOT = Effect("jackpot", "+3 successes", "three more successes", adds=3)
DISASTER = Effect("disaster", "−3 successes", "three successes are lost", adds=-3)
# The columns: a 6 with a red card and with a black one, then a 1 with each.
JOKERS = ("jackpot", "fate_point", "luck_point", "disaster")
KINGS = ("skill_pip", "skill_pip", "add_success", "no_effect")


class WildJokers(CardChart):
    """A joker brings the best or the worst, and a red king turns a 1 to the good."""

    name = "wild_jokers"
    title = "Wild jokers"
    deck = Deck([*DECK.cards, "red joker", "black joker"], DECK.reshuffle_on)
    chart = replace(
        CHART,
        rows={"Joker": JOKERS, **CHART.rows, "K": KINGS},
        effects=[*CHART.effects, JACKPOT, DISASTER],
    )
