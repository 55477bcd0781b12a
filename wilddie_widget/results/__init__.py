"""What calls return, and how it shows in a notebook."""

from .roll import HISTORY_COLUMNS, Roll, blank_row, history_columns, history_row, wording_of
from .rows import Columns, Row, Rows

__all__ = [
    "HISTORY_COLUMNS",
    "Columns",
    "Roll",
    "Row",
    "Rows",
    "blank_row",
    "history_columns",
    "history_row",
    "wording_of",
]
