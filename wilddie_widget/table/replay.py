"""Playing a stored roll again, which is how its choices are found and answered.

A replay takes the dice and pips as they were rolled, not today's traits. Every spend is open to
it, since what was chosen is paid for; the roller's points decide only what is offered next.
"""

from collections.abc import Sequence
from contextlib import suppress

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.results import Roll
from wilddie_widget.results.replay import call_of, later_faces, reproduces
from wilddie_widget.results.replay import replay as replay_row
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.sources import SeededSource, Source, TypedSource, read_faces
from wilddie_widget.rules.turn import Question

from .connection import Connection
from .records import IS_A_THROW, Record
from .rulebook import Rulebook, playable
from .state import State


def stored_call(rulebook: Rulebook, record: Record, difficulty: object) -> Call:
    row = record.row
    if not row["code"]:
        raise WildDieError(f"Roll {record.id} is a closing draw, which has no dice to judge.")
    variant = playable(rulebook.look_up(row["variant"], row["variant_options"]))
    return call_of(row, variant, difficulty)._replace(check=row["check"], skill=row["skill"])


def replay(
    state: State, record: Record, call: Call, chosen: Sequence[str], wild: object = None
) -> Played:
    """Play a roll's own dice and card. `wild` gives any further faces of real dice."""
    row, further = record.row, read_faces(wild, "wild")
    thrown = later_faces(row)
    source: Source
    if row["physical"]:
        source = TypedSource(
            row["faces"], thrown + further, None, state.seed, record.id, spare_ok=True
        )
    elif further:
        raise WildDieError(
            f"The computer threw roll {record.id}, so it takes no real dice. Leave wild out.",
            field="wild",
        )
    else:
        source = SeededSource(state.seed, record.id)
    played = replay_row(row, call, chosen, source=source, drawn=state.drawn)
    if spare := further[max(len(played.wild) - len(thrown), 0) :]:
        raise WildDieError(
            f"This roll has no use for {shown(spare)}, left over in wild. Give only the faces "
            "that it still needs.",
            field="wild",
        )
    return _with_unused_dice(played, record) if row["physical"] else played


def _with_unused_dice(played: Played, record: Record) -> Played:
    """Keep real dice that a new difficulty has called off. They fell, and may count again."""
    later = [die for die in record.thrown if die.role != "ordinary"]
    unused = [die._replace(mark="dropped") for die in later[len(played.wild) :]]
    faces = [die.face for die in unused]
    return played._replace(dice=(*played.dice, *unused), wild=(*played.wild, *faces))


def as_it_stands(rulebook: Rulebook, state: State, record: Record) -> tuple[Call, Played]:
    """Play a roll as it was played, or refuse if its rule no longer makes the same of it."""
    call = stored_call(rulebook, record, record.row["difficulty"])
    chosen = tuple(record.row["chosen"].split())
    with suppress(WildDieError):  # such as a real die that the rule did not use to ask for
        played = replay(state, record, call, chosen)
        same_dice = [die.sides for die in played.dice] == [die.sides for die in record.thrown]
        if same_dice and played.chosen == chosen and reproduces(record.row, call, played):
            return call, played
    raise WildDieError(
        f"The rule {record.row['variant']!r} has changed since roll {record.id}, and would now "
        "give it other dice or another result. Void it and roll again, or assign the rule as it "
        "was to the table's variant.",
        field="variant",
    )


def is_rollers_latest(db: Connection, record: Record) -> bool:
    query = f"""SELECT 1 FROM rolls
        WHERE character_id = ? AND trooper = ? AND id > ? AND {IS_A_THROW} LIMIT 1"""
    later = db.execute(query, (record.roller.character_id, record.roller.trooper, record.id))
    return not later.fetchall()


def why_closed(db: Connection, state: State, record: Record) -> str:
    """Say why a roll takes no more choices, or return "" if it does."""
    if record.row["session"] != state.session:
        return "a new game session has started"
    if record.roller.sheet and record.roller.sheet.retired:
        return f"{record.roller.name} has retired"
    if not is_rollers_latest(db, record):
        return f"{record.roller.name or 'its roller'} has rolled again"
    return ""


def affordable(record: Record, played: Played) -> tuple[Question, ...]:
    sheet = record.roller.sheet
    return tuple(q for q in played.questions if not (sheet and q.cost) or sheet.points[q.cost] > 0)


def present(db: Connection, state: State, rulebook: Rulebook, record: Record) -> Roll:
    """Return a roll with the choices that are open to it now."""
    if not why_closed(db, state, record):
        with suppress(WildDieError):  # a closing draw, or a house rule that is missing or changed
            return record.as_roll(
                rulebook, affordable(record, as_it_stands(rulebook, state, record)[1])
            )
    return record.as_roll(rulebook)
