"""Parties, logs and thrown faces in; histories out."""

from wilddie_widget.files.export import EXPORT_FORMATS, export_bytes, export_rows
from wilddie_widget.files.logs.headings import column_headed
from wilddie_widget.files.logs.reading import history_from_frame, read_log_file
from wilddie_widget.files.logs.report import VARIANT_QUESTION, is_large_share
from wilddie_widget.files.names import name_key
from wilddie_widget.files.party.reading import read_party
from wilddie_widget.files.party.roster import Party, PartyMember
from wilddie_widget.files.tables import FileSource, is_frame, is_sqlite
from wilddie_widget.files.tables.records import frame_columns
from wilddie_widget.files.throws import FaceCounts, read_throws

__all__ = [
    "EXPORT_FORMATS",
    "VARIANT_QUESTION",
    "FaceCounts",
    "FileSource",
    "Party",
    "PartyMember",
    "column_headed",
    "export_bytes",
    "export_rows",
    "frame_columns",
    "history_from_frame",
    "is_frame",
    "is_large_share",
    "is_sqlite",
    "name_key",
    "read_log_file",
    "read_party",
    "read_throws",
]
