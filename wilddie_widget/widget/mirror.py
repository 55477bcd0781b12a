"""Keeps a widget's traits in step with its table, and answers its page."""

from collections.abc import Sequence
from contextlib import suppress
from threading import get_ident
from time import sleep
from typing import TYPE_CHECKING

from wilddie_widget.errors import WildDieError
from wilddie_widget.table.store import CLOSED

from .context import Context
from .handlers import HANDLERS
from .pacer import Pacer
from .play_view import party_view, play_view
from .protocol import Json, answer, describe_error
from .rules_view import rules_view
from .starting_check import carried_check, carried_difficulty
from .static_view import StandIn

if TYPE_CHECKING:
    from .widget import WildDieWidget

# Seconds. The kernel sends from another thread, which more work here would keep from its turn.
_TIME_TO_SEND = 0.005


class Mirror:
    """Traits show the table; they never store it.

    The public traits follow every step at once, so that observers miss nothing. The page's view
    follows at the pacer's rate.
    """

    def __init__(self, widget: "WildDieWidget", context: Context) -> None:
        self._widget = widget
        self._context = context
        self._variant = context.table.variant
        self._names = [*context.table.characters]
        self._shown: object = None
        self._answering: set[int] = set()
        self._is_last_roll_unsent = False
        self.stand_in = StandIn(context)
        self.pacer = Pacer(self._draw, lambda: widget.send({"behind": True}))
        self._withdrawals = (
            context.lens.subscribe(self._after_step),
            context.lens.before_closing(self._draw_the_last),
        )

    def answer(self, message: object, buffers: Sequence[bytes]) -> None:
        """Run a message, then send the view and the reply before any slow observer runs."""
        self._answering.add(get_ident())
        reply = None
        try:
            try:
                reply = answer(HANDLERS, self._context, message, buffers)
                is_open = not self._context.lens.is_closed
                if has_changed := is_open and self._shown != self._version():
                    self.pacer.draw_now()
            finally:
                self._answering.discard(get_ident())
                if reply:
                    self._widget.send(reply)
            if has_changed:
                sleep(_TIME_TO_SEND)
                self.stand_in.refresh()
                self.follow()
        except Exception as error:  # noqa: BLE001 - a host would hide it
            problem = describe_error(error)
            if not reply or reply.get("error") != problem:
                self._widget.send({"error": problem})

    def follow(self) -> None:
        """Bring the public traits up to date."""
        widget, table = self._widget, self._context.table
        with self._context.lens.lock:
            latest = self._context.lens.recent(1)
            old, self._variant = self._variant, table.variant
            old_names, self._names = self._names, [*table.characters]
        if widget.character in old_names and widget.character not in self._names:
            renamed = [name for name in self._names if name not in old_names]
            widget.character = renamed[0] if len(renamed) == 1 else ""
        if old.uses_goal != self._variant.uses_goal:
            widget.check = carried_check(self._context, widget.check, widget.character)
        widget.difficulty = carried_difficulty(widget.difficulty, old, self._variant)
        if self._context.log is None:
            widget.variant = self._variant.name
        widget.set_trait("last_roll", latest[0].to_dict() if latest else None)

    def holds_back(self, key: object) -> bool:
        """Tell whether a trait must wait for the next drawing, as `last_roll` does in a loop."""
        is_held = key == "last_roll" and self.pacer.is_behind
        self._is_last_roll_unsent |= is_held
        return is_held

    def close(self) -> None:
        """Stop following the table."""
        for withdraw in self._withdrawals:
            withdraw()
        self.pacer.close()

    def _after_step(self) -> None:
        self._context.forget_undone_group()
        if get_ident() not in self._answering:
            self.pacer.request()
            self.follow()

    def _draw_the_last(self) -> None:
        """Leave the table in view as it was when it closed, and say that it has."""
        self.close()
        with self._widget.hold_sync():
            with suppress(WildDieError):  # its file is locked or damaged
                self.pacer.draw_now()
            closed = {"warning": CLOSED, "undo": "", "redo": ""}
            self._widget.set_trait("_play", self._widget._play | closed)

    def _version(self) -> object:
        return self._context.lens.revision, self._context.dismissed_group

    def _views(self) -> dict[str, Json | list[Json]]:
        table, lens = self._context.table, self._context.lens
        views: dict[str, Json | list[Json]] = {
            "_play": play_view(self._context) | {"stand_in": self.stand_in.name},
            "_party": party_view(table),
            "_rules": rules_view(table.variant, lens.known_variants),
        }
        self._shown = self._version()
        return views

    def _draw(self) -> None:
        lens = self._context.lens
        with lens.lock, self._widget.hold_sync():
            for name, view in lens.at_once(self._views).items():
                self._widget.set_trait(name, view)
        if self._is_last_roll_unsent:
            self._is_last_roll_unsent = False
            self._widget.send_state("last_roll")
        if get_ident() not in self._answering:
            self.stand_in.refresh()
