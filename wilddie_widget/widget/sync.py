"""Keeps a widget's traits in step with its table, and answers its page."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import get_ident

from anywidget import AnyWidget
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from wilddie_widget.browser import for_the_page
from wilddie_widget.storage.store import CLOSED
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.roll.form import carried_check, carried_difficulty, takes_other_checks
from wilddie_widget.widget.roll.scene import Scene

from .context import Context
from .fight.order import fight_view
from .messages import HANDLERS
from .pacer import Pacer
from .party import party_view
from .protocol import Behind, Refusal, Success, answer, is_command, problem_of
from .rules import rules_view
from .screen import screen_view
from .shell import play_view
from .stand_in import StandIn


def _cast(now: Snapshot) -> object:
    return now.variant, now.state.sheets, now.troopers, now.state.conditions, now.state.fight


def _rules(now: Snapshot) -> object:
    return now.variant, dict(now.rulebook.known), now.state.kinds, now.state.tracked


_Reading = Callable[[Snapshot], object]
# Most rolls leave these as they were, so each is drawn only when its source has changed.
_STEADY_VIEWS: dict[str, tuple[_Reading, _Reading]] = {
    "_party": (_cast, party_view),
    "_fight": (_cast, fight_view),
    "_rules": (_rules, lambda now: rules_view(now.variant, now)),
}


class Sync:
    """Traits show the table's latest snapshot; they never store the game.

    The public traits follow every step at once, so that observers miss nothing. The page's view
    follows at the pacer's rate.
    """

    def __init__(self, widget: AnyWidget, context: Context) -> None:
        self._widget = widget
        self._context = context
        self._scene = context.part(Scene)
        self._followed = context.now
        self._shown: object = None
        self._drawn_from: dict[str, object] = {}
        self._answering: set[int] = set()
        self._is_closed = False
        self._is_page_drawing = False
        self._is_last_roll_unsent = False
        self.stand_in = StandIn(context)
        self.pacer = Pacer(self._draw, lambda: self._send(Behind(behind=True)))
        context.store.watchers.append(self)
        widget.observe(lambda _: self._send_the_rest(), "_drawn")

    def answer(self, message: object, buffers: Sequence[bytes]) -> None:
        """Run a message, then send the view and the reply before any slow observer runs."""
        self._answering.add(get_ident())
        reply = None
        try:
            try:
                reply = answer(HANDLERS, self._context, message, buffers)
                if has_changed := self._shown != self._version():
                    self.pacer.draw_now()
                    _let_the_kernel_send()
            finally:
                self._answering.discard(get_ident())
                if reply is not None:
                    self._send(reply)
            if has_changed:
                # More messages would hold the view up, so after a command they wait for `_drawn`.
                self._is_page_drawing = isinstance(reply, Success) and is_command(HANDLERS, message)
                if not self._is_page_drawing:
                    self._send_the_rest()
                self.follow()
        except Exception as error:  # noqa: BLE001 - a host would hide it
            self.report(error)

    def report(self, error: Exception) -> None:
        """Show the page a problem that answers no request."""
        self._send(Refusal(None, problem_of(error, self._context)))

    def follow(self) -> None:
        """Bring the public traits up to date."""
        widget, context = self._widget, self._context
        with context.store.lock:
            old = self._followed
            now = self._followed = context.now
        old_names, names = ([sheet.name for sheet in each.state.active()] for each in (old, now))
        if widget.character in old_names and widget.character not in names:
            renamed = [name for name in names if name not in old_names]
            widget.character = renamed[0] if len(renamed) == 1 else ""
        if takes_other_checks(old.variant, now.variant):
            widget.check = carried_check(context, widget.check, widget.character)
        widget.difficulty = carried_difficulty(widget.difficulty, old.variant, now.variant)
        if context.log is None and widget.variant != now.variant.name:
            widget.variant = now.variant.name
        try:
            widget.set_trait("last_roll", dict(now.recent[0].record.row) if now.rolls else None)
        finally:  # An observer of that may have failed, or taken a further step.
            widget.set_trait("revision", self._followed.revision)

    def holds_back(self, key: object) -> bool:
        """Tell whether a trait must wait to be sent, as `last_roll` does behind the view."""
        is_held = key == "last_roll" and (self.pacer.is_behind or self._is_page_drawing)
        self._is_last_roll_unsent |= is_held
        return is_held

    def close(self) -> None:
        """Stop following the table."""
        with suppress(ValueError):  # the table was closed first
            self._context.store.watchers.remove(self)
        self.pacer.close()

    def followed_rolls(self) -> list[int]:
        return [self._scene.spotlight] if self._scene.spotlight else []

    def after_change(self) -> None:
        self._scene.follow(self._context.now)
        if get_ident() not in self._answering:
            self.pacer.request()
            self.follow()

    def before_closing(self) -> None:
        """Leave the table in view as it was when it closed, and say that it has."""
        self.close()
        self._is_closed = True
        self.pacer.draw_now()

    def _send(self, message: Struct) -> None:
        self._widget.send(for_the_page(to_builtins(message)))

    def _version(self) -> object:
        return self._context.now.revision, self._scene.dismissed, self._scene.has_screen

    def _views(self) -> dict[str, object]:
        now, read_only = self._context.now, self._context.log is not None
        play = play_view(now, self._scene, read_only=read_only, stand_in=self.stand_in.name)
        if self._is_closed:
            play = replace(play, warning=CLOSED, undo=None, redo=None)
        views: dict[str, object] = {"_play": play}
        if self._scene.has_screen:
            views["_screen"] = screen_view(now, self._scene)
        sources = {name: source(now) for name, (source, _) in _STEADY_VIEWS.items()}
        for name, (_, view) in _STEADY_VIEWS.items():
            if sources[name] != self._drawn_from.get(name):
                views[name] = view(now)
        self._shown, self._drawn_from = self._version(), sources
        return views

    def _draw(self) -> None:
        with self._context.store.lock, self._widget.hold_sync():
            for name, view in self._views().items():
                self._widget.set_trait(name, to_builtins(view))
        if get_ident() not in self._answering:
            self._send_the_rest()

    def _send_the_rest(self) -> None:
        """Send what the view does not need: the page's copy of `last_roll`, and the stand-in."""
        self._is_page_drawing = False
        if self._is_last_roll_unsent:
            self._is_last_roll_unsent = False
            self._widget.send_state("last_roll")
        self.stand_in.refresh()


def _let_the_kernel_send() -> None:
    """Wait for the kernel's sending thread, which more work in this one would keep from its turn.

    Its output goes by that thread too, so flushing returns once all before it has gone.
    """
    sys.stdout.flush()
