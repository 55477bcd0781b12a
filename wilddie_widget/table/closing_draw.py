"""The step of a closing draw: a card without dice, once a character and game session."""

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import as_text
from wilddie_widget.results import Roll
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.rules.playing import play_closing_draw
from wilddie_widget.rules.sources import SeededSource
from wilddie_widget.rules.variant import deck_of, has_closing_draw
from wilddie_widget.storage import rolls
from wilddie_widget.storage.state import Roller, Sheet
from wilddie_widget.storage.step import Step

from . import kinds
from .missing_rule import playable
from .replays import Replay
from .request import Request
from .rollers import find_sheet
from .rolling import enter
from .rulebook import Rulebook
from .standing import as_roll


def closing_draw(
    step: Step, rulebook: Rulebook, character: object, skill: object, card: object
) -> Roll:
    state = step.state
    sheet, variant = find_sheet(state, character), playable(rulebook.in_play(state))
    if not has_closing_draw(variant):
        others = ", ".join(name for name, kind in rulebook.known.items() if has_closing_draw(kind))
        raise WildDieError(
            f"{variant.title} has no closing draw. It belongs to {others}.", field="variant"
        )
    if sheet.id in rolls.closing_drawers(step.db, state):
        raise WildDieError(
            f"{sheet.name} has had the closing draw of game session {state.session}. "
            "The next comes with a new game session.",
            field="character",
        )
    trait = _trait(sheet, as_text(skill, "skill"))
    kinds.adopt(step, rulebook, variant)
    call = Call(variant, trait, trait, 0, 0, "", None, None, {})
    source = SeededSource(state.seed, state.last_roll_id + 1, card)
    played = play_closing_draw(call, source, drawn=state.drawn_from(deck_of(variant)))
    step.label = f"the closing draw of {sheet.name}"
    record = enter(step, Replay(call, played), Roller(sheet), Request(rulebook, trait, None, {}))
    return as_roll(record, variant)


def _trait(sheet: Sheet, skill: str) -> str:
    """Return a trait's name as the sheet spells it, or "" for no skill."""
    spellings = {trait_key(name): name for name in ("", *sheet.traits)}
    if trait_key(skill) not in spellings:
        raise WildDieError(
            f"{sheet.name} has no trait {shown(skill)}.{closest(skill, sheet.traits)} Name a "
            "skill on the sheet, or none.",
            field="skill",
        )
    return spellings[trait_key(skill)]
