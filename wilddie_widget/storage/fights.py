"""How a campaign holds a fight, and everyone's conditions."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wilddie_widget.rules.checks import is_notation
from wilddie_widget.rules.conditions import OUT, Condition

from .connection import Connection

Who = tuple[int, int]
"""A sheet's id, and a trooper's number or 0."""
Conditions = Mapping[Who, tuple[Condition, ...]]
TableRows = list[tuple[object, ...]]


class Fighter(NamedTuple):
    """One in a fight. While the roll `roll_id` stands, its total and victory points are `rank`."""

    who: Who
    roll_id: int | None = None
    has_acted: bool = False
    rank: tuple[int, int] | None = None
    is_hidden: bool = False


class Fight(NamedTuple):
    """A fight as stored. `fighters` are as they joined it, and `check` is that of initiative.

    `turn` is a place among them, from 1, or 0 for the quickest who has yet to act. `first_roll`
    is the least id that a roll of this round can have, and `began` that for the whole fight. It
    `is_anew` if this round, though not the first, has had its own initiative.
    """

    check: str
    round: int
    turn: int
    began: int
    first_roll: int
    fighters: tuple[Fighter, ...]
    is_anew: bool = False


def load_fight(db: Connection) -> Fight | None:
    query = """SELECT fighters.*, total, victory_points, hidden
        FROM fighters LEFT JOIN rolls ON rolls.id = roll_id
        LEFT JOIN roll_details ON roll_details.id = roll_id ORDER BY fighters.id"""
    for _, check, number, turn, began, first, anew in db.execute("SELECT * FROM fight").fetchall():
        fighters = []
        for _, sheet, trooper, roll_id, acted, total, points, hidden in db.execute(query):
            rank = None if total is None else (total, points or 0)
            fighters.append(Fighter((sheet, trooper), roll_id, bool(acted), rank, bool(hidden)))
        return Fight(check, number, turn, began, first, tuple(fighters), bool(anew))
    return None


def read_conditions(rows: list[Any]) -> Conditions:
    held: dict[Who, tuple[Condition, ...]] = {}
    for _, sheet_id, trooper, name, value, rounds in rows:
        if not (value == OUT or is_notation(value)):
            raise ValueError(value)
        who = sheet_id, trooper
        held[who] = (*held.get(who, ()), Condition(name, value, rounds))
    return held


def fight_rows(fight: Fight | None) -> TableRows:
    if not fight:
        return []
    return [
        (fight.check, fight.round, fight.turn, fight.began, fight.first_roll, int(fight.is_anew))
    ]


def fighter_rows(fight: Fight | None) -> TableRows:
    return (
        [(*each.who, each.roll_id, int(each.has_acted)) for each in fight.fighters] if fight else []
    )


def condition_rows(conditions: Conditions) -> TableRows:
    return [(*who, *each) for who, held in conditions.items() for each in held]
