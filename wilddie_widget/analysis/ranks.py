"""Where one roll stands among all that it could have been."""

from collections import defaultdict
from collections.abc import Mapping
from operator import itemgetter
from typing import NamedTuple

from wilddie_widget.chance import Odds, TooMuchWork, odds_of
from wilddie_widget.errors import WildDieError
from wilddie_widget.history import CALL_KEYS
from wilddie_widget.results import Row
from wilddie_widget.rules import Result, Variant
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import CARDS, FULL_DECK, Deck, rank_of
from wilddie_widget.variants import card_chart
from wilddie_widget.variants.merit import merit

from .past import PastRolls, Remembered, distribution_key

_DRAWING_FACES = {face for face, _ in card_chart.COLUMNS}
_CHANGES_NO_TOTAL = {
    name
    for name, effect in card_chart.EFFECTS.items()
    if not (effect.successes or effect.wild_dice)
}
# Dealing this card to every roll leaves the cards out of the totals.
_BLANK_CARD = next(
    card for card in CARDS if {*card_chart.CHART[rank_of(card)]} <= _CHANGES_NO_TOTAL
)
_BLANK_DECK = Deck((_BLANK_CARD,))

_as_it_fell = itemgetter(*CALL_KEYS, "faces", "wild", "extra_faces", "card")

_Merit = tuple[int, ...]
"""How good a result is. The greater is the better."""


class Rank(NamedTuple):
    """A mid-rank, from 0 to 1, and its variance among fair rolls. Their mean is always a half."""

    middle: float
    variance: float


class _Scale:
    """The rank of each result that a call can have."""

    def __init__(self, chances: Mapping[_Merit, float], *, is_open_ended: bool = False) -> None:
        variance = (1 - sum(chance**3 for chance in chances.values())) / 12
        if len(chances) < 2:
            raise WildDieError("Only one result was possible.")
        self._ranks: dict[_Merit, Rank] = {}
        worse = 0.0
        for result, chance in sorted(chances.items()):
            self._ranks[result] = Rank(worse + chance / 2, variance)
            worse += chance
        self._best = max(chances)
        self._beyond = Rank(1, variance) if is_open_ended else None

    def rank(self, result: _Merit) -> Rank:
        if rank := self._ranks.get(result):
            return rank
        if self._beyond and result > self._best:
            return self._beyond
        raise WildDieError("The total is not possible with those dice, unless points were spent.")


class Ranker:
    """Ranks history rows, working out each distinct distribution once.

    Which scale a roll is ranked on follows from its call and from which columns were kept, never
    from how it fell. Otherwise fair dice would not average a half.
    """

    def __init__(self, variants: Mapping[str, type[Variant]]) -> None:
        self._past = PastRolls(variants)
        self._by_total = Remembered(lambda row: self._totals(row, FULL_DECK), distribution_key)
        self._by_dice = Remembered(lambda row: self._totals(row, _BLANK_DECK), distribution_key)
        self._by_reading = Remembered(self._readings, distribution_key)
        self._reading = Remembered(self._first_reading, _as_it_fell)
        self._notes: dict[str, None] = {}

    def rank(self, row: Row) -> Rank:
        """Return a roll's rank before any choice, or raise a `WildDieError` that says why not."""
        total = _first_total(row)
        call = self._past.call(row)
        is_chart = isinstance(call.variant, card_chart.CardChart)
        if is_chart and _shows_whole_pool(row, call):
            self._notes["Cards are left out of the rank, with any dice that they grant."] = None
            if row["wild"] in _DRAWING_FACES and row["effect"] not in _CHANGES_NO_TOTAL:
                total = self._total_without_card(row)
            return self._by_dice(row).rank((total,))
        if is_chart or row["card"]:
            self._notes["A card that cannot be taken out is ranked against a full deck."] = None
        if call.goal is not None and (reading := self._reading(row)):
            return self._by_reading(row).rank(reading)
        return self._by_total(row).rank((total,))

    def notes(self) -> list[str]:
        """Return what there is to say of how the rows so far were ranked."""
        return list(self._notes)

    def _total_without_card(self, row: Row) -> int:
        try:
            return self._past.replay(row, card=_BLANK_CARD).total
        except WildDieError:
            raise WildDieError("The faces do not fit the dice that were rolled.") from None

    def _first_reading(self, row: Row) -> _Merit | None:
        try:
            played = self._past.replay(row)
        except WildDieError:
            return None
        return merit(played.result, played.total)

    def _totals(self, row: Row, deck: Deck) -> _Scale:
        odds = self._odds(row, deck)
        chances: dict[_Merit, float] = {(total,): float(p) for total, p in odds.totals.items()}
        return _Scale(chances, is_open_ended=odds.tail > 0)

    def _readings(self, row: Row) -> _Scale:
        chances: dict[_Merit, float] = defaultdict(float)
        for cell in self._odds(row, FULL_DECK).rows:
            result = Result(cell["success"], cell["outcome"], victory_points=cell["victory_points"])
            chances[merit(result, cell["total"])] += cell["p"]
        return _Scale(chances)

    def _odds(self, row: Row, deck: Deck) -> Odds:
        try:
            return odds_of(self._past.call(row), deck=deck)
        except TooMuchWork:
            raise WildDieError("The exact odds would take too long to work out.") from None


def _first_total(row: Row) -> int:
    total: int | None = row["first_total"]
    if total is None and row["total"] is None:
        raise WildDieError("A closing draw has no dice." if row["card"] else "There is no total.")
    if total is None and row["chosen"]:
        raise WildDieError("A choice was made, and the total before it, first_total, is missing.")
    return row["total"] if total is None else total


def _shows_whole_pool(row: Row, call: Call) -> bool:
    ordinary = call.dice - int(call.declarations.get("wild_dice") or 1)
    return row["wild"] is not None and len(row["faces"].split()) >= ordinary
