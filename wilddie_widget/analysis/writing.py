"""Writing out rolls that were cleaned or picked in Python."""

import os
from pathlib import Path

from wilddie_widget.errors import refuses_unknown_keywords, warn
from wilddie_widget.files import export_rows, is_frame
from wilddie_widget.results import HISTORY_COLUMNS, Rows

from .sources import read_history
from .words import in_brief


@refuses_unknown_keywords
def write_log(rolls: object, path: str | os.PathLike[str]) -> Path:
    """Write rolls as `Table.export` would, so that `read_log` gives them back.

    Args:
        rolls: A history, any list of its rows, or a DataFrame of it. Only the history's own
            columns are written.
        path: The file, whose ending picks CSV, xlsx, JSON Lines or Parquet.
    """
    history = read_history(rolls)
    if is_frame(rolls) and history.notes:
        warn("\n".join(in_brief(history.notes)))
    rows = ({name: row[name] for name in HISTORY_COLUMNS} for row in history)
    return export_rows(Rows(rows, HISTORY_COLUMNS), path)
