"""What the header and the Rules tab ask of the table."""

from wilddie_widget.rules.settings import Value
from wilddie_widget.variants.registry import resolve_variant

from .context import Context
from .protocol import command, query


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
def save_as(context: Context, path: str) -> None:
    """Keep the game in a new file."""
    context.table.save_as(path.strip())


@query
def catch_up(_: Context) -> None:
    """Do nothing: after any message, the page is brought up to date."""
