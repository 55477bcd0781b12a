"""The dice of one roll as they fall, and how each should be shown."""

from collections.abc import Mapping

from wilddie_widget.errors import FaceNeeded

from .dice import Die, Mark, Role, ThrownDie, fallen
from .sources import Source, Stream

_STREAMS: Mapping[Role, Stream] = {"ordinary": "faces", "wild": "wild", "extra": "wild"}

Span = tuple[Stream, range]
"""Some throws that follow one another."""


class Tray:
    """Takes faces from a source, and keeps each stream's in order.

    A die belongs to the `attempt` at the total that was under way when it fell.
    """

    __slots__ = (
        "_dice",
        "_dropped",
        "_last_stream",
        "_marked",
        "_source",
        "_spans",
        "attempt",
        "faces",
    )

    def __init__(self, source: Source) -> None:
        self._source = source
        self._dice: dict[Stream, list[ThrownDie]] = {"faces": [], "wild": []}
        self._spans: list[tuple[int, Stream, int, int]] = []
        self._dropped: list[Span] = []
        self._marked: list[tuple[Stream, int]] = []
        self._last_stream: Stream = "faces"
        self.attempt = 0
        self.faces: dict[Stream, list[int]] = {"faces": [], "wild": []}

    def throw(self, die: Die, count: int) -> list[int]:
        stream = _STREAMS[die.role]
        try:
            faces = self._source.take(stream, die.sides, count)
        except FaceNeeded as need:
            need._is_wild_die = die.role == "wild"
            need._follows_explosion = self._goes_on_with_a_chain(die)
            raise
        self._last_stream = stream
        self._spans.append((self.attempt, stream, len(self.faces[stream]), count))
        self.faces[stream] += faces
        records = fallen(die)
        self._dice[stream] += [records[face - 1] for face in faces]
        return faces

    def latest(self, die: Die, lengths: list[int]) -> list[Span]:
        """Return the last throws of a die's stream, in spans of these lengths."""
        stream = _STREAMS[die.role]
        start, spans = len(self.faces[stream]) - sum(lengths), []
        for length in lengths:
            spans.append((stream, range(start, start + length)))
            start += length
        return spans

    def drop(self, spans: list[Span]) -> None:
        self._dropped += spans

    def mark(self, mark: Mark, role: Role, face: int) -> None:
        dice = self._dice[_STREAMS[role]]
        for place, die in enumerate(dice):
            if (die.role, die.face) == (role, face) and not die.mark:
                dice[place] = die._replace(mark=mark)
                self._marked.append((_STREAMS[role], place))
                return

    def shown(self) -> tuple[ThrownDie, ...]:
        """Return every throw, the ordinary dice first. A rule's own marks stand."""
        for attempt, stream, start, count in self._spans:
            if attempt != self.attempt:
                self._dropped.append((stream, range(start, start + count)))
        for stream, places in self._dropped:
            dice = self._dice[stream]
            for place in places:
                if (stream, place) not in self._marked:
                    dice[place] = dice[place]._replace(mark="dropped")
        return *self._dice["faces"], *self._dice["wild"]

    def _goes_on_with_a_chain(self, die: Die) -> bool:
        """Tell whether a die is the next throw of one that has exploded."""
        if not die.explodes or die.role == "wild":
            return False
        latest = self._dice[self._last_stream][-1:]
        if die.role == "extra":  # a rule may throw its ordinary dice in the middle of this chain
            latest += self._dice["wild"][-1:]
        elif self._last_stream != "faces":
            return False
        return any((each.sides, each.mark) == (die.sides, "explodes") for each in latest)
