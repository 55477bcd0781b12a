"""What can be set before the dice fall: a variant's options and a roll's declarations."""

from dataclasses import dataclass, field
from typing import TypeVar

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import bounded_text, is_flag, whole_number
from wilddie_widget.limits import MAX_NUMBER, MAX_TEXT_LENGTH

Value = bool | int | str | None
# Declarations share their calls with these keywords. The last line is kept for later releases.
_RESERVED = {
    *("card", "character", "characters", "check", "checks", "difficulties", "difficulty", "faces"),
    *("label", "n", "policy", "seed", "self", "turn", "variant", "variants", "wild"),
    *("deck", "hidden", "note", "options", "path", "progress", "roll", "session", "table", "time"),
}
_Default = TypeVar("_Default", bool, int, str)


@dataclass(frozen=True)
class Setting:
    """A named value that users may set. Its default decides its type.

    Attributes:
        name: The keyword that sets it.
        label: What the widget calls it.
        default: A flag, a whole number, or for text a string or None.
        low: The lowest number allowed.
        high: The highest number allowed.
        values: The texts allowed besides the default. If empty, any.
    """

    name: str
    label: str
    default: Value = False
    low: int = field(default=-MAX_NUMBER, kw_only=True)
    high: int = field(default=MAX_NUMBER, kw_only=True)
    values: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Declaration(Setting):
    """A keyword of `roll`, which `Variant.play` receives.

    `cost` is the kind of point paid for any value but the default: one in all, or `per_unit`
    (True is one) for each step that a number is from its default.
    """

    cost: str = field(default="", kw_only=True)
    per_unit: bool | int = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.name in _RESERVED or not self.name.isidentifier():
            raise WildDieError(
                f"A declaration cannot be named {self.name!r}. It needs a Python name that is none "
                f"of these: {', '.join(sorted(_RESERVED))}."
            )
        if not is_flag(self.per_unit):
            whole_number(self.per_unit, "per_unit", 0, MAX_NUMBER)
        if self.per_unit and not (self.cost and type(self.default) is int):
            raise WildDieError(
                f"To be paid per unit, {self.name} needs a cost and a whole number as its default."
            )


def option(
    default: _Default,
    label: str,
    *,
    low: int = -MAX_NUMBER,
    high: int = MAX_NUMBER,
    values: tuple[str, ...] = (),
) -> _Default:
    """Give a field of a variant a label for the widget, and the values that it allows."""
    metadata = {"label": label, "low": low, "high": high, "values": values}
    return field(default=default, metadata=metadata)


def allowed_value(setting: Setting, value: object) -> Value:
    """Return `value` as plain Python if `setting` allows it, or refuse it."""
    if isinstance(setting.default, bool):
        if is_flag(value):
            return bool(value)
        wanted = "True or False"
    elif isinstance(setting.default, int):
        return whole_number(value, setting.name, setting.low, setting.high)
    elif value is None or (isinstance(value, str) and value in {"", setting.default}):
        return setting.default
    elif isinstance(value, str) and (value in setting.values or not setting.values):
        return bounded_text(str(value), setting.name, MAX_TEXT_LENGTH)
    else:
        wanted = " or ".join(map(repr, setting.values)) or "text"
    raise WildDieError(f"{setting.name} must be {wanted}, not {shown(value)}.", field=setting.name)
