"""Asks for real dice one kind at a time.

The page keeps a flat list of what was entered and knows no rules. Each entry goes wherever the
rule wants one next, and the reply says what is still missing.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from wilddie_widget.errors import FaceNeeded, WildDieError
from wilddie_widget.limits import MAX_DICE, MAX_TYPED_FACES
from wilddie_widget.rules.call import Call, price
from wilddie_widget.rules.cards import EVERY_CARD, Deck, Drawn
from wilddie_widget.rules.dice import Role, ThrownDie
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import TypedSource
from wilddie_widget.storage.state import Roller
from wilddie_widget.table import rolling
from wilddie_widget.table.request import Situation
from wilddie_widget.widget.pieces import DieView, dice_view

_Made = TypeVar("_Made")

Thrown = list[int | str]
_DEAL = "deal"
_UNEVENTFUL_FACES = [2] * MAX_DICE


class Need(Struct):
    """What to enter next: `count` dice of some `sides`, or if that is 0 a card.

    Each of `cards` comes with whether it is still in the deck. `dice` are those entered so far.
    Among the rolls of a fight, `whose` says which this is, and the computer `can_throw` it.
    """

    prompt: str
    sides: int
    count: int
    role: Role
    cards: list[tuple[str, bool]]
    dice: list[DieView]
    whose: str = ""
    can_throw: bool = False


class Asked(Struct, omit_defaults=True):
    """The reply to a command that may stop for real dice. Without a `need`, it is done.

    `unused` counts the entries that came after its last.
    """

    need: Need | None = None
    unused: int = 0


class _Unfinished(WildDieError):
    """The entries have run out. It is a refusal, so that a step takes back what it has done."""

    def __init__(self, need: Need) -> None:
        super().__init__(need.prompt)
        self.need = need


class CardNeeded(Exception):
    """The roll draws a card, and the page has not said which."""

    def __init__(self, deck: Deck, drawn: Drawn) -> None:
        left = drawn.drawable(deck)
        self.cards = [(card, card in left) for card in EVERY_CARD if card in deck.cards]


@dataclass
class Hand:
    """The entries so far, sorted into the streams of one roll."""

    faces: list[int] = field(default_factory=list)
    wild: list[int] = field(default_factory=list)
    card: str | None = None
    has_card: bool = False
    dice: list[ThrownDie] = field(default_factory=list)
    foreseen: tuple[ThrownDie, ...] = ()

    def require_card(self, deck: Deck, drawn: Drawn) -> None:
        """Stop to ask for a card, unless the page has named one or left it to the deck."""
        if not self.has_card:
            raise CardNeeded(deck, drawn)

    def play(self, situation: Situation, seed: int, roll_id: int) -> Played:
        """Play a roll with these entries, and deal no card without asking."""
        call, purse, drawn = situation
        price(call, purse)
        try:
            return play(call, _AskingSource(self, seed, roll_id), drawn=drawn)
        except FaceNeeded:
            self.foreseen = self._foresee(call, drawn)
            raise

    def to_come(self, role: Role) -> list[ThrownDie]:
        """Return the dice of a role that are foreseen, and not entered yet."""
        entered = sum(die.role == role for die in self.dice)
        return [die for die in self.foreseen if die.role == role][entered:]

    def add(self, need: FaceNeeded, face: int | str) -> None:
        """Take one of the faces that are wanted."""
        if isinstance(face, str) or not 1 <= face <= need.sides:
            raise WildDieError(f"Give a face from 1 to {need.sides}.", field=need.field)
        self.dice.append(ThrownDie(need.sides, face, _role(need)))
        (self.faces if need.field == "faces" else self.wild).append(face)

    def _foresee(self, call: Call, drawn: Drawn) -> tuple[ThrownDie, ...]:
        """Finish the roll with made-up faces, since a rule asks for its dice a few at a time."""
        faces, wild = self.faces + _UNEVENTFUL_FACES, self.wild + _UNEVENTFUL_FACES
        try:
            source = TypedSource(faces, wild, self.card, spare_ok=True)
            return play(call, source, drawn=drawn).dice
        except WildDieError:
            return ()


class _AskingSource(TypedSource):
    def __init__(self, hand: Hand, seed: int, roll_id: int) -> None:
        super().__init__(hand.faces, hand.wild, hand.card, seed, roll_id)
        self._hand = hand

    def deal(self, deck: Deck, drawn: Drawn) -> str:
        self._hand.require_card(deck, drawn)
        return super().deal(deck, drawn)


def ask_for_dice(thrown: Thrown, attempt: Callable[[Hand], object]) -> Asked:
    """Repeat `attempt` with more of `thrown` until it works, or `thrown` runs out."""
    return _with_entries(thrown, lambda left: _gather(left, attempt))


def ask_for_rolls(
    thrown: Thrown | None, step: Callable[[rolling.Thrower], object], *, named: bool = False
) -> Asked:
    """Take a step whose rolls use up `thrown` in turn, or without that the table's own dice.

    Rolls that are `named` say whose they are, and any of them may be left to the computer.
    """
    if thrown is None:
        step(rolling.thrown())
        return Asked()

    def throw(left: deque[int | str], situation: Situation, roller: Roller, *ids: int) -> Played:
        if named and left and left[0] == _DEAL:
            left.popleft()
            return rolling.thrown()(situation, roller, *ids)
        is_unbegun = not left
        try:
            return _gather(left, lambda hand: hand.play(situation, *ids))
        except _Unfinished as stop:
            if named:
                stop.need.whose = " · ".join(filter(None, [roller.name, situation.call.check]))
                stop.need.can_throw = is_unbegun
            raise

    return _with_entries(thrown, lambda left: step(partial(throw, left)))


def _with_entries(thrown: Thrown, use: Callable[[deque[int | str]], object]) -> Asked:
    if len(thrown) > MAX_TYPED_FACES:
        raise WildDieError(f"A roll takes at most {MAX_TYPED_FACES:,} faces.", field="faces")
    try:
        use(left := deque(thrown))
    except _Unfinished as stop:
        return Asked(stop.need)
    return Asked(unused=len(left))


def _gather(left: deque[int | str], attempt: Callable[[Hand], _Made]) -> _Made:
    hand = Hand()
    while True:
        try:
            return attempt(hand)
        except FaceNeeded as need:
            if not left:
                raise _Unfinished(_ask_for_faces(hand, need)) from None
            for _ in range(min(need.count, len(left))):
                hand.add(need, left.popleft())
        except CardNeeded as need:
            if not left:
                raise _Unfinished(_ask_for_card(hand, need)) from None
            card = left.popleft()
            hand.card, hand.has_card = None if card == _DEAL else str(card), True


def _role(need: FaceNeeded) -> Role:
    return "ordinary" if need.field == "faces" else "wild" if need._is_wild_die else "extra"


def _prompt(hand: Hand, need: FaceNeeded) -> str:
    role, die = _role(need), f"d{need.sides}"
    if need._follows_explosion:
        return f"The {die} explodes: enter its next throw"
    if role == "ordinary":
        return _prompt_for_ordinary_dice(hand, need)
    if role == "wild":
        is_another = any(each.role == "wild" for each in hand.dice)
        return f"What does the {'next ' * is_another}Wild Die ({die}) show?"
    return f"Enter one more {die}" if need.count == 1 else f"Enter {need.count} more {die}s"


def _prompt_for_ordinary_dice(hand: Hand, need: FaceNeeded) -> str:
    """Count the like dice that come next, and name those that follow them."""
    runs = [(n, len([*dice])) for n, dice in groupby(d.sides for d in hand.to_come("ordinary"))]
    count = max(need.count, runs[0][1] if runs else 0)
    then = ", then the Wild Die" if not hand.wild and hand.to_come("wild") else ""
    for sides, number in runs[1:2]:
        then = f", then the d{sides}{'s' * (number > 1)}"
    has_begun = any((each.role, each.sides) == ("ordinary", need.sides) for each in hand.dice)
    if count == 1 and not has_begun:
        return f"Enter the d{need.sides}{then}"
    return f"Enter the d{need.sides}s: {count} to go{then}"


def _ask_for_faces(hand: Hand, need: FaceNeeded) -> Need:
    prompt = _prompt(hand, need)
    return Need(prompt, need.sides, need.count, _role(need), [], dice_view(hand.dice))


def _ask_for_card(hand: Hand, need: CardNeeded) -> Need:
    return Need("Draw a card. Which is it?", 0, 1, "ordinary", need.cards, dice_view(hand.dice))
