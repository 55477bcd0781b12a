"""The dice of one roll as they fall, and how each should be shown."""

from collections.abc import Mapping

from .dice import Die, Mark, Role, ThrownDie, fallen
from .sources import Source, Stream

_STREAMS: Mapping[Role, Stream] = {"ordinary": "faces", "wild": "wild", "extra": "wild"}

Span = tuple[Stream, range]
"""Some throws that follow one another."""


class Tray:
    """Takes faces from a source, and keeps each stream's in order."""

    __slots__ = ("_dice", "_dropped", "_source", "faces")

    def __init__(self, source: Source) -> None:
        self._source = source
        self._dice: dict[Stream, list[ThrownDie]] = {"faces": [], "wild": []}
        self._dropped: list[Span] = []
        self.faces: dict[Stream, list[int]] = {"faces": [], "wild": []}

    def throw(self, die: Die, count: int) -> list[int]:
        stream = _STREAMS[die.role]
        faces = self._source.take(stream, die.sides, count)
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

    def since(self, earlier: list[Span]) -> list[Span]:
        """Return all the throws that came after those that this method returned `earlier`."""
        starts = {stream: places.stop for stream, places in earlier}
        return [
            (name, range(starts.get(name, 0), len(so_far))) for name, so_far in self.faces.items()
        ]

    def drop(self, spans: list[Span]) -> None:
        self._dropped += spans

    def mark(self, mark: Mark, role: Role, face: int) -> None:
        dice = self._dice[_STREAMS[role]]
        for place, die in enumerate(dice):
            if (die.role, die.face) == (role, face) and not die.mark:
                dice[place] = die._replace(mark=mark)
                return

    def shown(self) -> tuple[ThrownDie, ...]:
        """Return every throw, the ordinary dice first."""
        for stream, places in self._dropped:
            dice = self._dice[stream]
            for place in places:
                dice[place] = dice[place]._replace(mark="dropped")
        return *self._dice["faces"], *self._dice["wild"]
