"""Turning whatever a user passes into history rows."""

import math
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from operator import contains, itemgetter
from typing import Any

from wilddie_widget.chance import History
from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.files import column_headed, frame_columns, history_from_frame, is_frame
from wilddie_widget.limits import MAX_LISTED_ITEMS
from wilddie_widget.results import HISTORY_COLUMNS, Roll, Row, Rows, blank_row
from wilddie_widget.rules.values import as_integer, is_flag
from wilddie_widget.table.logs import read_log
from wilddie_widget.table.table import Table
from wilddie_widget.variants.registry import BUILT_IN, resolve_variant

PATHS = (str, bytes, os.PathLike)


def read_by(by: object, known: Collection[str] | None = None) -> tuple[str, ...]:
    """Return the columns to group by, given as None, a name or a list of names."""
    names: Sequence[Any] = [] if by is None else by if isinstance(by, list | tuple) else [by]
    for name in names:
        if not isinstance(name, str):
            raise WildDieError(
                f"by takes a column's name, a list of names or None, not {shown(by)}.", field="by"
            )
        if known is not None and name not in known:
            raise _no_column(name, known)
    return tuple(dict.fromkeys(names))


def read_history(source: Any, variant: Any = None, own_columns: Sequence[str] = ()) -> History:
    """Return the rolls in a source, with those of its `own_columns` that a user has added."""
    source = unwrapped(source)
    if isinstance(source, Table):
        rows: Any = source.history
    elif isinstance(source, PATHS):
        rows = read_log(source, variant=variant)
    elif is_frame(source):
        rows = _frame_rows(source, variant, own_columns)
    else:
        rows = _listed_rows(source)
    for name in own_columns:
        if rows and name not in rows[0]:
            raise _no_column(name, rows[0])
    known = {**BUILT_IN, **getattr(rows, "variants", {}), **getattr(source, "variants", {})}
    if variant is not None:
        rule = resolve_variant(variant, known=known)
        known[rule.name] = type(rule)
    return History(rows, notes=getattr(rows, "notes", ()), variants=known)


def unwrapped(source: object) -> object:
    """Return the history of a widget, which may show a table or a log; or else the source."""
    if isinstance(source, Table) or is_frame(source):
        return source
    history = getattr(source, "history", None)
    return history if isinstance(history, Rows) else source


def as_list(source: object, wanted: str) -> list[Any]:
    """Return the items of a list, an array or an iterator, refusing one that has no end."""
    if isinstance(source, list):
        return source
    if not isinstance(source, Iterable) or isinstance(source, (Mapping, *PATHS)):
        raise WildDieError(f"Expected {wanted}, not {shown(source)}.")
    if hasattr(source, "tolist"):
        return as_list(source.tolist(), wanted)
    items = list(islice(source, MAX_LISTED_ITEMS + 1))
    if len(items) > MAX_LISTED_ITEMS:
        raise WildDieError(f"The limit is {MAX_LISTED_ITEMS:,} items. Pass fewer, or counts.")
    return items


def typed(value: object, name: str, kind: type) -> Any:
    """Return a value as its column's type, or None if it is missing, as NaN and NA are."""
    if value is None or type(value) is kind:
        return value
    if type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value)):
        return None
    number = as_integer(value)
    if kind is str:
        return str(value if number is None else number)
    if kind is bool and (is_flag(value) or number in {0, 1}):
        return bool(value)
    if kind is int and number is not None:
        return number
    wanted = "True or False" if kind is bool else "whole numbers"
    raise WildDieError(f"The column {name} takes {wanted}, not {shown(value)}.")


def _frame_rows(frame: Any, variant: Any, own_columns: Sequence[str]) -> list[Row]:
    is_history = len(frame_columns(frame, ["variant", "code"])) == 2
    rows = history_from_frame(frame) if is_history else read_log(frame, variant=variant)
    for name, values in frame_columns(frame, own_columns).items():
        if len(values) != len(rows):
            raise WildDieError(
                f"Some rows cannot be read, so {shown(name)} cannot be matched to the rest. "
                f"Mend or drop them. {' '.join(rows.notes[:2])}"
            )
        for row, value in zip(rows, values, strict=True):
            row[name] = value
    return rows


def _listed_rows(source: object) -> list[Row]:
    wanted = "a table, its history, a DataFrame of it, or the path of a log"
    rows = as_list(source, wanted)
    if _is_clean(rows):
        return rows
    cleaned, blank = [], blank_row()
    for item in rows:
        row = item.to_dict() if isinstance(item, Roll) else item
        if not isinstance(row, Mapping) or "variant" not in row:
            raise WildDieError(f"Expected {wanted}, but this holds {shown(item)}, not a roll.")
        values = (
            (name, typed(row.get(name), name, kind)) for name, kind in HISTORY_COLUMNS.items()
        )
        cleaned.append({**row, **blank, **{name: v for name, v in values if v is not None}})
    return cleaned


def _is_clean(rows: list[Any]) -> bool:
    """Tell, far more quickly than cleaning them, that rows are as a table gives them."""
    if not all(type(row) is dict and row.keys() >= HISTORY_COLUMNS.keys() for row in rows):
        return False
    values = itemgetter(*HISTORY_COLUMNS)
    allowed = [{kind, type(blank_row()[name])} for name, kind in HISTORY_COLUMNS.items()]
    shapes = {tuple(map(type, values(row))) for row in rows}
    return all(all(map(contains, allowed, shape)) for shape in shapes)


def _no_column(name: str, known: Collection[str]) -> WildDieError:
    names = [str(each) for each in known]
    meant = column_headed(name)
    hint = closest(meant if meant in names else name, names) or f" Use one of {', '.join(names)}."
    return WildDieError(f"There is no column {shown(name)} to group by.{hint}", field="by")
