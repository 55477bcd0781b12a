"""A rule with a deck, a chart and a closing draw of its own: a wild 6 draws a court card."""

from wilddie_widget.rules import Chart, Deck, Die, Effect, Result, Turn, Variant

CALM = Effect("calm")


class Omens(Variant):
    """A king swings the total by 5, and a red queen gives a Luck Point."""

    name = "omens"
    points = ("luck_points",)
    deck = Deck(rank + suit for rank in "KQJ" for suit in "SHDC")
    chart = Chart(
        columns=[(6, "HD"), (6, "SC")],
        rows={"K": ["boon", "bane"], "Q": ["luck", "calm"], "J": ["calm", "calm"]},
        effects=[
            Effect("boon", "+5", "fortune smiles", adds=5),
            Effect("luck", "Luck Point", points="luck_points"),
            CALM,
            Effect("bane", "−5", adds=-5),
        ],
        closing_face=6,
    )

    def play(self, turn: Turn) -> Result:
        """Add the dice, and on the Wild Die's 6 apply a card."""
        turn.add_dice(turn.dice - 1)
        turn.add(turn.pips)
        wild = turn.throw(Die(role="wild"))
        turn.add(wild, "on the Wild Die")
        if wild < 6:
            return Result(turn.succeeds())
        effect = self.chart.read(turn.draw_card(), wild)
        turn.apply(effect)
        return Result(turn.succeeds(), effect=effect.name)

    def play_closing_draw(self, turn: Turn) -> Result:
        """Draw as on a 6, and keep only what outlasts a roll."""
        effect = self.chart.read(turn.draw_card(), 6)
        kept = effect if effect.lasts else CALM
        turn.apply(kept)
        return Result(None, effect=kept.name)
