"""What the header asks of the table."""

import json
import re

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import as_path

from .context import Context
from .protocol import command, query

_ENDING = ".wilddie"


class Saved(Struct):
    """What came of saving. `line` is what the cell should now say, if it must change."""

    words: str
    line: str


@command
def set_variant(context: Context, name: str) -> None:
    """Switch to another variant."""
    context.table.variant = name


@command
def undo(context: Context) -> None:
    """Take back one step."""
    context.table.undo()


@command
def redo(context: Context) -> None:
    """Repeat the step that was taken back."""
    context.table.redo()


@command
def new_session(context: Context) -> None:
    """Start a new game session."""
    context.table.new_session()


@command
def save_as(context: Context, path: str) -> Saved:
    """Copy a campaign that is being saved. Any other game goes on in the new file.

    Moving a saved campaign would split it, since its cell still names the old file.
    """
    name = _file_name(path)
    now = context.now
    if now.path and not now.save_trouble:
        copy = as_path(now.path.parent / name if name[0] != "~" else name)
        context.store.copy_to(copy)
        return Saved(f"Copied to {copy}. Play goes on in {now.path.name}.", line="")
    context.table.save_as(name)
    opener = "WildDieWidget" if context.owns_table else "Table"
    return Saved(
        "Saved. So that Run All opens this game again, start it in the cell with:",
        line=f"{opener}(path={json.dumps(name, ensure_ascii=False)})",
    )


@query
def catch_up(context: Context) -> None:
    """Look at the campaign. After any message, the page is brought up to date."""
    context.catch_up()


def _file_name(typed: str) -> str:
    name = typed.strip()
    if not name or name.endswith(("/", "\\")):
        raise WildDieError(f"Give the file a name, such as campaign{_ENDING}.", field="path")
    has_ending = re.search(r"\.[^\W\d_]\w*$", name)
    return name if has_ending else name.rstrip(".") + _ENDING
