"""What a widget remembers that the campaign does not: an order put away, the players' screen."""

from operator import itemgetter

from wilddie_widget.storage.rolls import Group
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context

_what_players_see = itemgetter("hidden", "total", "difficulty", "chosen")


class Scene:
    """Every view of one widget shares it.

    Attributes:
        has_screen: Whether a page has opened the players' screen.
        spotlight: The id of an earlier roll that was revealed or changed since the latest fell.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._followed = now = context.now
        self.dismissed: range | None = None
        self.has_screen = False
        self.spotlight: int | None = None
        # An order that play has moved on from was most likely dismissed before a restart.
        if now.group and now.recent[0].record.id not in now.group.span:
            self.dismiss_group()

    def group(self, now: Snapshot) -> Group | None:
        """Return the latest group roll, unless it was dismissed."""
        return now.group if now.group and now.group.span != self.dismissed else None

    def dismiss_group(self) -> None:
        group = self._context.now.group
        self.dismissed = group.span if group else None

    def follow(self, now: Snapshot) -> None:
        old, self._followed = self._followed, now
        # The numbers of a group that is undone come again.
        if not now.group or now.group.span != self.dismissed:
            self.dismissed = None
        if self.has_screen:
            self._move_spotlight(old, now)

    def _move_spotlight(self, old: Snapshot, now: Snapshot) -> None:
        def seen(snapshot: Snapshot, roll_id: int) -> object:
            return _what_players_see(snapshot.rolls[roll_id].record.row)

        if old.last_shown_id != now.last_shown_id:
            self.spotlight = None
        for roll_id in old.rolls.keys() & now.rolls.keys():
            is_hidden = now.rolls[roll_id].record.row["hidden"]
            if not is_hidden and seen(old, roll_id) != seen(now, roll_id):
                self.spotlight = roll_id
