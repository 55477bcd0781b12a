"""Every refusal and warning that the package raises."""

import difflib
import inspect
import reprlib
import warnings
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")


class WildDieError(Exception):
    """A refusal. Its message names the cause and the way out, and nothing has changed.

    `field` names the argument at fault, if one is, so that a form can show the message beside it.
    """

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class FaceNeeded(WildDieError):
    """A roll of real dice needs `count` more faces of a die with `sides` sides, in `field`."""

    # What the throw is for, which the widget's prompt says.
    _is_wild_die = False
    _follows_explosion = False

    def __init__(
        self, message: str, *, field: str = "wild", sides: int = 6, count: int = 1
    ) -> None:
        super().__init__(message, field=field)
        self.sides = sides
        self.count = count


class WildDieWarning(UserWarning):
    """The call worked, but not quite as it was asked."""


def warn(message: str) -> None:
    """Give a `WildDieWarning` at the user's line, however deep in the package it arises."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, WildDieWarning, stacklevel=level)


def closest(name: str, known: Iterable[str], cutoff: float = 0.55) -> str:
    """Return a sentence that suggests the known name nearest to `name`, or "" if none is near."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    matches = difflib.get_close_matches(name[:200].casefold(), spellings, n=1, cutoff=cutoff)
    return f" Did you mean {spellings[matches[0]]!r}?" if matches else ""


def unknown_keyword(owner: str, kind: str, name: str, known: Collection[str]) -> WildDieError:
    """Return the refusal of a keyword, such as an "option", that `owner` does not have."""
    return WildDieError(
        f"{owner} has no {kind} {shown(name)}.{closest(name, known)} "
        f"Its {kind}s: {', '.join(known) or 'none'}.",
        field=name,
    )


def refuses_unknown_keywords(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Make a misspelled keyword a refusal with a hint, like any other bad input."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]
    called = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def checked(*arguments: _P.args, **keywords: _P.kwargs) -> _T:
        for name in keywords.keys() - known:
            raise unknown_keyword(called, "argument", name, known)
        return function(*arguments, **keywords)

    return checked


def shown(value: object) -> str:
    """Quote a user's value in a message, however large it is."""
    return _Shortener().repr(value)


class _Shortener(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 60

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out the very largest.
        return "a huge number" if x.bit_length() > 128 else super().repr_int(x, level)
