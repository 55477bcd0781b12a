"""Answering a call that starts with its check, as in odds("2d6"), with the call that works."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.rules.call import ANY_DICE_NAME, make_call
from wilddie_widget.variants.registry import resolve_variant

_P = ParamSpec("_P")
_T = TypeVar("_T")


def needs_a_variant(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Refuse dice in the place of a function's first argument, the variant."""

    @wraps(function)
    def checked(*arguments: _P.args, **keywords: _P.kwargs) -> _T:
        first = arguments[0] if arguments else keywords.get("check", keywords.get("checks"))
        if not keywords.keys() & {"variant", "variants"} and _is_dice(first):
            listed = [*map(shown, [ANY_DICE_NAME, *arguments])]
            listed += [f"{name}={shown(value)}" for name, value in keywords.items()]
            raise WildDieError(
                "Name the variant first, since it says how dice are read. For these dice as they "
                f"are written, use {function.__name__}({', '.join(listed)}).",
                field="variant",
            )
        return function(*arguments, **keywords)

    return checked


def _is_dice(given: object) -> bool:
    first = given[0] if isinstance(given, list | tuple) and given else given
    if not isinstance(first, str):
        return False
    try:
        make_call(resolve_variant(ANY_DICE_NAME), first)
    except WildDieError:
        return False
    return True
