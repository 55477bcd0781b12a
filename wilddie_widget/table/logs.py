"""Reading rolls back from any file that holds them."""

import os
from pathlib import Path

from wilddie_widget.chance import History
from wilddie_widget.errors import WildDieError, refuses_unknown_keywords, shown, warn
from wilddie_widget.files import FileSource, is_sqlite, read_log_file
from wilddie_widget.rules import Variant
from wilddie_widget.table.campaign import read_campaign
from wilddie_widget.variants.registry import BUILT_IN, resolve_variant


@refuses_unknown_keywords
def read_log(
    path: FileSource, *, variant: str | Variant | None = None, day_first: bool | None = None
) -> History:
    """Read an export, a log kept by hand, or a campaign (which is only read) as history rows.

    A row that is left out is named, with its line and the cause, in a `WildDieWarning` and in the
    rows' `notes`.

    Args:
        path: The file. Pasted text, uploaded bytes or a DataFrame will do too.
        variant: The rule that was played, for rows that do not name one; or your own house
            rule, for those that name it.
        day_first: Whether 01/02/2026 is in February, where the log itself does not show it.
    """
    if day_first not in (None, True, False):
        raise WildDieError(
            f"day_first is True, False or None, not {shown(day_first)}.", field="day_first"
        )
    rule = None if variant is None else resolve_variant(variant)
    known = BUILT_IN if rule is None else {**BUILT_IN, rule.name: type(rule)}
    if isinstance(path, str | os.PathLike) and is_sqlite(path):
        return History(read_campaign(Path(path).expanduser()), variants=known)
    rows, warning = read_log_file(path, variant=rule, day_first=day_first)
    if warning:
        warn(warning)
    return History(rows, rows.notes, known)
