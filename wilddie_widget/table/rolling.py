"""Steps that add rolls to the history."""

from collections.abc import Callable

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.inputs import as_flag, as_text, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.progress import progress
from wilddie_widget.results import Roll, Row, history_row
from wilddie_widget.results.wording import PIP_NOT_KEPT
from wilddie_widget.rules.call import Call, price
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage import rolls
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from . import kinds, ledger
from .replays import Replay
from .request import Request, Situation
from .rollers import find_group, find_roller
from .standing import as_roll

Thrower = Callable[[Situation, Roller, int, int], Played]
"""Plays a roll with dice of its own finding. It is also given the seed and the roll's id."""


def thrown(faces: object = None, wild: object = None, card: object = None) -> Thrower:
    """Return the thrower of these real dice or, without any, of the table's own."""

    def throw(situation: Situation, _: Roller, seed: int, roll_id: int) -> Played:
        source: Source
        if faces is None and wild is None:
            source = SeededSource(seed, roll_id, card)
        else:
            source = TypedSource(faces, wild, card, seed, roll_id)
        return play(situation.call, source, drawn=situation.drawn)

    return throw


def roll(step: Step, request: Request, character: object, throw: Thrower) -> Roll:
    roller = find_roller(step.db, step.state, character)
    request = request.against_present_total(step.db, step.state)
    record, replay = roll_for(step, request, roller, throw)
    step.label = f"roll {record.id} by {roller.name}" if roller.sheet else f"roll {record.id}"
    return as_roll(record, replay.call.variant, replay.played)


def roll_for(step: Step, request: Request, roller: Roller, throw: Thrower) -> tuple[Record, Replay]:
    """Make one roll, as a part of a step."""
    situation, state = _situation(step, request, roller), step.state
    price(situation.call, situation.purse)
    replay = Replay(situation.call, throw(situation, roller, state.seed, state.last_roll_id + 1))
    return enter(step, replay, roller, request), replay


def roll_many(step: Step, request: Request, n: object, character: object) -> History:
    count = whole_number(n, "n", 1, MAX_ROLL_MANY)
    rows = roll_each(step, request, [find_roller(step.db, step.state, character)] * count)
    step.label = "1 roll" if count == 1 else f"{count:,} rolls"
    return request.rulebook.history(step.state, rows)


def roll_group(step: Step, request: Request, characters: object) -> History:
    request = request.against_present_total(step.db, step.state)
    rollers, notes = able_among(step, request, find_group(step.db, step.state, characters))
    rows = roll_each(step, request, rollers)
    span = range(rows[0]["id"], rows[-1]["id"] + 1)
    step.add_group(span[0], span[-1])
    step.label = f"the group roll of {len(rows):,}"
    order = rolls.ranked(step.db, span, step.state.session)
    history = request.rulebook.history(step.state, [rows[span.index(each)] for each in order])
    history.notes = notes
    return history


def able_among(
    step: Step, request: Request, rollers: list[Roller]
) -> tuple[list[Roller], tuple[str, ...]]:
    """Leave out those whom conditions keep from a roll, with a note on each."""
    state, able, notes = step.state, [], []
    for roller in rollers:
        if excuse := request.excuse(state, roller):
            notes.append(f"{roller.name} is left out: {excuse}.")
        else:
            able.append(roller)
    if not able:
        raise WildDieError(
            f"Nobody is able to roll. {notes[0]} Remove a condition, or name others.",
            field="characters",
        )
    return able, tuple(notes)


def roll_each(step: Step, request: Request, rollers: list[Roller]) -> list[Row]:
    state = step.state
    request = request.against_present_total(step.db, state)
    calls: dict[object, Call] = {}
    rows = []
    with progress(len(rollers), "Rolling") as advance:
        for roller in rollers:
            alike = roller.character_id, state.conditions_of(roller)
            try:
                if alike not in calls:
                    calls[alike] = _situation(step, request, roller).call
                    deck = deck_of(calls[alike].variant)
                call = calls[alike]
                price(call, roller.sheet.points if roller.sheet else None)
                source = SeededSource(state.seed, state.last_roll_id + 1)
                played = play(call, source, drawn=state.drawn_from(deck))
            except WildDieError as error:
                raise refusal_of(roller, error) from None
            rows.append(enter(step, Replay(call, played), roller, request).row)
            if played.result.skill_pips:
                calls.clear()  # the pip counts from the next roll on
            advance(1)
    return rows


def refusal_of(roller: Roller, error: WildDieError) -> WildDieError:
    """Return the refusal of several rolls for the sake of one, whose roller it names."""
    who = f"{roller.name}: " if roller.sheet else ""
    return WildDieError(f"{who}{error} Nothing was rolled.", field=error.field)


def enter(step: Step, replay: Replay, roller: Roller, request: Request) -> Record:
    """Write a new roll, with its card, points and pips."""
    state, call, played = step.state, replay.call, replay.played
    roll_id = state.last_roll_id + 1
    row = row_of(state, call, played, roller)
    row["label"], row["opposes"] = as_text(request.label, "label"), request.opposes
    row["hidden"] = as_flag(request.hidden, "hidden")
    row["id"], row["time"], row["session"] = roll_id, step.time, state.session
    if not call.code:  # a closing draw
        row["total"] = row["first_total"] = None
    in_a_fight = request.target, request.defence, request.stage, request.hit
    record = Record(row, roller, played.dice, call.remark, *in_a_fight)
    step.add_roll(record)
    if played.card:
        take_card(step, call, played)
    if roller.sheet:
        ledger.book(step, roller.sheet, roll_id, skill_to_improve(call, roller), played)
    if call.code:
        request.rulebook.replays.remember(record, call.variant, replay)
    return record


def row_of(state: State, call: Call, played: Played, roller: Roller, **known: object) -> Row:
    row = history_row(call, played, character=roller.name, npc=roller.is_npc, **known)
    kinds.fill_in_points(state, row)
    if played.result.skill_pips and skill_to_improve(call, roller) != call.skill:
        row["working"] += f" {PIP_NOT_KEPT}"
    return row


def skill_to_improve(call: Call, roller: Roller) -> str:
    """Return the trait that a roll's pips go to. One goblin does not improve the species."""
    return "" if roller.trooper and roller.is_npc else call.skill


def take_card(step: Step, call: Call, played: Played) -> None:
    """Move the card that a roll has drawn, in its own rule's deck."""
    deck = deck_of(call.variant)
    drawn = step.state.drawn_from(deck).after(deck, played.card, played.result.card_goes)
    step.set_drawn(deck, drawn)


def _situation(step: Step, request: Request, roller: Roller) -> Situation:
    """Check a request, and make its rule one that the campaign has played."""
    situation = request.situation(step.state, roller)
    if request.variant is not None:
        request.rulebook.refuse_a_namesake(step.state, situation.call.variant)
    kinds.adopt(step, request.rulebook, situation.call.variant)
    return situation
