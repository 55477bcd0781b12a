"""The state of the game, as the page shows it. Its size does not depend on the history's."""

from itertools import islice

from msgspec import Struct

from wilddie_widget.rules.variant import deck_of, uses_cards
from wilddie_widget.table.missing_rule import MissingVariant
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.roll.appeal import Appeal, appeal_of
from wilddie_widget.widget.roll.lists import RollLine, order_line, order_title, roll_line
from wilddie_widget.widget.roll.result import RollView, roll_view
from wilddie_widget.widget.roll.scene import Scene
from wilddie_widget.widget.roll.sequel import Due, due_in

from .labels import in_widget_words
from .seen import SeenStep, seen_steps

_MOST_OPEN_ROLLS = 40


class DeckView(Struct):
    """Where the cards of the variant in play are."""

    left: int
    discarded: int
    removed: tuple[str, ...]


class Play(Struct):
    """All that a step may change, but for the sheets and the variant.

    `revision` changes with every step, so it serves as a query's version. `stand_in` is the class
    of the output that stands in for the widget in a saved notebook. `warning` says why nothing can
    be rolled, or is empty. `group_is_latest` tells whether nothing was rolled since the group.
    """

    revision: int
    read_only: bool
    stand_in: str
    session: int
    path: str
    warning: str
    is_saving: bool
    undo: SeenStep | None
    redo: SeenStep | None
    latest: RollView | None
    recent: list[RollLine]
    group: list[RollLine]
    group_title: str
    group_is_latest: bool
    appeal: Appeal | None
    due: list[Due]
    deck: DeckView | None


def play_view(now: Snapshot, scene: Scene, *, read_only: bool, stand_in: str) -> Play:
    recent, group, variant = now.recent, scene.group(now), now.variant
    order = [standing.roll for standing in now.order] if group else []
    in_the_fight = now.initiatives  # Its order lists those.
    lines = [standing.roll for standing in recent if standing.record.id not in in_the_fight]
    listed = {*in_the_fight, *(roll.id for roll in (*order, *lines))}
    still_open = islice(
        (each for each in now.open_rolls() if each.id not in listed), _MOST_OPEN_ROLLS
    )
    latest = recent[0] if recent and recent[0].roll.session == now.state.session else None
    if latest and latest.record.id in in_the_fight and not latest.roll.physical:
        latest = None
    missing_rule = variant.problem if isinstance(variant, MissingVariant) else ""
    undo, redo = seen_steps(now)
    return Play(
        revision=now.revision,
        read_only=read_only,
        stand_in=stand_in,
        session=now.state.session,
        path=str(now.path or ""),
        warning=in_widget_words(now.save_trouble) or missing_rule,
        is_saving=bool(now.saved_in),
        undo=undo,
        redo=redo,
        latest=roll_view(latest, now) if latest else None,
        recent=[*map(roll_line, (*lines, *still_open))],
        group=[*map(order_line, order)],
        group_title=order_title(order, len(group.order), now.order[0].record.target.name)
        if group
        else "",
        group_is_latest=bool(group and latest and latest.roll.id in group.span),
        appeal=appeal_of(now),
        due=due_in(now),
        deck=_deck(now) if uses_cards(variant) else None,
    )


def _deck(now: Snapshot) -> DeckView:
    deck = deck_of(now.variant)
    piles = now.state.drawn_from(deck).piles(deck)
    return DeckView(len(piles.cards), len(piles.discards), piles.removed)
