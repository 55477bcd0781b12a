"""Every change to points and traits goes through here, so the ledger always sums to the sheets."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement

from wilddie_widget.rules.checks import PIPS_PER_DIE, Check, add_pips, parse_check, trait_key
from wilddie_widget.rules.playing import Played
from wilddie_widget.storage import entries
from wilddie_widget.storage.state import Sheet
from wilddie_widget.storage.step import Step


def change_points(
    step: Step, sheet: Sheet, changes: Mapping[str, int], roll_id: int | None = None
) -> None:
    """Add or take points, taking no more than there are."""
    for kind, wanted in changes.items():
        if change := max(wanted, -sheet.points[kind]):
            step.add_points(sheet, kind, change, roll_id)


def change_traits(
    step: Step, sheet: Sheet, changes: Mapping[str, str | None], roll_id: int | None = None
) -> None:
    """Write traits, spelled as on the sheet, that leave it valid. None removes one."""
    before, after = sheet.traits, merged(sheet.traits, changes)
    old_shares, new_shares = own_shares(before, changes), own_shares(after, changes)
    for name, value in changes.items():
        if value != before.get(name):
            pips = _pips(old_shares.get(name)), _pips(new_shares.get(name))
            step.write_trait(sheet, name, value, pips, roll_id)
    sheet.traits = {name: after[name] for _, name in sheet.ever_had.values() if name in after}


def grant_pips(step: Step, sheet: Sheet, skill: str, count: int, roll_id: int) -> None:
    if count and skill in sheet.traits:
        value = add_pips(sheet.traits[skill], count, sheet.traits)
        change_traits(step, sheet, {skill: value}, roll_id)


def book(step: Step, sheet: Sheet, roll_id: int, skill: str, played: Played) -> None:
    """Enter a new roll's points and pips."""
    _settle(step, sheet, roll_id, played.points, played.spent)
    grant_pips(step, sheet, skill, played.result.skill_pips, roll_id)


def rebook(
    step: Step, sheet: Sheet, roll_id: int, skill: str, was: Played | None, now: Played | None
) -> None:
    """Make what a roll has booked come to what it is `now`, as far as that is still there.

    The ledger, not the roll, says what is booked, so a point that could not be taken back is not
    given a second time. How the roll `was` only tells its cost from its gains, where it is known.
    """
    booked, taken = entries.booked_by(step.db, roll_id), entries.taken_by(step.db, roll_id)
    points, spent, pips = (now.points, now.spent, now.result.skill_pips) if now else ({}, {}, 0)
    owed = {kind: points.get(kind, 0) - booked.get(kind, 0) for kind in sheet.points}
    paid = was.spent if was else {}
    # No more is refunded than the ledger shows was taken.
    cost = {kind: max(spent.get(kind, 0) - paid.get(kind, 0), -taken.get(kind, 0)) for kind in owed}
    _settle(step, sheet, roll_id, owed, cost)
    pips_owed = pips - entries.pips_booked_by(step.db, roll_id)
    if pips_owed >= 0 or not entries.lowered_since(step.db, sheet, skill, roll_id):
        grant_pips(step, sheet, skill, pips_owed, roll_id)


def strike(step: Step, sheet: Sheet, roll_id: int, skill: str, was: Played | None) -> None:
    """Reverse all that a roll has booked.

    A refund may be of a point that a roll voided earlier gave, and could not take back because it
    was spent. That roll takes it now, so that the order of voiding does not matter.
    """
    before = dict(sheet.points)
    rebook(step, sheet, roll_id, skill, was, None)
    for earlier, kind, booked in entries.gains_of_voided_rolls(step.db, sheet):
        if (refunded := sheet.points[kind] - before[kind]) > 0:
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


def _settle(
    step: Step, sheet: Sheet, roll_id: int, net: Mapping[str, int], cost: Mapping[str, int]
) -> None:
    """Change points by `net`, with one row for the `cost` in it and another for the rest."""
    for kind in {**cost, **net}:
        paid = cost.get(kind, 0)
        changes = [-paid, net.get(kind, 0) + paid]
        if paid > sheet.points[kind]:  # it spends what it has earned
            changes.reverse()
        for change in changes:
            change_points(step, sheet, {kind: change}, roll_id)


def _pips(share: Check | None) -> int:
    return share.dice * PIPS_PER_DIE + share.pips if share else 0
