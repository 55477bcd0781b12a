"""Steps that add rolls to the history."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.history import History
from wilddie_widget.inputs import as_text, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.progress import progress
from wilddie_widget.results import Roll, Row, history_row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, make_call, price
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.checks import trait_key
from wilddie_widget.rules.playing import Played, play, play_closing_draw
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource
from wilddie_widget.rules.variant import deck_of, has_closing_draw

from . import ledger, records, replay
from .connection import Connection
from .records import Record
from .rollers import find_group, find_roller
from .rulebook import Rulebook, playable
from .state import Roller, Sheet, State
from .step import Step

_PLAIN = {str, int, type(None)}


class Request(NamedTuple):
    """What a user asks to roll, not yet checked."""

    rulebook: Rulebook
    check: object
    difficulty: object
    declarations: Mapping[str, object]
    label: object = None

    def call(self, db: Connection, state: State, roller: Roller) -> Call:
        variant = playable(self.rulebook.in_play(state))
        difficulty = opposed(db, state, self.difficulty)
        traits = roller.sheet.traits if roller.sheet else {}
        if type(self.check) in _PLAIN and type(difficulty) in _PLAIN and not self.declarations:
            return _plain_call(variant, self.check, difficulty, *traits.items())
        return make_call(variant, self.check, difficulty, self.declarations, traits)


@lru_cache(maxsize=256)
def _plain_call(
    variant: Variant, check: object, difficulty: object, *traits: tuple[str, str]
) -> Call:
    """Remember recent calls, since a scene repeats the same few."""
    return make_call(variant, check, difficulty, None, dict(traits))


def opposed(db: Connection, state: State, difficulty: object) -> object:
    """Return the present total of the other side's roll, or any other difficulty as it is."""
    if not isinstance(difficulty, Roll):
        return difficulty
    total = records.find(db, state, difficulty, "difficulty").row["total"]
    if total is None:
        raise WildDieError("A closing draw has no total to roll against.", field="difficulty")
    return total


def situation(
    db: Connection, state: State, request: Request, character: object
) -> tuple[Call, Purse, Drawn]:
    """Return all that the odds of a roll depend on."""
    roller = find_roller(db, state, character)
    purse = dict(roller.sheet.points) if roller.sheet else None
    return request.call(db, state, roller), purse, state.drawn


def roll(
    step: Step, request: Request, character: object, faces: object, wild: object, card: object
) -> Roll:
    state = step.state
    roller = find_roller(step.db, state, character)
    call = request.call(step.db, state, roller)
    roll_id = state.last_roll_id + 1
    source: Source
    if faces is None and wild is None:
        source = SeededSource(state.seed, roll_id, card)
    else:
        source = TypedSource(faces, wild, card, state.seed, roll_id)
    played = _play(state, call, roller, source)
    record = _enter(step, call, played, roller, as_text(request.label, "label"))
    step.label = f"roll {roll_id} by {roller.name}" if roller.sheet else f"roll {roll_id}"
    return record.as_roll(request.rulebook, replay.affordable(record, played))


def roll_many(step: Step, request: Request, n: object, character: object) -> History:
    count = whole_number(n, "n", 1, MAX_ROLL_MANY)
    rows = _roll_each(step, request, [find_roller(step.db, step.state, character)] * count)
    step.label = "1 roll" if count == 1 else f"{count:,} rolls"
    return request.rulebook.history(rows)


def roll_group(step: Step, request: Request, characters: object) -> History:
    rows = _roll_each(step, request, find_group(step.state, characters))
    step.add("groups", (None, rows[0]["id"], rows[-1]["id"]))
    step.label = f"the group roll of {len(rows):,}"
    rows.sort(key=lambda row: (-row["total"], -(row["victory_points"] or 0)))
    return request.rulebook.history(rows)


def closing_draw(
    step: Step, rulebook: Rulebook, character: object, skill: object, card: object
) -> Roll:
    state = step.state
    sheet = state.find(character)
    closing_rule(step.db, state, rulebook, sheet)
    trait = _trait(sheet, as_text(skill, "skill"))
    call = Call(rulebook.in_play(state), trait, trait, 0, 0, "", None, None, {})
    source = SeededSource(state.seed, state.last_roll_id + 1, card)
    played = play_closing_draw(call, source, drawn=state.drawn)
    step.label = f"the closing draw of {sheet.name}"
    return _enter(step, call, played, Roller(sheet), "").as_roll(rulebook)


def closing_rule(db: Connection, state: State, rulebook: Rulebook, sheet: Sheet) -> None:
    """Return the rule of the closing draw, or refuse if the character cannot have one now."""
    variant = playable(rulebook.in_play(state))
    if not has_closing_draw(variant):
        others = ", ".join(name for name, kind in rulebook.known.items() if has_closing_draw(kind))
        raise WildDieError(
            f"{variant.title} has no closing draw. It belongs to {others}.", field="variant"
        )
    query = "SELECT 1 FROM rolls WHERE session = ? AND character_id = ? AND code = ''"
    if db.execute(query, (state.session, sheet.id)).fetchall():
        raise WildDieError(
            f"{sheet.name} has had the closing draw of game session {state.session}. "
            "The next comes with a new game session.",
            field="character",
        )


def set_deck(step: Step, drawn: Drawn) -> None:
    step.state.drawn = drawn
    step.replace("deck", 1, step.state.deck_row())


def _roll_each(step: Step, request: Request, rollers: list[Roller]) -> list[Row]:
    state, label = step.state, as_text(request.label, "label")
    calls: dict[int, Call] = {}
    rows = []
    with progress(len(rollers), "Rolling") as advance:
        for roller in rollers:
            try:
                if roller.character_id not in calls:
                    calls[roller.character_id] = request.call(step.db, state, roller)
                call = calls[roller.character_id]
                played = _play(
                    state, call, roller, SeededSource(state.seed, state.last_roll_id + 1)
                )
            except WildDieError as error:
                who = f"{roller.name}: " if roller.sheet else ""
                raise WildDieError(f"{who}{error} Nothing was rolled.", field=error.field) from None
            rows.append(_enter(step, call, played, roller, label).row)
            if played.result.skill_pips:
                del calls[roller.character_id]  # the pip counts from the next roll on
            advance(1)
    return rows


def _play(state: State, call: Call, roller: Roller, source: Source) -> Played:
    price(call, roller.sheet.points if roller.sheet else None)
    return play(call, source, drawn=state.drawn)


def _enter(step: Step, call: Call, played: Played, roller: Roller, label: str) -> Record:
    """Write a new roll, with its card, points and pips."""
    state = step.state
    state.last_roll_id = roll_id = state.last_roll_id + 1
    row = history_row(call, played)
    row["id"], row["time"], row["session"] = roll_id, step.time, state.session
    row["character"], row["label"] = roller.name, label
    if not call.code:  # a closing draw
        row["total"] = row["first_total"] = None
    record = Record(row, roller, played.dice, played.working)
    step.add("rolls", record.stored())
    if played.card:
        set_deck(
            step, state.drawn.after(deck_of(call.variant), played.card, played.result.card_goes)
        )
    if roller.sheet:
        ledger.change_points(step, roller.sheet, played.points, roll_id)
        ledger.grant_pips(step, roller.sheet, call.skill, played.result.skill_pips, roll_id)
    return record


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
