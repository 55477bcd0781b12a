"""A list of flat dicts that knows its columns."""

import copy
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

from wilddie_widget.libraries import require

from . import markup

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

Row = dict[str, Any]
Columns = Mapping[str, type]

_PANDAS_TYPES = {int: "Int64", float: "float64", bool: "boolean", str: "string"}
_ROWS_SHOWN = 12


class Rows(list[Row]):
    """A real list of flat dicts, all with the same keys. Changing it changes nothing else.

    Attributes:
        columns: Each key, and the type of its values: int, float, bool, str or Fraction.
        notes: What there is to know besides, such as the lines of a file that were left out.
    """

    _time_cells: Mapping[str, str] = {}  # For a log: what was written, where its time differs.

    def __init__(
        self, rows: Iterable[Row] = (), columns: Columns | None = None, notes: Iterable[str] = ()
    ) -> None:
        super().__init__(rows)
        self.columns = dict(columns or {})
        self.notes = tuple(notes)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Row | Self:
        if not isinstance(index, slice):
            return super().__getitem__(index)
        part = type(self).__new__(type(self))
        vars(part).update({name: copy.copy(value) for name, value in vars(self).items()})
        part.extend(super().__getitem__(index))
        return part

    def to_pandas(self) -> "pd.DataFrame":
        """Return a pandas DataFrame whose column types do not depend on the values."""
        pandas = require("pandas", "to_pandas()")
        frame: pd.DataFrame = pandas.DataFrame(
            {
                name: pandas.Series(self._column(name), dtype=_PANDAS_TYPES.get(kind))
                for name, kind in self._types().items()
            }
        )
        return frame

    def to_polars(self) -> "pl.DataFrame":
        """Return a polars DataFrame whose column types do not depend on the values."""
        polars = require("polars", "to_polars()")
        types = {int: polars.Int64, float: polars.Float64, bool: polars.Boolean, str: polars.String}
        types[Fraction] = polars.Float64  # polars has no exact type for them
        frame: pl.DataFrame = polars.DataFrame(
            [
                polars.Series(
                    name, self._column(name, as_floats=kind is Fraction), dtype=types.get(kind)
                )
                for name, kind in self._types().items()
            ]
        )
        return frame

    def _repr_html_(self) -> str:
        rows, names = self._sample(), self._shown_columns()
        cells = [[row.get(name) for name in names] if row else None for row in rows]
        count = f"{len(self):,} row{'' if len(self) == 1 else 's'}"
        table = markup.table(names, cells) if rows else ""
        return markup.panel(self._figure(), table, markup.notes([count, *self.notes]))

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        # A notebook saves this text beside the HTML, so it must not grow with the rows.
        printer.text("[" + ",\n ".join(repr(row) if row else "..." for row in self._sample()) + "]")

    def _figure(self) -> str:
        """Return HTML to show above the table."""
        return ""

    def _shown_columns(self) -> list[str]:
        return list(self._types())

    def _sample(self) -> list[Row]:
        """Return the rows to show, with an empty one where some are skipped."""
        if len(self) <= 2 * _ROWS_SHOWN:
            return list(self)
        return [*self[: _ROWS_SHOWN // 2], {}, *self[-_ROWS_SHOWN // 2 :]]

    def _types(self) -> dict[str, type]:
        """Return the columns, and any that a user has added to the rows since."""
        added = [name for name in (self[0] if self else ()) if name not in self.columns]
        return {**self.columns, **dict.fromkeys(added, object)}

    def _column(self, name: str, *, as_floats: bool = False) -> list[Any]:
        values = [row.get(name) for row in self]
        return [each if each is None else float(each) for each in values] if as_floats else values
