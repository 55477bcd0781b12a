"""What the form of the closing draw asks."""

from collections import Counter

from wilddie_widget.inputs import name_key
from wilddie_widget.rules.variant import deck_of, has_closing_draw
from wilddie_widget.storage import search
from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import command, query
from wilddie_widget.widget.seen import same_session

from .real_dice import Asked, Hand, Thrown, ask_for_dice

_ROLLS_LOOKED_BACK = 50


@query
def closing_drawers(context: Context) -> list[str]:
    """Name those who have yet to make this game session's closing draw."""
    return _yet_to_draw(context.now)


@query
def likely_skill(context: Context, character: str) -> str:
    """Name the trait that a character has rolled most of late, or else their first."""
    sheet = context.now.state.names.get(name_key(character))
    wanted = HistoryFilter(character=character)
    records = context.store.read(search.page, wanted, None, _ROLLS_LOOKED_BACK)
    uses = Counter(record.row["skill"] for record in records)
    return max(sheet.traits if sheet else [], key=uses.__getitem__, default="")


@command
def closing_draw(
    context: Context, session: int, character: str, skill: str | None, thrown: Thrown | None = None
) -> Asked:
    """Make a closing draw; with `thrown`, from a real deck."""
    now = context.now
    can_draw = name_key(character) in map(name_key, _yet_to_draw(now))

    def attempt(hand: Hand) -> None:
        if thrown is not None and can_draw:
            deck = deck_of(now.variant)
            hand.require_card(deck, now.state.drawn_from(deck))
        context.table.closing_draw(character, skill, card=hand.card)

    with same_session(context, session):
        return ask_for_dice(thrown or [], attempt)


def _yet_to_draw(now: Snapshot) -> list[str]:
    sheets = now.state.active() if has_closing_draw(now.variant) else []
    return [sheet.name for sheet in sheets if sheet.id not in now.closing_drawers]
