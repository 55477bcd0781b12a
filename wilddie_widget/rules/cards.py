"""The 40-card deck, and where each of its cards is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from wilddie_widget.errors import WildDieError, shown

RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
# Seeded deals index into this order, so it never changes.
CARDS = tuple(sorted(rank + suit for rank in RANKS for suit in SUITS))

Pile = Literal["cards", "discards", "removed"]

_RANK_NAMES = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
_SUIT_SIGNS = str.maketrans("♠♥♦♣", "SHDC", " \ufe0f")


def rank_of(card: str) -> str:
    """Return "10" for "10H"."""
    return card[:-1]


def is_red(card: str) -> bool:
    """Tell whether a card is a heart or a diamond."""
    return card[-1] in "HD"


def card_title(card: str) -> str:
    """Return "Queen of hearts" for "QH"."""
    rank = rank_of(card)
    return f"{_RANK_NAMES.get(rank, rank)} of {SUITS[card[-1]]}"


def parse_card(value: object) -> str:
    """Return the card that `value` names ("qh", "Q♥"), or refuse it."""
    card = value[:20].translate(_SUIT_SIGNS).upper() if isinstance(value, str) else ""
    if card not in CARDS:
        raise WildDieError(
            f"The deck has no card {shown(value)}. It holds 5 to Ace in four suits, "
            "written like AS, 10H, QD and 5C.",
            field="card",
        )
    return card


@dataclass(frozen=True, slots=True)
class Deck:
    """Which cards are left to draw, discarded, and removed until the next game session."""

    cards: tuple[str, ...] = CARDS
    discards: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    def ready(self) -> "Deck":
        """Return the deck as a draw finds it: with the discards back, if only aces are left."""
        if any(rank_of(card) != "A" for card in self.cards):
            return self
        return Deck(_pile([*self.cards, *self.discards]), (), self.removed)

    def drawable(self) -> tuple[str, ...]:
        """Return the cards that the next draw picks from."""
        if not (cards := self.ready().cards):
            raise WildDieError(
                "Every card has been removed. Start a new game session.", field="card"
            )
        return cards

    def after(self, card: str, goes: Pile) -> "Deck":
        """Return the deck once `card` has been drawn and put on the pile `goes`."""
        return self.ready().moved(card, goes)

    def moved(self, card: str, goes: Pile) -> "Deck":
        """Return the deck with `card` taken from wherever it is and put on the pile `goes`."""
        piles = {"cards": {*self.cards}, "discards": {*self.discards}, "removed": {*self.removed}}
        for pile in piles.values():
            pile.discard(card)
        piles[goes].add(card)
        return Deck(**{name: _pile(pile) for name, pile in piles.items()})


FULL_DECK = Deck()


def _pile(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards))
