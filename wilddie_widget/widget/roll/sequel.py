"""The next stage of an attack: damage after a hit, and a wound after damage."""

import math
from typing import Literal

from msgspec import Struct

from wilddie_widget.results import wording_of
from wilddie_widget.rules.wounds import condition_of, stacked
from wilddie_widget.table.settling import awaits_damage, is_current
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.table.standing import Standing

from .appeal import changed_opponent


class Sequel(Struct):
    """What is due next. A wound has its `title`, and what it `gives` on top of earlier ones."""

    stage: Literal["damage", "wound", "applied"]
    title: str = ""
    gives: str = ""


def sequel_of(standing: Standing, now: Snapshot) -> Sequel | None:
    """Offer nothing on the strength of a verdict that can still be judged again."""
    is_in_doubt = changed_opponent(now, standing.record) and standing.can_amend
    return None if is_in_doubt else _next_stage(standing, now)


def _next_stage(standing: Standing, now: Snapshot) -> Sequel | None:
    record, words = standing.record, wording_of(standing.roll)
    track, target = words.glossary.wounds, record.target
    if not (track and target.is_in_play and is_current(now.state, record)):
        return None
    if record.settled:
        wound = words.wound if record.settled == "wound" else None
        return Sequel("applied", condition_of(wound).name) if wound else None
    if words.wound:
        held = now.state.conditions_of(target)
        dealt, result = map(condition_of, (words.wound, stacked(track, held, words.wound)))
        cost = "out of action" if result.is_out else result.modifier
        lasts = f" for {result.rounds} rounds" if result.rounds else ""
        becomes = "" if result == dealt else f"now {result.name.lower()}, "
        return Sequel("wound", dealt.name, becomes + cost + lasts)
    return Sequel("damage") if awaits_damage(record) else None


class Due(Struct):
    """A roll of the fight whose damage is still to be rolled, or its wound applied."""

    id: int
    stage: Literal["damage", "wound"]
    words: str


def due_in(now: Snapshot) -> list[Due]:
    """Return those of the fight, oldest first."""
    first, due = now.state.fight.began if now.state.fight else math.inf, []
    for each in reversed([*now.rolls.values()]):
        record = each.record
        is_open = record.id >= first and record.target.sheet and not record.settled
        may_be_due = is_open and (record.row["effect"] or awaits_damage(record))
        if may_be_due and (sequel := _next_stage(each, now)) and sequel.stage != "applied":
            what = sequel.title or f"{record.roller.name} hits".lstrip()
            words = f"{what}{' for' * bool(sequel.title)} {record.target.name}"
            due.append(Due(record.id, sequel.stage, words))
    return due
