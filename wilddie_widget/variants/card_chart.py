"""The card chart of Industrious Sorcery."""

from dataclasses import dataclass
from typing import NamedTuple

from wilddie_widget.rules import Die, Result, Turn, option
from wilddie_widget.rules.cards import Pile, card_title, is_red, rank_of

from ._d6 import WILD_EVENTS
from ._legend import CountsSuccesses


class Effect(NamedTuple):
    """What a cell of the chart does. `label` fits in the cell."""

    label: str
    words: str
    successes: int = 0
    points: str = ""
    skill_pips: int = 0
    wild_dice: int = 0

    @property
    def lasts(self) -> bool:
        """Whether it outlives the roll."""
        return bool(self.points or self.skill_pips)


EFFECTS = {
    "fate_point": Effect("Fate Point", "a Fate Point", points="fate_points"),
    "luck_point": Effect("Luck Point", "a Luck Point", points="luck_points"),
    "skill_pip": Effect("+1 pip", "the skill gains a pip for good", skill_pips=1),
    "add_success": Effect("+1 success", "one more success", successes=1),
    "extra_wild_die": Effect("Wild Die", "one more Wild Die", wild_dice=1),
    "no_effect": Effect("–", "no effect"),
    "lose_success": Effect("−1 success", "one success is lost", successes=-1),
    "lose_two_successes": Effect("−2 successes", "two successes are lost", successes=-2),
}

COLUMNS = ((6, "red"), (6, "black"), (1, "red"), (1, "black"))
CHART = {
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
}
ACE_GOES: tuple[Pile, ...] = ("cards", "removed", "removed", "removed")
CLOSING_DRAW_FACE = 6


def column_of(face: int, card: str) -> int:
    """Return the column of the chart for the Wild Die's face and a card."""
    return COLUMNS.index((face, "red" if is_red(card) else "black"))


@dataclass(frozen=True)
class CardChart(CountsSuccesses):
    """Count successes. The special Wild Die's 6 or 1 draws a card, which is read in a chart."""

    discard: bool = option(True, "Drawn cards are discarded")

    name = "card_chart"
    title = "Card chart"
    compare_with = "d6_legend"
    points = ("fate_points", "luck_points")
    choices = {"use_luck": "Use a Luck Point"}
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
        result = self._draw(turn, wild) if wild in WILD_EVENTS else Result(None)
        turn.raise_to(0)
        if turn.spend("luck_points", "use_luck"):
            turn.add(1, "for a Luck Point")
        return result._replace(success=turn.succeeds(), event=WILD_EVENTS.get(wild, ""))

    def play_closing_draw(self, turn: Turn) -> Result:
        """Draw a card as if on a 6, keeping only an effect that lasts."""
        return self._draw(turn, CLOSING_DRAW_FACE, closing=True)._replace(outcome="unjudged")

    def _draw(self, turn: Turn, face: int, *, closing: bool = False) -> Result:
        card = turn.draw_card()
        rank, column = rank_of(card), column_of(face, card)
        name = CHART[rank][column]
        if closing and not EFFECTS[name].lasts:
            name = "no_effect"
        effect = EFFECTS[name]

        turn.say(f"{card_title(card)}: {effect.words}.")
        turn.add(effect.successes, "for the card")
        if effect.wild_dice:
            granted = Die(role="wild", success_on=self.success_on, explodes=True)
            turn.add_dice(effect.wild_dice, granted, "on the card's Wild Die")
        if effect.points:
            turn.gain(effect.points)

        usual: Pile = "discards" if self.discard else "cards"
        goes = ACE_GOES[column] if rank == "A" else usual
        return Result(None, effect=name, skill_pips=effect.skill_pips, card_goes=goes)
