"""The base class of every variant."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, Literal, Self

from wilddie_widget.errors import WildDieError, unknown_keyword

from .result import Result
from .settings import Declaration, Setting, Value, allowed_value
from .turn import id_title

SummaryLine = tuple[Literal["rule", "base", "ruling"], str]


@dataclass(frozen=True)
class Variant:
    """A way to roll: a frozen dataclass whose fields are its options, with one pure method.

    Only `name` and `play` are required. `play(self, turn, **declarations)` gets all chance and
    every decision from the `Turn`, changes nothing else, and returns a `Result`.

    Attributes:
        name: Its id in the history and in a campaign file.
        title: What the widget calls it.
        summary: Its rules in a few lines, each marked as the rule, the base game or a ruling.
        ladder: Its named difficulties.
        declarations: The keywords that a roll may declare. A flag named "double" doubles the check.
        choices: The label of each choice that it may offer.
        points: The kinds of points that it uses.
        compare_with: The name of the variant to compare it with.
        uses_goal: Whether a check is a goal to roll against, with no dice and no difficulty.
        carries_pips: Whether every three pips of a check make a die.
    """

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    summary: ClassVar[tuple[SummaryLine, ...]] = ()
    ladder: ClassVar[Mapping[str, int]] = {}
    declarations: ClassVar[tuple[Declaration, ...]] = ()
    choices: ClassVar[Mapping[str, str]] = {}
    points: ClassVar[tuple[str, ...]] = ()
    compare_with: ClassVar[str] = "d6_plain"
    uses_goal: ClassVar[bool] = False
    carries_pips: ClassVar[bool] = False

    # Each variant's signature differs by its declarations, which no base method could promise.
    play: ClassVar[Callable[..., Result]]

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = id_title(cls.name)

    def __new__(cls, *_: object, **options: object) -> Self:
        """Refuse a misspelled option with a hint, before the dataclass does so without one."""
        known = [field.name for field in fields(cls)]
        for name in options:
            if name not in known:
                raise unknown_keyword(cls.__name__, "option", name, known)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for setting in option_settings(self):
            value = allowed_value(setting, getattr(self, setting.name))
            object.__setattr__(self, setting.name, value)

    def options(self) -> dict[str, Value]:
        """Return the options that differ from their defaults."""
        return {
            setting.name: value
            for setting in option_settings(self)
            if (value := getattr(self, setting.name)) != setting.default
        }


def option_settings(variant: Variant | type[Variant]) -> tuple[Setting, ...]:
    """Describe each option of a variant."""
    kind: type = variant if isinstance(variant, type) else type(variant)
    return _option_settings(kind)


@cache
def _option_settings(kind: type) -> tuple[Setting, ...]:
    settings = []
    for field in fields(kind):
        if not isinstance(field.default, Value):
            raise WildDieError(
                f"The option {field.name!r} of {kind.__name__} needs a default that is a flag, a "
                "whole number or text, so that a campaign file can hold it.",
                field=field.name,
            )
        described = {"label": id_title(field.name), **field.metadata}
        settings.append(Setting(field.name, default=field.default, **described))
    return tuple(settings)
