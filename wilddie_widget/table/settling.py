"""What has come of a hit or of its damage, so that neither is lost and neither counts twice."""

from collections.abc import Callable, Iterable

from wilddie_widget.errors import WildDieError
from wilddie_widget.storage import rolls
from wilddie_widget.storage.rolls import Record, Settled
from wilddie_widget.storage.state import Roller, State
from wilddie_widget.storage.step import Step

from .lookup import find_roll


def is_current(state: State, record: Record) -> bool:
    """Tell whether a roll is of this game session, or of a fight that has gone on into it."""
    is_of_the_fight = state.fight is not None and record.id >= state.fight.began
    return is_of_the_fight or record.row["session"] == state.session


def awaits_damage(record: Record) -> bool:
    return record.stage == "attack" and bool(record.row["success"]) and not record.settled


def can_be_judged_again(record: Record) -> bool:
    """Tell whether a roll is its roller's latest, or a hit or wound that is still to be settled."""
    awaits_wound = record.stage == "damage" and bool(record.row["effect"]) and not record.settled
    return record.is_latest or awaits_damage(record) or awaits_wound


def settle(step: Step, ids: Iterable[int | None], how: Settled) -> None:
    """Say what has come of those of some rolls that there still are."""
    for each in rolls.with_ids(step.db, step.state, filter(None, ids)):
        step.rewrite_roll(each._replace(settled=how))


def skip(step: Step, roll_id: int) -> None:
    record = find_roll(step.db, step.state, roll_id)
    if record.settled:
        raise WildDieError(f"Roll {roll_id} is settled already.")
    settle(step, [roll_id], "skipped")
    step.label = f"skipping the {'damage' if awaits_damage(record) else 'wound'} of roll {roll_id}"


def skip_those_on(step: Step, is_past_harm: Callable[[Roller], bool]) -> None:
    """Drop the fight's unsettled hits and wounds on some targets."""
    waiting = rolls.with_ids(step.db, step.state, rolls.unsettled(step.db, step.state))
    settle(step, [each.id for each in waiting if is_past_harm(each.target)], "skipped")


def damage_dealing(step: Step, target: Roller, wound: str) -> Record | None:
    """Find the latest damage roll that has yet to give someone this wound."""
    for each in rolls.aimed(step.db, step.state):
        is_waiting = not each.settled and is_current(step.state, each)
        if is_waiting and (each.target.who, each.row["effect"]) == (target.who, wound):
            return each
    return None


def after_voiding(step: Step, voided: Record) -> None:
    """Let a hit have its voided damage rolled again, and a voided hit's damage wound nobody."""
    if voided.settled == "damage":
        later = rolls.aimed(step.db, step.state)
        unapplied = [each.id for each in later if each.hit == voided.id and not each.settled]
        settle(step, unapplied, "skipped")
    elif not voided.settled:
        settle(step, [voided.hit], "")
