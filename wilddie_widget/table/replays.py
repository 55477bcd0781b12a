"""Playing a stored roll again, which is how its choices are found and answered."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.results.replay import call_of, later_faces, replay, reproduces
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played, previews
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource, read_faces
from wilddie_widget.rules.turn import Question
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import State

from .missing_rule import playable

_MOST_REMEMBERED = 1_000


@dataclass
class Replay:
    """A roll as its rule plays it. Every spend is open to it, whatever the roller can pay."""

    call: Call
    played: Played
    _previews: dict[tuple[str, ...], dict[str, Played]] = field(default_factory=dict)

    def previews(self, question: Question) -> dict[str, Played]:
        """Return what each answer would make of the roll, for those that need no more chance."""
        if (key := tuple(question.options)) not in self._previews:
            self._previews[key] = previews(self.call, self.played, [question])
        return self._previews[key]


class Replays:
    """Remembers how recent rolls were played, so that showing one plays no rule again."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, tuple[object, Replay | None]] = OrderedDict()

    def remember(self, record: Record, variant: Variant, found: Replay | None) -> None:
        self._kept[record.id] = _subject(record, variant), found
        if len(self._kept) > _MOST_REMEMBERED:
            self._kept.popitem(last=False)

    def of(self, state: State, record: Record, variant: Variant) -> Replay | None:
        """Return None for a closing draw, and if the rule is missing or has changed."""
        subject, found = self._kept.pop(record.id, (None, None))
        if subject != _subject(record, variant):
            try:
                found = as_it_stands(state, record, variant)
            except WildDieError:
                found = None
        self.remember(record, variant, found)
        return found


def _subject(record: Record, variant: Variant) -> object:
    """Return all that a replay depends on, as a copy, since the row may have gone to a user."""
    return *record.row.values(), record.thrown, variant


def stored_call(record: Record, variant: Variant, difficulty: object) -> Call:
    row = record.row
    if not row["code"]:
        raise WildDieError(f"Roll {record.id} is a closing draw, which has no dice to judge.")
    call = call_of(row, playable(variant), difficulty)
    return call._replace(check=row["check"], skill=row["skill"], remark=record.remark)


def play_again(
    state: State, record: Record, call: Call, chosen: Sequence[str], wild: object = None
) -> Played:
    """Play a roll's own dice and card. `wild` gives any further faces of real dice."""
    row, further = record.row, read_faces(wild, "wild")
    thrown = later_faces(row)
    source: Source
    if row["physical"]:
        source = TypedSource(
            row["faces"], thrown + further, None, state.seed, record.id, spare_ok=True
        )
    elif further:
        raise WildDieError(
            f"The computer threw roll {record.id}, so it takes no real dice. Leave wild out.",
            field="wild",
        )
    else:
        source = SeededSource(state.seed, record.id)
    played = replay(row, call, chosen, source=source, drawn=state.drawn_from(deck_of(call.variant)))
    if spare := further[max(len(played.wild) - len(thrown), 0) :]:
        raise WildDieError(
            f"This roll has no use for {shown(spare)}, left over in wild. Give only the faces "
            "that it still needs.",
            field="wild",
        )
    return _with_unused_dice(played, record) if row["physical"] else played


def _with_unused_dice(played: Played, record: Record) -> Played:
    """Keep real dice that a new difficulty has called off. They fell, and may count again."""
    later = [die for die in record.thrown if die.role != "ordinary"]
    unused = [die._replace(mark="dropped") for die in later[len(played.wild) :]]
    faces = [die.face for die in unused]
    return played._replace(dice=(*played.dice, *unused), wild=(*played.wild, *faces))


def as_it_stands(state: State, record: Record, variant: Variant) -> Replay:
    """Play a roll as it was played, or refuse if its rule no longer makes the same of it."""
    call = stored_call(record, variant, record.row["difficulty"])
    chosen = tuple(record.row["chosen"].split())
    with suppress(WildDieError):  # such as a real die that the rule did not use to ask for
        played = play_again(state, record, call, chosen)
        same_dice = [die.sides for die in played.dice] == [die.sides for die in record.thrown]
        if same_dice and played.chosen == chosen and reproduces(record.row, call, played):
            return Replay(call, played)
    raise WildDieError(
        f"The rule {record.row['variant']!r} has changed since roll {record.id}, and would now "
        "give it other dice or another result. Void it and roll again, or assign the rule as it "
        "was to the table's variant.",
        field="variant",
    )
