"""Steps that add rolls to the history."""

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.inputs import as_text, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.progress import progress
from wilddie_widget.results import Roll, Row, history_row
from wilddie_widget.rules.call import Call, price
from wilddie_widget.rules.playing import Played, play
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage import rolls
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from . import ledger
from .replays import Replay
from .request import Request
from .rollers import find_group, find_roller
from .standing import as_roll


def roll(
    step: Step, request: Request, character: object, faces: object, wild: object, card: object
) -> Roll:
    state = step.state
    roller = find_roller(step.db, state, character)
    call = request.against_present_total(step.db, state).situation(state, roller).call
    roll_id = state.last_roll_id + 1
    source: Source
    if faces is None and wild is None:
        source = SeededSource(state.seed, roll_id, card)
    else:
        source = TypedSource(faces, wild, card, state.seed, roll_id)
    played = _play(state, call, roller, source)
    record = enter(step, call, played, roller, as_text(request.label, "label"))
    request.rulebook.learn_class(call.variant)
    request.rulebook.replays.remember(record, call.variant, Replay(call, played))
    step.label = f"roll {roll_id} by {roller.name}" if roller.sheet else f"roll {roll_id}"
    return as_roll(record, call.variant, played)


def roll_many(step: Step, request: Request, n: object, character: object) -> History:
    count = whole_number(n, "n", 1, MAX_ROLL_MANY)
    rows = _roll_each(step, request, [find_roller(step.db, step.state, character)] * count)
    step.label = "1 roll" if count == 1 else f"{count:,} rolls"
    return request.rulebook.history(rows)


def roll_group(step: Step, request: Request, characters: object) -> History:
    rows = _roll_each(step, request, find_group(step.state, characters))
    span = range(rows[0]["id"], rows[-1]["id"] + 1)
    step.add_group(span[0], span[-1])
    step.label = f"the group roll of {len(rows):,}"
    order = rolls.ranked(step.db, span, step.state.session)
    return request.rulebook.history(rows[span.index(roll_id)] for roll_id in order)


def enter(step: Step, call: Call, played: Played, roller: Roller, label: str) -> Record:
    """Write a new roll, with its card, points and pips."""
    state, result = step.state, played.result
    roll_id = state.last_roll_id + 1
    row = history_row(call, played)
    row["id"], row["time"], row["session"] = roll_id, step.time, state.session
    row["character"], row["label"] = roller.name, label
    if not call.code:  # a closing draw
        row["total"] = row["first_total"] = None
    record = Record(row, roller, played.dice, played.working)
    step.add_roll(record)
    if played.card:
        step.set_drawn(state.drawn.after(deck_of(call.variant), played.card, result.card_goes))
    if roller.sheet:
        ledger.book(step, roller.sheet, roll_id, call.skill, played)
    return record


def _roll_each(step: Step, request: Request, rollers: list[Roller]) -> list[Row]:
    state, label = step.state, as_text(request.label, "label")
    request = request.against_present_total(step.db, state)
    calls: dict[int, Call] = {}
    rows = []
    with progress(len(rollers), "Rolling") as advance:
        for roller in rollers:
            try:
                if roller.character_id not in calls:
                    calls[roller.character_id] = request.situation(state, roller).call
                call = calls[roller.character_id]
                played = _play(
                    state, call, roller, SeededSource(state.seed, state.last_roll_id + 1)
                )
            except WildDieError as error:
                who = f"{roller.name}: " if roller.sheet else ""
                raise WildDieError(f"{who}{error} Nothing was rolled.", field=error.field) from None
            record = enter(step, call, played, roller, label)
            request.rulebook.replays.remember(record, call.variant, Replay(call, played))
            rows.append(record.row)
            if played.result.skill_pips:
                del calls[roller.character_id]  # the pip counts from the next roll on
            advance(1)
    request.rulebook.learn_class(call.variant)
    return rows


def _play(state: State, call: Call, roller: Roller, source: Source) -> Played:
    if roller.sheet:
        price(call, roller.sheet.points)
    return play(call, source, drawn=state.drawn)
