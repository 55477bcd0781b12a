"""Steps that add rolls to the history."""

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.inputs import as_text, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.progress import progress
from wilddie_widget.results import Roll, Row, history_row
from wilddie_widget.rules.call import Call, price
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage import rolls
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller
from wilddie_widget.storage.step import Step

from . import kinds, ledger
from .replays import Replay
from .request import Request, Situation
from .rollers import find_group, find_roller
from .standing import as_roll


def roll(
    step: Step, request: Request, character: object, faces: object, wild: object, card: object
) -> Roll:
    state = step.state
    roller = find_roller(step.db, state, character)
    call, _, drawn = _situation(step, request.against_present_total(step.db, state), roller)
    roll_id = state.last_roll_id + 1
    source: Source
    if faces is None and wild is None:
        source = SeededSource(state.seed, roll_id, card)
    else:
        source = TypedSource(faces, wild, card, state.seed, roll_id)
    played = _play(call, roller, source, drawn)
    record = enter(step, call, played, roller, as_text(request.label, "label"))
    request.rulebook.replays.remember(record, call.variant, Replay(call, played))
    step.label = f"roll {roll_id} by {roller.name}" if roller.sheet else f"roll {roll_id}"
    return as_roll(record, call.variant, played)


def roll_many(step: Step, request: Request, n: object, character: object) -> History:
    count = whole_number(n, "n", 1, MAX_ROLL_MANY)
    rows = _roll_each(step, request, [find_roller(step.db, step.state, character)] * count)
    step.label = "1 roll" if count == 1 else f"{count:,} rolls"
    return request.rulebook.history(step.state, rows)


def roll_group(step: Step, request: Request, characters: object) -> History:
    rows = _roll_each(step, request, find_group(step.state, characters))
    span = range(rows[0]["id"], rows[-1]["id"] + 1)
    step.add_group(span[0], span[-1])
    step.label = f"the group roll of {len(rows):,}"
    order = rolls.ranked(step.db, span, step.state.session)
    return request.rulebook.history(step.state, [rows[span.index(each)] for each in order])


def enter(step: Step, call: Call, played: Played, roller: Roller, label: str) -> Record:
    """Write a new roll, with its card, points and pips."""
    state = step.state
    roll_id = state.last_roll_id + 1
    row = history_row(call, played)
    kinds.fill_in_points(state, row)
    row["id"], row["time"], row["session"] = roll_id, step.time, state.session
    row["character"], row["label"] = roller.name, label
    if not call.code:  # a closing draw
        row["total"] = row["first_total"] = None
    record = Record(row, roller, played.dice, played.working)
    step.add_roll(record)
    if played.card:
        take_card(step, call, played)
    if roller.sheet:
        ledger.book(step, roller.sheet, roll_id, call.skill, played)
    return record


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


def _roll_each(step: Step, request: Request, rollers: list[Roller]) -> list[Row]:
    state, label = step.state, as_text(request.label, "label")
    request = request.against_present_total(step.db, state)
    calls: dict[int, Call] = {}
    rows = []
    with progress(len(rollers), "Rolling") as advance:
        for roller in rollers:
            try:
                if roller.character_id not in calls:
                    calls[roller.character_id] = _situation(step, request, roller).call
                    deck = deck_of(calls[roller.character_id].variant)
                call = calls[roller.character_id]
                source = SeededSource(state.seed, state.last_roll_id + 1)
                played = _play(call, roller, source, state.drawn_from(deck))
            except WildDieError as error:
                who = f"{roller.name}: " if roller.sheet else ""
                raise WildDieError(f"{who}{error} Nothing was rolled.", field=error.field) from None
            record = enter(step, call, played, roller, label)
            request.rulebook.replays.remember(record, call.variant, Replay(call, played))
            rows.append(record.row)
            if played.result.skill_pips:
                del calls[roller.character_id]  # the pip counts from the next roll on
            advance(1)
    return rows


def _play(call: Call, roller: Roller, source: Source, drawn: Drawn) -> Played:
    if roller.sheet:
        price(call, roller.sheet.points)
    return play(call, source, drawn=drawn)
