"""The one reader of untidy tables: text, workbooks, JSON Lines, Parquet and DataFrames."""

from .grid import Grid, Line
from .opening import open_grids
from .source import LOG_FILE, PARTY_FILE, FileSource, is_frame, is_sqlite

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
