"""What the Roll tab remembers that the campaign does not: an order put away, an opposed check."""

from typing import NamedTuple

from msgspec import Struct

from wilddie_widget.results import wording_of
from wilddie_widget.results.wording import number_text
from wilddie_widget.storage.rolls import Group
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.seen import SeenRoll, seen_roll


class Contest(NamedTuple):
    """Two rolls, as they stood when `answer` took the total of `opponent` as its difficulty."""

    opponent: SeenRoll
    answer: SeenRoll


class Appeal(Struct):
    """An offer to judge a `roll` again, since the total of its `opponent` has changed."""

    words: str
    roll: SeenRoll
    opponent: SeenRoll


class Scene:
    """Every view of one widget shares it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.contest: Contest | None = None
        self.dismissed: range | None = None
        # An order that play has moved on from was most likely dismissed before a restart.
        now = context.now
        if now.group and now.recent[0].record.id not in now.group.span:
            self.dismiss_group()

    def group(self, now: Snapshot) -> Group | None:
        """Return the latest group roll, unless it was dismissed."""
        return now.group if now.group and now.group.span != self.dismissed else None

    def dismiss_group(self) -> None:
        group = self._context.now.group
        self.dismissed = group.span if group else None

    def follow(self, now: Snapshot) -> None:
        """Let a dismissed order lapse once it is undone, since its rolls' numbers come again."""
        if not now.group or now.group.span != self.dismissed:
            self.dismissed = None

    def overrule(self, roll_id: int) -> None:
        """End the contest that a roll answered, since the GM has given it a difficulty."""
        if self.contest and self.contest.answer.id == roll_id:
            self.contest = None

    def appeal(self, now: Snapshot) -> Appeal | None:
        contest = self.contest
        if not contest or not {contest.opponent.id, contest.answer.id} <= now.rolls.keys():
            return None  # one of them was undone or voided
        present = Contest(*(seen_roll(now.rolls[roll.id].record) for roll in contest))
        is_same = [roll.identity for roll in present] == [roll.identity for roll in contest]
        opponent, answer = (now.rolls[roll.id].roll for roll in contest)
        if not (is_same and now.rolls[answer.id].can_amend):
            return None
        if opponent.total in (None, answer.difficulty):
            return None
        words = (
            f"{wording_of(opponent).roller} now has {number_text(opponent.total)}, but "
            f"{wording_of(answer).roller} was judged against {number_text(answer.difficulty)}."
        )
        return Appeal(words, present.answer, present.opponent)
