"""Working something out once for many rows."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from wilddie_widget.errors import WildDieError

from .rows import Row

_Value = TypeVar("_Value")


class Remembered(Generic[_Value]):
    """Works something out once for all the rows that share a key, and remembers a refusal too."""

    def __init__(self, work: Callable[[Row], _Value], key: Callable[[Row], Hashable]) -> None:
        self._work = work
        self._key = key
        self._known: dict[Hashable, _Value] = {}
        self._refusals: dict[Hashable, str] = {}

    def __call__(self, row: Row) -> _Value:
        if (key := self._key(row)) in self._known:
            return self._known[key]
        if key in self._refusals:
            raise WildDieError(self._refusals[key])
        try:
            value = self._known[key] = self._work(row)
        except WildDieError as error:
            self._refusals[key] = str(error)
            raise
        return value
