"""Checks the JSON that a page sends against a handler's type annotations."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from wilddie_widget.errors import WildDieError, shown

_LARGEST_EXACT_INTEGER = 2**53


class _MismatchError(Exception):
    """The value is not of the annotated type."""


def read_arguments(target: Callable[..., object], sent: object, *, skip: int = 0) -> dict[str, Any]:
    """Return `sent` as keywords for `target`, whose first `skip` parameters are not the page's."""
    parameters = _parameters(target, skip)
    if not isinstance(sent, dict) or not sent.keys() <= parameters.keys():
        raise WildDieError(f"The page may only send these values: {', '.join(parameters)}.")
    arguments = {}
    for name, (annotation, required) in parameters.items():
        if name in sent:
            try:
                arguments[name] = _read(sent[name], annotation)
            except _MismatchError:
                raise WildDieError(f"That value cannot be used as {name}.", field=name) from None
        elif required:
            raise WildDieError(f"The page sent no {name}.", field=name)
    return arguments


def typed_count(text: str, field: str) -> int:
    """Read a count that was typed into a form. An empty field is 0."""
    if not re.fullmatch(r"\s*[0-9]{0,9}\s*", text):
        raise WildDieError(f"{shown(text)} is not a count. Give 0 or more.", field=field)
    return int(text.strip() or 0)


@cache
def _parameters(target: Callable[..., object], skip: int) -> Mapping[str, tuple[Any, bool]]:
    hints = get_type_hints(target)
    parameters = list(inspect.signature(target).parameters.values())[skip:]
    return {each.name: (hints[each.name], each.default is each.empty) for each in parameters}


def _read(value: object, annotation: Any) -> object:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _read_any_of(value, inner)
    if origin is list and isinstance(value, list):
        return [_read(item, inner[0]) for item in value]
    if origin is dict and isinstance(value, dict):
        return {_read(key, inner[0]): _read(item, inner[1]) for key, item in value.items()}
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return annotation(**read_arguments(annotation, value))
    if (origin is Literal and value in inner) or _is_scalar(value, annotation):
        return value
    raise _MismatchError


def _read_any_of(value: object, annotations: tuple[Any, ...]) -> object:
    if value is None and NoneType in annotations:
        return None
    for annotation in annotations:
        try:
            return _read(value, annotation)
        except _MismatchError:
            continue
    raise _MismatchError


def _is_scalar(value: object, annotation: object) -> bool:
    if type(value) is int:
        return annotation in (int, float) and abs(value) <= _LARGEST_EXACT_INTEGER
    if isinstance(value, str):
        # Half of a surrogate pair is valid in JSON, but cannot be stored or sent back.
        return annotation is str and value.encode(errors="ignore").decode() == value
    return type(value) is annotation
