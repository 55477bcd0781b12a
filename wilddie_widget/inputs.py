"""Checking the names, text, numbers and paths that users pass."""

import math
import operator
import os
import re
import unicodedata
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import SupportsIndex

from wilddie_widget.browser import forget_if_deleted
from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_SEED_BITS, MAX_TEXT_LENGTH

_LONGEST_PATH = 4_096
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")  # and what keeps a suit from being an emoji
_AS_TYPED = str.maketrans("øłđı−–’", "oldi--'")


def is_flag(value: object) -> bool:
    """Tell whether `value` is a Python or NumPy boolean."""
    return isinstance(value, bool) or type(value).__name__ in {"bool", "bool_"}


def as_flag(value: object, field: str) -> bool:
    if not is_flag(value):
        raise WildDieError(f"{field} must be True or False, not {shown(value)}.", field=field)
    return bool(value)


def as_integer(value: object) -> int | None:
    """Return `value` as an int if it is a whole number, as DataFrames hold them too (`15.0`)."""
    if type(value) is int:
        return value
    if is_flag(value):
        return None
    if isinstance(value, Real) and not isinstance(value, SupportsIndex):
        number = float(value)
        return int(number) if number.is_integer() else None
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def whole_number(value: object, field: str, low: int, high: int) -> int:
    """Return `value` as an int from `low` to `high`, or refuse it."""
    number = as_integer(value)
    if number is None or not low <= number <= high:
        raise WildDieError(
            f"{field} must be a whole number from {low:,} to {high:,}, not {shown(value)}.",
            field=field,
        )
    return number


def read_seed(seed: object) -> int:
    """Return a seed as an int, or refuse it."""
    number = as_integer(seed)
    if number is None or number.bit_length() > MAX_SEED_BITS:
        raise WildDieError(
            f"A seed is a whole number of up to {MAX_SEED_BITS} bits, such as 7, "
            f"not {shown(seed)}.",
            field="seed",
        )
    return number


def bounded_text(text: str, field: str, limit: int) -> str:
    """Return `text` if it is short enough and can be stored, or refuse it."""
    if len(text) > limit:
        raise WildDieError(
            f"The {field} has {len(text):,} characters, and the limit is {limit}. Shorten it.",
            field=field,
        )
    if found := _UNSTORABLE.search(text):
        raise WildDieError(
            f"The {field} holds {found.group()!r}, which is not text. Remove it.", field=field
        )
    return text


def as_text(value: object, field: str, limit: int = MAX_TEXT_LENGTH) -> str:
    """Return text that can be stored. A number is written out; None and NaN are no text."""
    if value is None:
        return ""
    if isinstance(value, str):
        return bounded_text(str(value), field, limit)
    whole = as_integer(value)
    if whole is not None and whole.bit_length() <= 64:
        return str(whole)
    if whole is None and isinstance(value, Real) and not is_flag(value):
        return "" if math.isnan(value) else str(value)
    raise WildDieError(f"The {field} must be text, not {shown(value)}.", field=field)


def as_name(value: object, field: str = "character") -> str:
    name = as_text(value, field, MAX_NAME_LENGTH).strip()
    if not name:
        raise WildDieError("The name is empty. Give the character's name.", field=field)
    return name


def name_key(name: str) -> str:
    """Reduce a name to what tells it apart: not its case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def as_path(given: object) -> Path:
    """Return an absolute path, so that changing directory later does not lose the file."""
    if isinstance(given, str | os.PathLike) and 0 < len(str(given).strip()) <= _LONGEST_PATH:
        with suppress(OSError, RuntimeError, TypeError, ValueError):
            forget_if_deleted(path := Path(given).expanduser())
            return path.resolve()
    raise WildDieError(
        f"{shown(given)} is not a path. Give one such as 'campaign.wilddie'.", field="path"
    )


def folded(text: str) -> str:
    """Return text as a search sees it: without case or accents, and with an id as words."""
    text = text.casefold().replace("_", " ")
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_AS_TYPED)
