"""What the margin of a damage roll does to its target."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_NUMBER

from .conditions import Condition, condition_key, read_value
from .outcomes import id_title
from .settings import Declaration

DAMAGE = Declaration("damage", "Damage")
"""What a rule with a wound track takes besides its own declarations. Its `play` never sees it."""


@dataclass(frozen=True)
class Wound:
    """One level of a wound track.

    Attributes:
        name: Its id, which is a damage roll's `effect`. In words, it names the condition.
        condition: What it adds to every check, such as "-1D", or "out".
        margin: The least margin that deals it. Without one, only stacking leads to it.
        rounds: How long it lasts, this round included. Such a level stands beside any other.
        worsens: What it makes of each level that is already held. Otherwise the worse one stands.
    """

    name: str
    condition: str
    _: KW_ONLY
    margin: int | None = None
    rounds: int | None = None
    worsens: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        name: object = self.name
        if not (isinstance(name, str) and name.isidentifier() and len(name) <= MAX_NAME_LENGTH):
            raise WildDieError(f"A wound's name is in letters, digits and _, not {shown(name)}.")
        if not isinstance(self.worsens, Mapping):
            raise WildDieError(f"worsens is a dict, such as {{{self.name!r}: 'killed'}}.")
        object.__setattr__(self, "condition", read_value(self.condition))
        for name, low in ("margin", -MAX_NUMBER), ("rounds", 1):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(value, name, low, MAX_NUMBER))


@dataclass(frozen=True)
class WoundTrack:
    """A damage chart, and how its wounds stack.

    Attributes:
        levels: Each `Wound`, from the least to the worst.
    """

    levels: Sequence[Wound]

    def __post_init__(self) -> None:
        given: object = self.levels
        if not (isinstance(given, Sequence) and given and all(type(w) is Wound for w in given)):
            raise WildDieError("A wound track is a list of Wound(name, condition, margin=...).")
        object.__setattr__(self, "levels", tuple(self.levels))
        if len({condition_key(each.name) for each in self.levels}) < len(self.levels):
            raise WildDieError("Two wounds of this track have the same name. Rename one.")
        margins = [each.margin for each in self.levels if each.margin is not None]
        if margins != sorted(set(margins)):
            raise WildDieError(
                f"A track lists its wounds from the least up, so margins must rise: {margins}."
            )
        for each in self.levels:
            for name in (*each.worsens, *each.worsens.values()):
                if level_named(self, name).rounds:
                    raise WildDieError(f"{name!r} has rounds, so it stands apart and cannot stack.")


def level_named(track: WoundTrack, name: object) -> Wound:
    """Return a level by its id or its words, or refuse the name."""
    if isinstance(name, str) and (level := level_of(track, name)):
        return level
    names = [each.name for each in track.levels]
    raise WildDieError(
        f"There is no wound {shown(name)}.{closest(str(name), names)} The track has "
        f"{', '.join(names)}.",
        field="level",
    )


def level_of(track: WoundTrack, name: str) -> Wound | None:
    key = condition_key(name)
    return next((each for each in track.levels if condition_key(each.name) == key), None)


def levels_held(track: WoundTrack, conditions: Sequence[Condition]) -> list[Wound]:
    """Return the levels that some conditions are named after, the worst last."""
    keys = {each.key for each in conditions}
    return [each for each in track.levels if condition_key(each.name) in keys]


def stacked(track: WoundTrack, conditions: Sequence[Condition], dealt: Wound) -> Wound:
    """Return the level that a wound brings someone to."""
    lasting = [each for each in levels_held(track, conditions) if not each.rounds]
    if dealt.rounds or not lasting:
        return dealt
    worsens = {level_named(track, held): to for held, to in dealt.worsens.items()}
    if lasting[-1] in worsens:
        return level_named(track, worsens[lasting[-1]])
    return max(lasting[-1], dealt, key=track.levels.index)


def condition_of(level: Wound) -> Condition:
    return Condition(id_title(level.name), level.condition, level.rounds)
