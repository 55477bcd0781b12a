"""The columns that a statistic groups its rolls by."""

from collections.abc import Collection, Sequence
from typing import Any

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.logs import no_column


def read_by(by: object, known: Collection[str] | None = None) -> tuple[str, ...]:
    """Return the columns to group by, given as None, a name or a list of names."""
    names: Sequence[Any] = [] if by is None else by if isinstance(by, list | tuple) else [by]
    for name in names:
        if not isinstance(name, str):
            raise WildDieError(
                f"by takes a column's name, a list of names or None, not {shown(by)}.", field="by"
            )
        if known is not None and name not in known:
            raise no_column(name, known)
    return tuple(dict.fromkeys(names))
