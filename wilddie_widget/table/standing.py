"""A stored roll as it stands in the game: what can still be done with it."""

from dataclasses import dataclass
from functools import cached_property

from wilddie_widget.results import Roll
from wilddie_widget.rules import Variant
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.turn import Question
from wilddie_widget.storage import search
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import State
from wilddie_widget.variants.registry import glossary_of

from .lookup import find_roll
from .replays import Replay
from .rulebook import Rulebook
from .settling import can_be_judged_again

WHAT_FOLLOWED = {"damage": "its damage has been rolled", "wound": "its wound has been applied"}


@dataclass(frozen=True)
class Standing:
    """It reads nothing from the campaign, and asks the roll's rule only when it has to."""

    record: Record
    state: State
    rulebook: Rulebook

    @property
    def variant(self) -> Variant:
        return self.rulebook.rule_of(self.record.row)

    @property
    def replay(self) -> Replay | None:
        return self.rulebook.replays.of(self.state, self.record, self.variant)

    @cached_property
    def roll(self) -> Roll:
        """The roll, with the choices that are open to it."""
        is_open = not why_closed(self.state, self.record)
        # A closed roll is played only if a choice may have changed its faces.
        if not (replay := self.replay if is_open or self.record.row["chosen"] else None):
            return as_roll(self.record, self.variant)
        played = replay.played if is_open else replay.played._replace(questions=())
        return as_roll(self.record, self.variant, played)

    @property
    def has_choices(self) -> bool:
        """Whether any is open to it. Most of a crowd's rolls have none, and need no `roll`."""
        replay = None if why_closed(self.state, self.record) else self.replay
        return bool(replay and _affordable(self.record, replay.played.questions))

    @property
    def can_amend(self) -> bool:
        """Whether it could take a new difficulty. Its words can always change."""
        record = self.record
        is_open = can_be_judged_again(record) and record.settled not in WHAT_FOLLOWED
        return is_open and not self.variant.uses_goal and self.replay is not None


def standings(
    db: Connection,
    state: State,
    rulebook: Rulebook,
    wanted: HistoryFilter,
    before: int | None,
    limit: int,
) -> list[Standing]:
    """Return a page of the history, newest first."""
    state = state.copy()
    return [
        Standing(each, state, rulebook) for each in search.page(db, state, wanted, before, limit)
    ]


def standing_of(db: Connection, state: State, rulebook: Rulebook, roll_id: int) -> Standing:
    """Return one roll, or say why it is not there."""
    state = state.copy()
    return Standing(find_roll(db, state, roll_id), state, rulebook)


def why_closed(state: State, record: Record) -> str:
    """Say why a roll takes no more choices, or return "" if it does."""
    if record.row["session"] != state.session:
        return "a new game session has started"
    if record.roller.sheet and record.roller.sheet.retired:
        return f"{record.roller.name} has retired"
    if not record.is_latest:
        return f"{record.roller.name or 'its roller'} has rolled again"
    return WHAT_FOLLOWED.get(record.settled, "")


def as_roll(record: Record, variant: Variant, played: Played | None = None) -> Roll:
    """Return a roll with those of the questions of its playing that its roller can pay for."""
    questions = _affordable(record, played.questions) if played else ()
    thrown, count_as = (played.dice, played.count_as) if played else (record.thrown, ())
    return Roll(record.row, thrown, "", questions, glossary_of(variant), count_as)


def _affordable(record: Record, questions: tuple[Question, ...]) -> tuple[Question, ...]:
    if not (questions and (sheet := record.roller.sheet)):
        return questions
    return tuple(each for each in questions if not each.cost or sheet.points.get(each.cost))
