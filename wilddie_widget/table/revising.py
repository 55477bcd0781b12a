"""Steps that change a roll already made: a choice, an amendment, or striking it out."""

from contextlib import suppress
from enum import Enum

from wilddie_widget.errors import FaceNeeded, WildDieError, closest, shown
from wilddie_widget.inputs import as_flag, as_text
from wilddie_widget.results import Roll
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.points import a_point
from wilddie_widget.rules.variant import deck_of
from wilddie_widget.storage import rolls
from wilddie_widget.storage.rolls import Record
from wilddie_widget.storage.step import Step

from . import kinds, ledger
from .lookup import find_roll, latest_roll, other_side
from .replays import Replay, as_it_stands, play_again, stored_call
from .rolling import row_of, skill_to_improve, take_card
from .rulebook import Rulebook
from .settling import after_voiding, can_be_judged_again
from .standing import WHAT_FOLLOWED, Standing, as_roll, standing_of, why_closed

_KEPT_THROUGH_A_REPLAY = (
    "id",
    "time",
    "session",
    "label",
    "note",
    "first_total",
    "opposes",
    "hidden",
)


class Keep(Enum):
    """The default of `amend`'s keywords, for which None means "clear it"."""

    KEEP = "keep"

    def __repr__(self) -> str:
        return "KEEP"


KEEP = Keep.KEEP


def choose(step: Step, rulebook: Rulebook, choice: object, roll: object, wild: object) -> Roll:
    db, state = step.db, step.state
    record = latest_roll(db, state) if roll is None else find_roll(db, state, roll)
    if reason := why_closed(state, record):
        raise WildDieError(f"Roll {record.id} takes no more choices: {reason}.", field="choice")
    # Played anew, not remembered, since a rule that has changed must not rewrite the roll.
    replay = as_it_stands(state, record, rulebook.rule_of(record.row))
    call, before = replay.call, replay.played
    kinds.adopt(step, rulebook, call.variant)
    answer = _offered(record, replay, choice)
    played = play_again(state, record, call, (*before.chosen, answer), wild)
    revised = _rejudge(step, record, call, before, played)
    goes = played.result.card_goes
    if played.card and played.card == before.card and goes != before.result.card_goes:
        deck = deck_of(call.variant)
        step.set_drawn(deck, state.drawn_from(deck).moved(played.card, goes))
    step.rewrite_roll(revised)
    rulebook.replays.remember(revised, call.variant, Replay(call, played))
    words = next(each.options[answer] for each in before.questions if answer in each.options)
    step.label = f"choosing “{words}” on roll {record.id}"
    return as_roll(revised, call.variant, played)


def amend(
    step: Step,
    rulebook: Rulebook,
    roll: object,
    difficulty: object,
    wild: object,
    hidden: object,
    /,
    **words: object,
) -> Roll:
    record = find_roll(step.db, step.state, roll)
    record.row.update({key: as_text(text, key) for key, text in words.items() if text is not KEEP})
    was_hidden = record.row["hidden"]
    if hidden is not KEEP:
        record.row["hidden"] = as_flag(hidden, "hidden")
    if difficulty is not KEEP:
        record = _with_difficulty(step, rulebook, record, difficulty, wild)
    elif wild is not None:
        raise WildDieError(
            "wild gives the further faces that a new difficulty calls for. To correct a face, "
            "void the roll and enter it again.",
            field="wild",
        )
    step.rewrite_roll(record)
    change = {(True, False): "revealing", (False, True): "hiding"}
    step.label = f"{change.get((was_hidden, record.row['hidden']), 'amending')} roll {record.id}"
    return Standing(record, step.state, rulebook).roll


def judge_anew(step: Step, rulebook: Rulebook, roll_id: int, other_id: int, wild: object) -> None:
    """Judge a roll against the other side's present total, and any other answer that still can."""
    other = standing_of(step.db, step.state, rulebook, other_id).roll
    amend(step, rulebook, roll_id, other, wild, KEEP)
    for each in rolls.aimed(step.db, step.state):
        if each.row["opposes"] == other_id and each.row["difficulty"] != other.total:
            with suppress(WildDieError):  # It is closed, or needs real dice and its own click.
                amend(step, rulebook, each.id, other, None, KEEP)
    step.label = f"judging again the answers to roll {other_id}"


def void(step: Step, rulebook: Rulebook, roll: object) -> None:
    record = find_roll(step.db, step.state, roll)
    if sheet := record.roller.sheet:
        was = None
        with suppress(Exception):  # Voiding is the way out when a user's rule has broken.
            if replay := Standing(record, step.state, rulebook).replay:
                was = replay.played
        ledger.strike(step, sheet, record.id, record.row["skill"], was)
    step.void_roll(record.id)
    after_voiding(step, record)
    has_wounded = record.settled == "wound" and record.target.sheet
    step.label = f"voiding roll {record.id}" + ", whose wound stays" * bool(has_wounded)


def _offered(record: Record, replay: Replay, choice: object) -> str:
    """Return `choice` if it is open and can be paid for, or refuse it."""
    choices = as_roll(record, replay.call.variant, replay.played).choices
    if isinstance(choice, str):
        if choice in choices:
            return str(choice)
        for question in replay.played.questions:
            if choice in question.options:
                raise WildDieError(
                    f"“{question.options[choice]}” costs {a_point(question.cost)}, and "
                    f"{record.roller.name} has none. Award one first.",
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
    db, state, variant = step.db, step.state, rulebook.rule_of(record.row)
    if isinstance(difficulty, Roll) and difficulty.id == record.id:
        raise WildDieError(
            "A roll cannot oppose itself. Give the other side's roll.", field="difficulty"
        )
    other = other_side(db, state, difficulty)
    call = stored_call(record, variant, other.row["total"] if other else difficulty)
    is_same = call.difficulty == record.row["difficulty"]
    if other:
        record.row["opposes"], record = other.id, record._replace(target=other.roller)
    elif not is_same:
        record.row["opposes"] = None
    if is_same and wild is None:
        return record
    if (sequel := WHAT_FOLLOWED.get(record.settled)) and record.is_latest:
        raise WildDieError(
            f"The difficulty of roll {record.id} stands, since {sequel}. Undo that first.",
            field="difficulty",
        )
    if not can_be_judged_again(record):
        raise WildDieError(
            f"{record.roller.name or 'Its roller'} has rolled since roll {record.id}, so its "
            "difficulty stands. Void it, or add a note.",
            field="difficulty",
        )
    before = as_it_stands(state, record, variant).played
    kinds.adopt(step, rulebook, variant)
    played = play_again(state, record, call, before.chosen, wild)
    revised = _rejudge(step, record, call, before, played)
    with suppress(FaceNeeded):  # under a user's rule, the defaults may need dice never thrown
        revised.row["first_total"] = play_again(state, revised, call, ()).total
    return revised


def _rejudge(step: Step, record: Record, call: Call, before: Played, played: Played) -> Record:
    """Book the difference that a replay makes, and return the roll as it leaves it."""
    if sheet := record.roller.sheet:
        ledger.rebook(step, sheet, record.id, skill_to_improve(call, record.roller), before, played)
    if played.card and not record.row["card"]:
        take_card(step, call, played)
    kept = {column: record.row[column] for column in _KEPT_THROUGH_A_REPLAY}
    row = row_of(step.state, call, played, record.roller, **kept)
    return record._replace(row=row, thrown=played.dice)
