"""Where a roll's faces and card come from: the table's seed, or real dice typed in."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Literal, Protocol

from wilddie_widget.errors import FaceNeeded, WildDieError, shown
from wilddie_widget.inputs import as_integer
from wilddie_widget.limits import MAX_TYPED_FACES

from .cards import Deck, Drawn, parse_card

Stream = Literal["faces", "wild"]


class Source(Protocol):
    """Supplies one playing of a roll."""

    physical: bool

    def take(self, stream: Stream, sides: int, wanted: int) -> list[int]:
        """Return the next `wanted` faces of ordinary dice ("faces") or of the others ("wild")."""

    def deal(self, deck: Deck, drawn: Drawn) -> str:
        """Return one of the cards that are left."""

    def finish(self) -> None:
        """Refuse whatever was given and not used."""


class SeededSource:
    """Dice that follow from a seed and a roll's number alone, in this release and every later one.

    Each stream is the bytes of SHA-256("seed:roll:stream:block") for block 0, 1, and so on. A byte
    gives the face `byte % sides + 1`, unless it is among the top few that would favour low faces.
    The streams are apart, so that a larger pool does not change the Wild Die or the card.
    """

    physical = False

    def __init__(self, seed: int | str, roll_id: int, card: object = None) -> None:
        self._prefix = f"{seed}:{roll_id}"
        self._unread: dict[str, tuple[bytes, int]] = {}
        self._card = card

    def take(self, stream: str, sides: int, wanted: int) -> list[int]:
        """Return the next `wanted` faces of a stream."""
        unread, block = self._unread.get(stream, (b"", 0))
        face_of, unfair = _byte_tables(sides)
        faces = b""
        while missing := wanted - len(faces):
            if not unread:
                unread = hashlib.sha256(f"{self._prefix}:{stream}:{block}".encode()).digest()
                block += 1
            faces += unread[:missing].translate(face_of, unfair)
            unread = unread[missing:]
        self._unread[stream] = unread, block
        return list(faces)

    def deal(self, deck: Deck, drawn: Drawn) -> str:
        """Return the card that was named, or else one by chance."""
        named, self._card = self._card, None
        cards = drawn.drawable(deck)
        if named is None:
            return cards[self.take("card", len(cards), 1)[0] - 1]
        if (card := parse_card(named, deck.cards)) not in cards:
            raise WildDieError(
                f"{card} is not in the deck: it has been drawn already. Name a card that is "
                "left, or let the table deal.",
                field="card",
            )
        return card

    def finish(self) -> None:
        """Refuse a card that was named but never drawn."""
        if self._card is not None:
            raise WildDieError(
                f"This roll draws no card, so {shown(self._card)} is left over. Leave it out.",
                field="card",
            )


@cache
def _byte_tables(sides: int) -> tuple[bytes, bytes]:
    """Return the face that each byte gives, and the bytes to skip."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class TypedSource:
    """Real dice. The computer never adds a face, though it deals if no card is named.

    With `spare_ok`, faces left over are ignored: a new difficulty can call off an explosion.
    """

    physical = True

    def __init__(
        self,
        faces: object,
        wild: object,
        card: object = None,
        seed: int | str = 0,
        roll_id: int = 0,
        *,
        spare_ok: bool = False,
    ) -> None:
        self._left = {"faces": read_faces(faces, "faces"), "wild": read_faces(wild, "wild")}
        self._dealer = SeededSource(seed, roll_id, card)
        self._spare_ok = spare_ok

    def take(self, stream: Stream, sides: int, wanted: int) -> list[int]:
        """Return the next `wanted` faces that were typed in."""
        left = self._left[stream]
        faces, left[:wanted] = left[:wanted], []
        for face in faces:
            if not 1 <= face <= sides:
                raise WildDieError(
                    f"A d{sides} has no face {shown(face)}. Give 1 to {sides}.", field=stream
                )
        if missing := wanted - len(faces):
            dice = f"{missing} more d{sides}s" if missing > 1 else f"one more d{sides}"
            raise FaceNeeded(
                f"This roll needs {dice}. Throw, and add what falls to {stream}.",
                field=stream,
                sides=sides,
                count=missing,
            )
        return faces

    def deal(self, deck: Deck, drawn: Drawn) -> str:
        """Return the card that was named, or else one by chance."""
        return self._dealer.deal(deck, drawn)

    def finish(self) -> None:
        """Refuse faces and a card that the roll did not use."""
        if self._spare_ok:
            return
        for stream, left in self._left.items():
            if left:
                hint = " The Wild Die goes in wild, not in faces." if stream == "faces" else ""
                raise WildDieError(
                    f"This roll has no use for {shown(left)}, left over in {stream}. "
                    f"Give only the dice that it calls for.{hint}",
                    field=stream,
                )
        self._dealer.finish()


def read_faces(value: object, field: str) -> list[int]:
    """Read faces given as one number, several, or text such as the history's "1 2 5"."""
    if value is None:
        return []
    if (single := as_integer(value)) is not None:
        return [single]
    items: list[object] = [value]
    if isinstance(value, str):
        words = value.replace(",", " ").split(maxsplit=MAX_TYPED_FACES)
        items = [int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word for word in words]
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes):
        with suppress(TypeError):  # a NumPy array of no dimensions only claims to be iterable
            items = list(islice(value, MAX_TYPED_FACES + 1))
    if len(items) > MAX_TYPED_FACES:
        raise WildDieError(f"{field} takes at most {MAX_TYPED_FACES:,} faces.", field=field)
    faces = []
    for item in items:
        if (face := as_integer(item)) is None:
            raise WildDieError(
                f"{field} takes whole numbers, such as [3, 5], not {shown(item)}.", field=field
            )
        faces.append(face)
    return faces
