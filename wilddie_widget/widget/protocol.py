"""Messages between the page and Python.

The page sends `{id, name, args}` and gets `{id, result}` or `{id, error: {message, field}}`.
A handler takes a `Context` and annotated keywords, which are checked before it runs.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from traitlets import TraitError

from wilddie_widget.errors import WildDieError

from .arguments import read_arguments
from .context import Context

Json = dict[str, Any]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handler:
    """A function that the page may call by name."""

    function: Callable[..., object]
    changes_table: bool


def command(function: Callable[..., object]) -> Handler:
    """Mark a function that changes the table. A read-only log refuses it."""
    return Handler(function, changes_table=True)


def query(function: Callable[..., object]) -> Handler:
    """Mark a function that leaves the table as it is."""
    return Handler(function, changes_table=False)


def handlers_in(*modules: ModuleType) -> dict[str, Handler]:
    """Collect the commands and queries of some modules by name."""
    return {
        name: value
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, Handler)
    }


def answer(
    handlers: Mapping[str, Handler], context: Context, message: object, buffers: Sequence[bytes]
) -> Json:
    """Run one message and return its reply. Hosts hide exceptions, so none gets out."""
    request = message if isinstance(message, dict) else {}
    request_id = request.get("id")
    reply: Json = {
        "id": request_id if isinstance(request_id, str) and request_id.isascii() else None
    }
    try:
        reply["result"] = _run(handlers, context, request, buffers)
    except Exception as error:  # noqa: BLE001
        reply["error"] = describe_error(error)
    except KeyboardInterrupt:  # Without a reply, the page would wait for ever.
        reply["error"] = describe_error(WildDieError("The kernel was interrupted. Try again."))
    return reply


def describe_error(error: Exception) -> Json:
    """Word an exception for the page. Any but a refusal is also logged, with its traceback."""
    if isinstance(error, WildDieError):
        return {"message": str(error), "field": error.field}
    if isinstance(error, TraitError):  # A linked widget would not take a value.
        return {"message": str(error), "field": ""}
    _log.error("The widget could not finish a request.", exc_info=error)
    return {"message": f"Unexpected {type(error).__name__}: {error}", "field": ""}


def _run(
    handlers: Mapping[str, Handler], context: Context, request: Json, buffers: Sequence[bytes]
) -> object:
    name, sent = request.get("name"), request.get("args", {})
    handler = handlers.get(name) if isinstance(name, str) else None
    if handler is None:
        raise WildDieError("The page sent an unknown request. Run the cell again.")
    if buffers and isinstance(sent, dict):
        sent = {**sent, "upload": bytes(buffers[0])}
    arguments = read_arguments(handler.function, sent, skip=1)
    if not handler.changes_table:
        return handler.function(context, **arguments)
    context.playable_table()
    with context.lens.lock:
        return handler.function(context, **arguments)
