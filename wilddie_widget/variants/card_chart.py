"""The card chart of Industrious Sorcery."""

from dataclasses import dataclass, replace

from wilddie_widget.rules import STANDARD_DECK, Chart, Die, Effect, Result, Turn, option

from ._d6 import WILD_EVENTS
from ._legend import CountsSuccesses

RED, BLACK = "HD", "SC"
ACES = {f"A{suit}" for suit in RED + BLACK}
NO_EFFECT = Effect("no_effect", "", "no effect")
CHART = Chart(
    columns=((6, RED), (6, BLACK), (1, RED), (1, BLACK)),
    rows={
        "A": ("fate_point", "fate_point", "fate_point", "no_effect"),
        "K": ("skill_pip", "skill_pip", "no_effect", "no_effect"),
        "Q": ("skill_pip", "luck_point", "no_effect", "no_effect"),
        "J": ("luck_point", "add_success", "no_effect", "no_effect"),
        "10": ("luck_point", "add_success", "no_effect", "lose_success"),
        "9": ("add_success", "add_success", "no_effect", "lose_success"),
        "8": ("add_success", "extra_wild_die", "lose_success", "lose_success"),
        "7": ("add_success", "extra_wild_die", "lose_success", "lose_success"),
        "6": ("add_success", "extra_wild_die", "lose_success", "lose_two_successes"),
        "5": ("extra_wild_die", "extra_wild_die", "lose_success", "lose_two_successes"),
    },
    effects=(
        Effect("fate_point", "Fate Point", "a Fate Point", points="fate_points"),
        Effect("luck_point", "Luck Point", "a Luck Point", points="luck_points"),
        Effect("skill_pip", "+1 pip", "the skill gains a pip for good", skill_pips=1),
        Effect("add_success", "+1 success", "one more success", adds=1),
        Effect("extra_wild_die", "Wild Die", "one more Wild Die", dice=1),
        NO_EFFECT,
        Effect("lose_success", "−1 success", "one success is lost", adds=-1),
        Effect("lose_two_successes", "−2 successes", "two successes are lost", adds=-2),
    ),
    closing_face=6,
)


@dataclass(frozen=True)
class CardChart(CountsSuccesses):
    """Count successes. The special Wild Die's 6 or 1 draws a card, which is read in a chart."""

    discard: bool = option(True, "Drawn cards are discarded")

    name = "card_chart"
    title = "Card chart"
    compare_with = "d6_legend"
    points = ("fate_points", "luck_points")
    choices = {"use_luck": "Use a Luck Point"}
    deck = STANDARD_DECK
    chart = CHART
    summary = (
        ("ruling", "Each die that shows 3 or more is a success, and three pips make a die."),
        ("rule", "On the special Wild Die's 6 or 1, draw a card and read it in the chart."),
        ("ruling", "That die neither explodes nor cancels. Any other Wild Dice do both."),
        ("rule", "A red ace on a 6 returns to the deck. Other aces are out for the game session."),
        ("ruling", "Other cards are discarded, and shuffled back when only aces are left."),
        ("ruling", "A Luck Point buys one success after the roll. A Fate Point doubles the check."),
        ("rule", "When play ends, the GM may grant a closing draw for a lasting reward."),
    )

    def play(self, turn: Turn, *, wild_dice: int, **_: object) -> Result:
        """Count the pool, apply a card if one is due, and offer a Luck Point."""
        wild = self._count_pool(turn, wild_dice, Die(role="wild", success_on=self.success_on))
        draws = any(face in (wild, None) for face, _ in self._chart.columns)
        result = self._draw(turn, wild) if draws else Result(None)
        turn.raise_to(0)
        if turn.spend("luck_points", "use_luck"):
            turn.add(1, "for a Luck Point")
        return result._replace(success=turn.succeeds(), event=WILD_EVENTS.get(wild, ""))

    def play_closing_draw(self, turn: Turn) -> Result:
        """Draw a card as if on a 6, keeping only an effect that lasts."""
        return self._draw(turn, self._chart.closing_face, closing=True)

    @property
    def _chart(self) -> Chart:
        chart: object = self.chart  # a subclass may have taken the name for something of its own
        return chart if isinstance(chart, Chart) else CHART

    def _draw(self, turn: Turn, face: int | None, *, closing: bool = False) -> Result:
        card = turn.draw_card()
        effect = self._chart.read(card, face)
        if closing and not effect.lasts:
            why = f"no effect, since “{effect.label}” counts only on a roll"
            effect = replace(NO_EFFECT, words=why) if effect.label else NO_EFFECT
        turn.apply(effect)
        if effect.dice:
            granted = Die(role="wild", success_on=self.success_on, explodes=True)
            turn.add_dice(effect.dice, granted, "on the card's Wild Die")

        result = Result(None, effect=effect.name, skill_pips=effect.skill_pips)
        if card in ACES:
            returns = face == 6 and card[-1] in RED
            return result._replace(card_goes="cards" if returns else "removed")
        return result._replace(card_goes="discards" if self.discard else "cards")
