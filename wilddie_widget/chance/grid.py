"""Every way that a roll of one or two dice can fall."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple, NoReturn

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import Stream

_MOST_DICE = 2
_MOST_SIDES = 20


class GridDie(NamedTuple):
    """A die along one edge of the grid."""

    name: str
    sides: int


class Grid(NamedTuple):
    """The roll that each throw makes, by default choices. None is one that needs more chance."""

    dice: list[GridDie]
    cells: dict[tuple[int, ...], Played | None]

    @property
    def has_points(self) -> bool:
        return any(each and each.result.victory_points is not None for each in self.cells.values())


def cell_number(played: Played) -> int:
    """Return what a roll is worth: its victory points if it has any, or its total."""
    points = played.result.victory_points
    return played.total if points is None else points


def grid_of(call: Call) -> Grid | None:
    """Return the grid of the fewest dice that can settle a roll, if those are one or two."""
    thrown: list[tuple[Stream, int]] = []
    with suppress(WildDieError):  # a rule may refuse some throws
        while len(thrown) < _MOST_DICE:
            # No die explodes on a 1, so the next that it asks for is another die.
            source = _Script(thrown, (1,) * len(thrown))
            _played(call, source)
            if not source.wanted or source.wanted[1] > _MOST_SIDES:
                break
            thrown = [*thrown, source.wanted]
            throws = product(*(range(1, sides + 1) for _, sides in thrown))
            cells = {faces: _played(call, _Script(thrown, faces)) for faces in throws}
            if settled := next(filter(None, cells.values()), None):
                return Grid(_named(thrown, settled), cells)
    return None


class _GoesOn(BaseException):
    """Stops a rule. It is no Exception, so that a rule's own `except` cannot swallow it."""


class _Script:
    """Gives some faces in the order thrown, and notes the die that is `wanted` after those."""

    physical = True

    def __init__(self, dice: list[tuple[Stream, int]], faces: tuple[int, ...]) -> None:
        self._left = [*zip(dice, faces, strict=True)]
        self.wanted: tuple[Stream, int] | None = None

    def take(self, stream: Stream, sides: int, wanted: int) -> list[int]:
        taken, self._left = self._left[:wanted], self._left[wanted:]
        if [die for die, _ in taken] != [(stream, sides)] * wanted:
            self.wanted = stream, sides
            raise _GoesOn
        return [face for _, face in taken]

    def deal(self, *_: object) -> NoReturn:
        raise _GoesOn

    def finish(self) -> None:
        """Take no notice of a die that was not needed."""


def _played(call: Call, source: _Script) -> Played | None:
    try:
        return play(call, source)
    except _GoesOn:
        return None


def _named(thrown: list[tuple[Stream, int]], sample: Played) -> list[GridDie]:
    has_wild = any(die.role == "wild" for die in sample.dice)
    names = ["Wild Die" if has_wild and of == "wild" else f"d{sides}" for of, sides in thrown]
    if len({*names}) < len(names):
        names = [f"{nth} {name}" for nth, name in zip(("first", "second"), names, strict=True)]
    return [GridDie(name, sides) for name, (_, sides) in zip(names, thrown, strict=True)]
