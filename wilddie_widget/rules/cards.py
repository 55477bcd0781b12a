"""Playing cards: a rule's deck, and which of its cards have been drawn."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wilddie_widget.errors import WildDieError, shown

RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
JOKER = "Joker"  # their rank
# An X is no jack, and sorts last, so jokers leave the order of a deck's other cards as it is.
JOKERS = {"XR": "red", "XB": "black"}
EVERY_CARD = (*(rank + suit for suit in SUITS for rank in RANKS), *JOKERS)

Pile = Literal["cards", "discards", "removed"]

_RANK_NAMES = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
_SUIT_SIGNS = str.maketrans("♠♥♦♣", "SHDC", " \ufe0f")
_SUITS_BY_COLOUR = {"red": "HD", "black": "SC"}
_JOKERS_IN_WORDS = {
    words.upper(): card
    for card, colour in JOKERS.items()
    for words in (colour + JOKER, JOKER + colour)
}


def rank_of(card: str) -> str:
    """Return "10" for "10H", and "Joker" for "XR"."""
    return JOKER if card in JOKERS else card[:-1]


def suits_of(card: str) -> str:
    """Return "H" for "10H". A joker belongs to both suits of its colour."""
    return _SUITS_BY_COLOUR[JOKERS[card]] if card in JOKERS else card[-1]


def card_title(card: str) -> str:
    """Return "Queen of hearts" for "QH"."""
    if card in JOKERS:
        return f"{JOKERS[card].title()} joker"
    rank = rank_of(card)
    return f"{_RANK_NAMES.get(rank, rank)} of {SUITS[suits_of(card)]}"


def parse_card(value: object, cards: Collection[str]) -> str:
    """Return the one of `cards` that `value` names ("qh", "Q♥", "red joker"), or refuse it."""
    card = value[:20].translate(_SUIT_SIGNS).upper() if isinstance(value, str) else ""
    card = _JOKERS_IN_WORDS.get(card, card)
    if card not in cards:
        raise WildDieError(
            f"The deck has no card {shown(value)}. Give {_ways_to_name(cards)}.", field="card"
        )
    return card


def _ways_to_name(cards: Collection[str]) -> str:
    ways = [f"{card} for the {colour} joker" for card, colour in JOKERS.items() if card in cards]
    if suited := {*cards} - JOKERS.keys():
        ranks = ", ".join(rank for rank in RANKS if rank in map(rank_of, suited))
        ways.insert(
            0, f"one of its ranks ({ranks}) and a suit ({', '.join(SUITS)}), as in {max(suited)}"
        )
    return ", or ".join(ways)


@dataclass(frozen=True, init=False)
class Deck:
    """The cards that a rule draws from, each written as a rank and a suit: "AS", "10H".

    The jokers are "XR" and "XB", which may also be given as "red joker" and "black joker".

    Attributes:
        cards: All of them, sorted.
        reshuffle_on: The discards are shuffled back just before a draw that would find nothing but
            these cards, or nothing.
    """

    cards: tuple[str, ...]
    reshuffle_on: tuple[str, ...]

    def __init__(self, cards: Iterable[str], reshuffle_on: Iterable[str] = ()) -> None:
        # Seeded deals index into this order, so it never changes.
        object.__setattr__(self, "cards", _read_cards(cards, EVERY_CARD))
        if not self.cards or len({*self.cards}) < len(self.cards):
            raise WildDieError("A deck holds at least one card, and none twice.", field="cards")
        object.__setattr__(self, "reshuffle_on", _read_cards(reshuffle_on, self.cards))


def _read_cards(given: Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    listed = given.split() if isinstance(given, str) else given
    return tuple(sorted(parse_card(card, known) for card in listed))


STANDARD_DECK = Deck(
    [card for card in EVERY_CARD if rank_of(card) not in {"2", "3", "4", JOKER}], "AS AH AD AC"
)


@dataclass(frozen=True, slots=True)
class Piles:
    """Which cards are left to draw, discarded, and removed until the next game session."""

    cards: tuple[str, ...]
    discards: tuple[str, ...]
    removed: tuple[str, ...]


class Drawn(NamedTuple):
    """The cards that are out of whichever deck is in use."""

    discards: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    @classmethod
    def all_but(cls, card: str) -> "Drawn":
        """Leave one card, so that any draw finds it."""
        return cls(removed=frozenset(EVERY_CARD) - {card})

    def piles(self, deck: Deck) -> Piles:
        left = {*deck.cards} - self.discards - self.removed
        return Piles(*(tuple(filter(pile.__contains__, deck.cards)) for pile in (left, *self)))

    def drawable(self, deck: Deck) -> tuple[str, ...]:
        """Return the cards that the next draw picks from."""
        if not (cards := self._as_a_draw_finds(deck).piles(deck).cards):
            raise WildDieError(
                "Every card has been removed. Start a new game session.", field="card"
            )
        return cards

    def after(self, deck: Deck, card: str, goes: Pile) -> "Drawn":
        """Return what is out once `card` has been drawn and put on the pile `goes`."""
        return self._as_a_draw_finds(deck).moved(card, goes)

    def moved(self, card: str, goes: Pile) -> "Drawn":
        """Take `card` from wherever it is, and put it on the pile `goes`."""
        piles = zip(self._fields, self, strict=True)
        return Drawn(*(pile | {card} if name == goes else pile - {card} for name, pile in piles))

    def _as_a_draw_finds(self, deck: Deck) -> "Drawn":
        if {*deck.cards}.difference(*self, deck.reshuffle_on):
            return self
        return self._replace(discards=self.discards.difference(deck.cards))


NONE_DRAWN = Drawn()
