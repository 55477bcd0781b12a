"""Names, labels and notes, as users pass them."""

import math
from numbers import Real

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from wilddie_widget.rules.values import as_integer, bounded_text, is_flag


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
