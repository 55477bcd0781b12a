"""Finding the ids of the rolls that a filter lets through, with as little reading as can be."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from operator import add

from wilddie_widget.inputs import name_key

from .connection import Connection
from .filters import EVERYTHING, SEARCHED, HistoryFilter
from .state import State

_ROLLER = """coalesce((SELECT name FROM characters WHERE id = character_id), '')
    || CASE WHEN trooper THEN ' ' || trooper ELSE '' END"""
_SEARCHED_TEXT = " || char(10) || ".join(
    _ROLLER if column == "character" else f'"{column}"' for column in SEARCHED
)
_MANY = 500  # rolls with one value, past which no index counts as narrower than another


def all_ids(db: Connection, state: State, wanted: HistoryFilter) -> Sequence[int]:
    """Return the ids in order. Asked again, it reads only the latest rolls."""
    where, values = condition(db, state, wanted, indexed=wanted not in state.tallies)
    query = f"SELECT id FROM rolls WHERE {where} AND id > ? AND id <= ? ORDER BY id"

    def scan(after: int, up_to: int) -> "array[int]":
        return array("I", [roll_id for (roll_id,) in db.execute(query, (*values, after, up_to))])

    return state.tallies.total(wanted, state.last_roll_id, scan, add)


def newest_ids(
    db: Connection, state: State, wanted: HistoryFilter, below: int, limit: int
) -> Sequence[int]:
    """Return the last `limit` ids that are under `below`, in order."""
    if wanted in state.tallies:
        ids = all_ids(db, state, wanted)
        end = bisect_left(ids, below)
        return ids[max(end - limit, 0) : end]
    where, values = condition(db, state, wanted)
    query = f"SELECT id FROM rolls WHERE {where} AND id < ? ORDER BY id DESC LIMIT ?"
    ids = sorted(roll_id for (roll_id,) in db.execute(query, (*values, below, limit)))
    has_seen_all = len(ids) < limit and below > state.last_roll_id
    if has_seen_all and wanted != EVERYTHING:

        def known(after: int, up_to: int) -> "array[int]":
            return array("I", [roll_id for roll_id in ids if after < roll_id <= up_to])

        state.tallies.total(wanted, state.last_roll_id, known, add)
    return ids


def condition(
    db: Connection, state: State, wanted: HistoryFilter, *, indexed: bool = True
) -> tuple[str, list[object]]:
    """Return a filter as SQL on the `rolls` table, and the values to bind."""
    equal = wanted.picked
    if name := equal.pop("character", ""):
        equal |= _whose(db, state, name)
    narrowest = _narrowest(db, equal) if indexed else ""
    # A + keeps SQLite, which has no statistics here, from that column's index.
    terms = [f"{'' if column in (narrowest, 'trooper') else '+'}{column} = ?" for column in equal]
    values = list(equal.values())
    if text := wanted.sought:
        terms.append(f"instr(folded({_SEARCHED_TEXT}), ?)")
        values.append(text)
    return " AND ".join(terms) or "1", values


def _whose(db: Connection, state: State, name: str) -> dict[str, object]:
    """Return the values that pick out a name's rolls, with `trooper` wherever it has but one."""
    if trooper := state.as_trooper(name):
        return {"character_id": trooper.character_id, "trooper": trooper.trooper}
    sheet = state.names.get(name_key(name))
    whose: dict[str, object] = {"character_id": sheet.id if sheet else None}
    query = "SELECT 1 FROM rolls WHERE character_id = :character_id AND trooper > 0 LIMIT 1"
    return whose if db.execute(query, whose).fetchall() else whose | {"trooper": 0}


def _narrowest(db: Connection, equal: dict[str, object]) -> str:
    """Return the column whose index leads to the fewest rolls, or "" if none would help."""
    if equal.keys() & {"variant", "outcome"}:
        db.index_for_filters()
    query = "SELECT count(*) FROM (SELECT 1 FROM rolls WHERE {} = ? LIMIT ?)"
    sizes = {
        column: db.execute(query.format(column), (value, _MANY)).fetchone()[0]
        for column, value in equal.items()
        if column != "trooper"
    }
    if "trooper" not in equal and sizes.get("character_id") == _MANY:
        del sizes["character_id"]  # its index goes by trooper, so all would have to be sorted
    return min(sizes, key=sizes.__getitem__, default="")
