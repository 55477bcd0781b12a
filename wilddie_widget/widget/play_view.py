"""The state of the game, as the page shows it. Its size does not depend on the history's."""

from wilddie_widget.results import Roll
from wilddie_widget.rules.points import POINTS
from wilddie_widget.rules.variant import uses_cards
from wilddie_widget.table.rulebook import MissingVariant
from wilddie_widget.table.table import Table

from .context import Context
from .protocol import Json
from .roll_view import order_line, roll_line, roll_view

RECENT_ROLLS = 6
_MOST_OPEN_ROLLS = 40
_LONGEST_ORDER = 60


def play_view(context: Context) -> Json:
    """Describe the latest roll, the lists of rolls, the deck and the campaign."""
    table, lens, variant = context.table, context.lens, context.table.variant
    recent = lens.recent(RECENT_ROLLS)
    order = context.group_order()
    listed = {*order[:_LONGEST_ORDER], *(roll.id for roll in recent)}
    still_open = [roll for roll in lens.open_rolls(_MOST_OPEN_ROLLS) if roll.id not in listed]
    group = [lens.roll(roll_id) for roll_id in order[:_LONGEST_ORDER]]
    latest = recent[0] if recent and recent[0].session == table.session else None
    missing_rule = variant.problem if isinstance(variant, MissingVariant) else ""
    return {
        "revision": lens.revision,
        "read_only": context.log is not None,
        "session": table.session,
        "path": str(lens.path or ""),
        "warning": lens.save_trouble or missing_rule,
        "is_saving": bool(lens.path) and not lens.save_trouble,
        "undo": lens.undo_label,
        "redo": lens.redo_label,
        "latest": latest and roll_view(latest, lens),
        "recent": [roll_line(roll) for roll in (*recent, *still_open)],
        "group": [order_line(roll) for roll in group],
        "group_title": _group_title(group, len(order)) if group else "",
        "group_is_latest": latest is not None and latest.id in order,
        "appeal": latest and context.contest and context.contest.appeal(lens),
        "deck": _deck(table) if uses_cards(variant) else None,
    }


def party_view(table: Table) -> list[Json]:
    """Describe every character. Traits go as pairs, since JavaScript reorders numeric keys."""
    return [
        {
            "name": name,
            "traits": [*sheet.traits.items()],
            "points": {kind: sheet.points.get(kind, 0) for kind in POINTS},
        }
        for name, sheet in table.characters.items()
    ]


def _group_title(listed: list[Roll], size: int) -> str:
    first = listed[0]
    parts = [
        first.label,
        first.check if first.goal is None else f"{first.check}, ranked by the die kept",
        f"first {len(listed)} of {size:,}" if size > len(listed) else "",
    ]
    return " · ".join(filter(None, parts))


def _deck(table: Table) -> Json:
    deck = table.deck
    return {"left": len(deck.cards), "discarded": len(deck.discards), "removed": deck.removed}
