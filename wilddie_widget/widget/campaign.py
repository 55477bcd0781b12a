"""What the header asks of the table."""

import json
import re

from msgspec import Struct

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import as_path

from .context import Context
from .protocol import command, query
from .seen import SeenStep, overtaken, same_session, same_step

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
def undo(context: Context, step: SeenStep) -> None:
    """Take back one step."""
    with same_step(context, step):
        context.table.undo()


@command
def redo(context: Context, step: SeenStep) -> None:
    """Repeat the step that was taken back."""
    with same_step(context, step):
        context.table.redo()


@command
def new_session(context: Context, session: int) -> None:
    """Start the game session that follows `session`."""
    with same_session(context, session):
        context.table.new_session()


@command
def save_copy(context: Context, path: str) -> Saved:
    """Copy the campaign beside its file. Play stays where it is, whatever has become of that."""
    name, now = _file_name(path), context.now
    copy = as_path(now.path.parent / name if now.path and name[0] != "~" else name)
    context.store.copy_to(copy)
    stays = f"Play goes on in {now.saved_in.name}." if now.saved_in else "Play has not moved there."
    return Saved(f"Copied to {copy}. {stays}", line="")


@command
def save_as(context: Context, path: str) -> Saved:
    """Go on in a new file. That would split a saved campaign, whose cell names the old one."""
    name, now = _file_name(path), context.now
    if now.saved_in:
        raise overtaken(f"The game had been saved in {now.saved_in.name}")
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
