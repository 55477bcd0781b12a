"""Steps that change a roll already made: a choice, an amendment, or striking it out."""

from contextlib import suppress
from enum import Enum

from wilddie_widget.errors import FaceNeeded, WildDieError, closest, shown
from wilddie_widget.inputs import as_text
from wilddie_widget.results import Roll, history_row
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.points import point_title
from wilddie_widget.rules.variant import deck_of

from . import ledger, records, replay
from .records import Record
from .rolling import opposed, set_deck
from .rulebook import Rulebook
from .step import Step

_NOT_FROM_THE_DICE = ("id", "time", "session", "character", "label", "note")


class Keep(Enum):
    """The default of `amend`'s keywords, for which None means "clear it"."""

    KEEP = "keep"

    def __repr__(self) -> str:
        return "KEEP"


KEEP = Keep.KEEP


def choose(step: Step, rulebook: Rulebook, choice: object, roll: object, wild: object) -> Roll:
    db, state = step.db, step.state
    record = records.latest(db, state) if roll is None else records.find(db, state, roll)
    if reason := replay.why_closed(db, state, record):
        raise WildDieError(f"Roll {record.id} takes no more choices: {reason}.", field="choice")
    call, before = replay.as_it_stands(rulebook, state, record)
    answer = _offered(record, before, choice)
    played = replay.replay(state, record, call, (*before.chosen, answer), wild)
    revised = _rejudge(step, record, call, played, record.row["first_total"])
    if (
        played.card
        and played.card == before.card
        and played.result.card_goes != before.result.card_goes
    ):
        set_deck(step, state.drawn.moved(played.card, played.result.card_goes))
    _rewrite(step, revised)
    words = next(each.options[answer] for each in before.questions if answer in each.options)
    step.label = f"choosing “{words}” on roll {record.id}"
    return revised.as_roll(rulebook, replay.affordable(revised, played))


def amend(
    step: Step,
    rulebook: Rulebook,
    roll: object,
    difficulty: object,
    wild: object,
    /,
    **words: object,
) -> Roll:
    record = records.find(step.db, step.state, roll)
    record.row.update({key: as_text(text, key) for key, text in words.items() if text is not KEEP})
    if difficulty is not KEEP:
        record = _with_difficulty(step, rulebook, record, difficulty, wild)
    elif wild is not None:
        raise WildDieError(
            "wild gives the further faces that a new difficulty calls for. To correct a face, "
            "void the roll and enter it again.",
            field="wild",
        )
    _rewrite(step, record)
    step.label = f"amending roll {record.id}"
    return replay.present(step.db, step.state, rulebook, record)


def void(step: Step, roll: object) -> None:
    record = records.find(step.db, step.state, roll)
    if record.roller.sheet:
        ledger.strike(step, record.roller.sheet, record.id, record.row["skill"])
    step.replace("rolls", record.id, None)
    step.replace("voided", record.id, (record.id,))
    step.state.tallies.forget(record.id)
    step.label = f"voiding roll {record.id}"


def _offered(record: Record, played: Played, choice: object) -> str:
    """Return `choice` if it is open and can be paid for, or refuse it."""
    choices = [each for asked in replay.affordable(record, played) for each in asked.options]
    if isinstance(choice, str):
        if choice in choices:
            return str(choice)
        for question in played.questions:
            if choice in question.options:
                raise WildDieError(
                    f"{choice} costs a {point_title(question.cost)}, and {record.roller.name} "
                    "has none. Award one first.",
                    field="choice",
                )
    hint = closest(choice, choices) if isinstance(choice, str) else ""
    raise WildDieError(
        f"Roll {record.id} has no open choice {shown(choice)}.{hint} "
        f"Its open choices: {', '.join(choices) or 'none'}.",
        field="choice",
    )


def _with_difficulty(
    step: Step, rulebook: Rulebook, record: Record, difficulty: object, wild: object
) -> Record:
    db, state = step.db, step.state
    if isinstance(difficulty, Roll) and difficulty.id == record.id:
        raise WildDieError(
            "A roll cannot oppose itself. Give the other side's roll.", field="difficulty"
        )
    call = replay.stored_call(rulebook, record, opposed(db, state, difficulty))
    if call.difficulty == record.row["difficulty"] and wild is None:
        return record
    if not replay.is_rollers_latest(db, record):
        raise WildDieError(
            f"{record.roller.name or 'Its roller'} has rolled since roll {record.id}, so its "
            "difficulty stands. Void it, or add a note.",
            field="difficulty",
        )
    _, before = replay.as_it_stands(rulebook, state, record)
    played = replay.replay(state, record, call, before.chosen, wild)
    revised = _rejudge(step, record, call, played, record.row["first_total"])
    with suppress(FaceNeeded):  # under a user's rule, the defaults may need dice never thrown
        revised.row["first_total"] = replay.replay(state, revised, call, ()).total
    return revised


def _rejudge(step: Step, record: Record, call: Call, played: Played, first_total: int) -> Record:
    """Book the difference that a replay makes, and return the roll as it leaves it."""
    if sheet := record.roller.sheet:
        ledger.rebook(step, sheet, record.id, played.points, call.skill, played.result.skill_pips)
    if played.card and not record.row["card"]:
        set_deck(
            step,
            step.state.drawn.after(deck_of(call.variant), played.card, played.result.card_goes),
        )
    kept = {column: record.row[column] for column in _NOT_FROM_THE_DICE}
    row = history_row(call, played, first_total=first_total, **kept)
    return Record(row, record.roller, played.dice, played.working)


def _rewrite(step: Step, record: Record) -> None:
    step.replace("rolls", record.id, record.stored())
    step.state.tallies.forget(record.id)
