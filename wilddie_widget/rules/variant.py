"""The base class of every variant."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, Literal, Self, TypeVar

from wilddie_widget.errors import WildDieError, unknown_keyword

from .cards import STANDARD_DECK, Deck
from .chart import Chart
from .checks import is_notation
from .outcomes import Event, Outcome, id_title
from .points import POINTS
from .result import Result
from .settings import Declaration, Setting, Value, allowed_value
from .takes import POOLS_OF_D6, Checks
from .wounds import DAMAGE, WoundTrack

_Kind = TypeVar("_Kind")

SummaryLine = tuple[Literal["rule", "base", "ruling"], str]


class _Descriptions:
    """A house rule may have an option or an attribute of its own under one of these names.

    So they stay out of the dataclass, and each counts only if it holds the type given here.
    """

    outcomes: ClassVar[Sequence[Outcome]] = ()
    events: ClassVar[Sequence[Event]] = ()
    takes: ClassVar[Checks | None] = None
    deck: ClassVar[Deck | None] = None
    chart: ClassVar[Chart | None] = None
    play_closing_draw: ClassVar[Callable[..., Result] | None] = None
    wounds: ClassVar[WoundTrack | None] = None
    extra_action: ClassVar[str | None] = None


@dataclass(frozen=True)
class Variant(_Descriptions):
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
        points: The kinds of points that it uses. Any but the six of `POINTS` must be named here.
        compare_with: The name of the variant to compare it with.
        uses_goal: Whether a check is a goal to roll against, with no dice and no difficulty. The
            total is then the face that counts, or 0 if none does.
        carries_pips: Whether every three pips of a check make a die.
        takes: The `Checks` that it takes, if not pools of d6s.
        outcomes: The rank and title of each `Outcome` of its own.
        events: The words for each `Event`.
        deck: The `Deck` that it draws from, which the widget then shows.
        chart: The `Chart` in which it reads cards, which the widget then draws.
        play_closing_draw: A second method, `(self, turn)`, for a rule that has a closing draw.
        wounds: The `WoundTrack` in which a roll with `damage=True` reads its margin.
        extra_action: What each action after the first in a round adds to them all, such as "-1D".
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


def points_used(variant: Variant | type[Variant]) -> tuple[str, ...]:
    """Return the kinds that a variant names, also if it has left out the comma after a lone one."""
    named: object = variant.points
    if isinstance(named, str):
        return (named,)
    return tuple(named) if isinstance(named, list | tuple | set | frozenset) else ()


def points_of(variant: Variant | type[Variant]) -> tuple[str, ...]:
    """Return every kind of points that a variant may give or take: the six, then its own."""
    return tuple(dict.fromkeys([*POINTS, *points_used(variant)]))


def checks_of(variant: Variant | type[Variant]) -> Checks:
    """Return the checks that a variant takes, unless it `uses_goal`."""
    takes: object = variant.takes
    return takes if isinstance(takes, Checks) else POOLS_OF_D6


def deck_of(variant: Variant) -> Deck:
    """Return the deck that a variant draws from: its own, or else the standard one."""
    return _declared(variant, "deck", Deck) or STANDARD_DECK


def chart_of(variant: Variant) -> Chart | None:
    return _declared(variant, "chart", Chart)


def wounds_of(variant: Variant) -> WoundTrack | None:
    return _declared(variant, "wounds", WoundTrack)


def damage_chart_of(variant: Variant) -> WoundTrack | None:
    """Return a variant's wound track, unless it means something of its own by damage."""
    is_taken = any(each.name == DAMAGE.name for each in variant.declarations)
    return None if is_taken else wounds_of(variant)


def declarations_of(variant: Variant) -> tuple[Declaration, ...]:
    """Return all that a roll may declare."""
    return (*variant.declarations, *[DAMAGE] * bool(damage_chart_of(variant)))


def extra_action_of(variant: Variant) -> str:
    """Return the modifier for a further action, or "" if a variant has none."""
    cost = _declared(variant, "extra_action", str)
    return cost if cost and is_notation(cost) else ""


def has_closing_draw(variant: Variant | type[Variant]) -> bool:
    return callable(variant.play_closing_draw)


def uses_cards(variant: Variant) -> bool:
    return bool(_declared(variant, "deck", Deck) or chart_of(variant) or has_closing_draw(variant))


def option_settings(variant: Variant | type[Variant]) -> tuple[Setting, ...]:
    """Describe each option of a variant."""
    kind: type = variant if isinstance(variant, type) else type(variant)
    return _option_settings(kind)


def _declared(variant: Variant, name: str, kind: type[_Kind]) -> _Kind | None:
    """Return an attribute of this type, or the inherited one if the name holds something else."""
    for owner in (variant, *type(variant).__mro__):
        if (value := getattr(owner, name, None)) is None or isinstance(value, kind):
            return value
    return None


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
