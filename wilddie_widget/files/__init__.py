"""Parties, logs and thrown faces in; histories out."""

from wilddie_widget.files.export import EXPORT_FORMATS, export_bytes, export_rows
from wilddie_widget.files.logs.reading import history_from_frame, read_log_file
from wilddie_widget.files.party.reading import read_party
from wilddie_widget.files.party.roster import Party, PartyMember
from wilddie_widget.files.tables import Source, is_frame, is_sqlite
from wilddie_widget.files.throws import Tally, read_throws

__all__ = [
    "EXPORT_FORMATS",
    "Party",
    "PartyMember",
    "Source",
    "Tally",
    "export_bytes",
    "export_rows",
    "history_from_frame",
    "is_frame",
    "is_sqlite",
    "read_log_file",
    "read_party",
    "read_throws",
]
