"""Every change to points and traits goes through here, so the ledger always sums to the sheets."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement

from wilddie_widget.results import Columns, Rows
from wilddie_widget.rules.checks import PIPS_PER_DIE, Check, add_pips, parse_check, trait_key
from wilddie_widget.rules.points import POINTS

from .connection import Connection
from .state import Sheet, State
from .step import Step

LEDGER_COLUMNS: Columns = {
    "time": str,
    "session": int,
    "character": str,
    "what": str,
    "change": int,
    "balance": int,
    "roll_id": int,
    "value": str,
}


def change_points(
    step: Step, sheet: Sheet, changes: Mapping[str, int], roll_id: int | None = None
) -> None:
    """Add or take points, taking no more than there are."""
    for kind, wanted in changes.items():
        if change := max(wanted, -sheet.points[kind]):
            sheet.points[kind] += change
            step.replace("characters", sheet.id, sheet.row())
            _enter(step, sheet, (kind, change, sheet.points[kind], roll_id, ""))


def change_traits(
    step: Step, sheet: Sheet, changes: Mapping[str, str | None], roll_id: int | None = None
) -> None:
    """Write traits, spelled as on the sheet, that leave it valid. None removes one."""
    before, after = sheet.traits, merged(sheet.traits, changes)
    old_shares, new_shares = own_shares(before, changes), own_shares(after, changes)
    for name, value in changes.items():
        if value == before.get(name):
            continue
        key = trait_key(name)
        if key in sheet.ever_had:
            trait_id = sheet.ever_had[key][0]
            step.replace("traits", trait_id, (trait_id, sheet.id, name, value))
        else:
            sheet.ever_had[key] = (step.add("traits", (None, sheet.id, name, value)), name)
        old, new = _pips(old_shares.get(name)), _pips(new_shares.get(name))
        _enter(step, sheet, (name, new - old, new, roll_id, value or ""))
    sheet.traits = {name: after[name] for _, name in sheet.ever_had.values() if name in after}


def grant_pips(step: Step, sheet: Sheet, skill: str, count: int, roll_id: int) -> None:
    if count and skill in sheet.traits:
        value = add_pips(sheet.traits[skill], count, sheet.traits)
        change_traits(step, sheet, {skill: value}, roll_id)


def rebook(
    step: Step, sheet: Sheet, roll_id: int, points: Mapping[str, int], skill: str, pips: int
) -> None:
    """Make what a roll has booked come to `points` and `pips`, as far as they are still there.

    The ledger, not the roll, says what is booked, so a point that could not be taken back is not
    given a second time.
    """
    booked: dict[str, int] = dict(
        step.db.execute(
            "SELECT what, sum(change) FROM ledger WHERE roll_id = ? GROUP BY what", (roll_id,)
        )
    )
    owed = {kind: points.get(kind, 0) - booked.get(kind, 0) for kind in POINTS}
    change_points(step, sheet, owed, roll_id)
    pips_owed = pips - booked.get(skill, 0)
    if pips_owed >= 0 or not _lowered_since(step.db, sheet, skill, roll_id):
        grant_pips(step, sheet, skill, pips_owed, roll_id)


def strike(step: Step, sheet: Sheet, roll_id: int, skill: str) -> None:
    """Reverse all that a roll has booked.

    A refund may be of a point that a roll voided earlier gave, and could not take back because it
    was spent. That roll takes it now, so that the order of voiding does not matter.
    """
    before = dict(sheet.points)
    rebook(step, sheet, roll_id, {}, skill, 0)
    still_booked = step.db.execute(
        """SELECT roll_id, what, sum(change) FROM voided CROSS JOIN ledger ON roll_id = voided.id
        WHERE character_id = ? GROUP BY roll_id, what HAVING sum(change) > 0""",
        (sheet.id,),
    )
    for earlier, kind, booked in still_booked.fetchall():
        if kind in POINTS and (refunded := sheet.points[kind] - before[kind]) > 0:
            change_points(step, sheet, {kind: -min(booked, refunded)}, earlier)


def merged(traits: Mapping[str, str], changes: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in {**traits, **changes}.items() if value is not None}


def own_shares(traits: Mapping[str, str], names: Iterable[str]) -> dict[str, Check]:
    """Return the dice and pips written in some traits' values, without the traits they name."""
    spellings = {trait_key(name): name for name in traits}
    shares = {}
    for name in traits.keys() & names:
        # Passing only the traits that it could name keeps a long sheet from costing its square.
        parts = re.split("([+-])", trait_key(traits[name]))
        spans = combinations_with_replacement(range(0, len(parts), 2), 2)
        keys = {"".join(parts[first : last + 1]) for first, last in spans}
        named = {spellings[key]: "0" for key in keys if key in spellings}
        shares[name] = parse_check(traits[name], named)
    return shares


def ledger_rows(db: Connection, state: State) -> Rows:
    entries = db.execute("SELECT * FROM ledger ORDER BY id")
    rows = (
        dict(zip(LEDGER_COLUMNS, (time, session, state.sheets[owner].name, *rest), strict=True))
        for _, time, session, owner, *rest in entries
    )
    return Rows(rows, LEDGER_COLUMNS)


def _pips(share: Check | None) -> int:
    return share.dice * PIPS_PER_DIE + share.pips if share else 0


def _lowered_since(db: Connection, sheet: Sheet, skill: str, roll_id: int) -> bool:
    """Tell whether the GM has already cut the skill down by hand since the roll raised it."""
    found = db.execute(
        """SELECT 1 FROM ledger INDEXED BY ledger_by_roll
        WHERE roll_id IS NULL AND character_id = ? AND what = ? AND change < 0
        AND id > (SELECT min(id) FROM ledger WHERE roll_id = ?)""",
        (sheet.id, skill, roll_id),
    )
    return bool(found.fetchall())


def _enter(step: Step, sheet: Sheet, entry: tuple[str, int, int, int | None, str]) -> None:
    step.add("ledger", (None, step.time, step.state.session, sheet.id, *entry))
