"""The one reader of untidy tables: text, workbooks, JSON Lines, Parquet and DataFrames."""

from wilddie_widget.files.tables.grid import Grid, Line
from wilddie_widget.files.tables.opening import open_grids
from wilddie_widget.files.tables.source import LOG_FILE, PARTY_FILE, FileSource, is_frame, is_sqlite

__all__ = [
    "LOG_FILE",
    "PARTY_FILE",
    "FileSource",
    "Grid",
    "Line",
    "is_frame",
    "is_sqlite",
    "open_grids",
]
