"""What the header and the Rules tab ask of the table."""

import json
import re

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.settings import Value
from wilddie_widget.table.table import Table
from wilddie_widget.variants.registry import resolve_variant

from .context import Context
from .protocol import Json, command, query

_ENDING = ".wilddie"


@command
def set_variant(context: Context, name: str) -> None:
    """Switch to another variant."""
    context.table.variant = name


@command
def set_option(context: Context, name: str, value: Value) -> None:
    """Change one option of the variant in play."""
    variant = context.table.variant
    context.table.variant = resolve_variant(type(variant), {**variant.options(), name: value})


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
def save_as(context: Context, path: str) -> Json:
    """Copy a campaign that is being saved. Any other game goes on in the new file.

    Moving a saved campaign would split it, since its cell still names the old file.
    """
    name = _file_name(path)
    if context.lens.path and not context.lens.save_trouble:
        with Table(path=context.lens.path) as twin:
            twin.save_as(context.lens.path.parent / name if name[0] != "~" else name)
            words = f"Copied to {twin.path}. Play goes on in {context.lens.path.name}."
        return {"words": words, "line": ""}
    context.table.save_as(name)
    opener = "WildDieWidget" if context.owns_table else "Table"
    return {
        "words": "Saved. So that Run All opens this game again, start it in the cell with:",
        "line": f"{opener}(path={json.dumps(name, ensure_ascii=False)})",
    }


@query
def catch_up(_: Context) -> None:
    """Do nothing: after any message, the page is brought up to date."""


def _file_name(typed: str) -> str:
    name = typed.strip()
    if not name or name.endswith(("/", "\\")):
        raise WildDieError(f"Give the file a name, such as campaign{_ENDING}.", field="path")
    has_ending = re.search(r"\.[^\W\d_]\w*$", name)
    return name if has_ending else name.rstrip(".") + _ENDING
