"""Requests from the page, and their replies. The other end is js/kernel/connection.ts.

A handler takes a `Context` and annotated keywords, and returns a struct or plain values. Those
annotations are the one declaration of a message: they check it, and give it its TypeScript type.
"""

import inspect
import json
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict
from traitlets import TraitError

from wilddie_widget.errors import WildDieError

from .context import Context
from .labels import in_widget_words, with_label

_T = TypeVar("_T")

_UPLOAD = "upload"  # the keyword that takes a request's buffer
_NAME_AT_FAULT = re.compile(r"(\w+)[^a-z`]*`$")  # as in "… - at `$.traits[0]`"

_log = logging.getLogger(__name__)


class Envelope(Struct):
    """A call of the handler `name`."""

    name: str
    id: Annotated[str, Meta(pattern="^[ -~]*$")] | None = None
    args: Any = msgspec.field(default_factory=dict)


class Problem(Struct):
    """A refusal. `field` names the argument at fault, or is empty."""

    message: str
    field: str


class Success(Struct):
    """The reply to a request that was carried out."""

    id: str | None
    result: Any


class Refusal(Struct):
    """The reply to a request that was refused, or with no `id` a problem that answers none."""

    id: str | None
    error: Problem


class Behind(Struct):
    """Tells the page that a view was held back, which any request will bring."""

    behind: bool


@dataclass(frozen=True)
class Handler:
    """A function that the page may call by name."""

    function: Callable[..., object]
    changes_table: bool

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def arguments(self) -> type[Struct]:
        """Make a struct of the function's keywords."""
        _, *keywords = inspect.signature(self.function).parameters.values()
        fields = [
            (
                each.name,
                self._hints[each.name],
                msgspec.NODEFAULT if each.default is each.empty else each.default,
            )
            for each in keywords
            if each.name != _UPLOAD
        ]
        return msgspec.defstruct("Arguments", fields, kw_only=True, forbid_unknown_fields=True)

    @property
    def result(self) -> Any:
        """The type that the function returns."""
        return self._hints["return"]

    def run(self, context: Context, sent: object, buffers: Sequence[bytes]) -> object:
        """Check what was sent, and call the function."""
        keywords = asdict(checked(sent, self.arguments))
        if _UPLOAD in self._hints:
            keywords[_UPLOAD] = b"".join(buffers)
        if self.changes_table:
            context.playable_table()
        with context.store.lock if self.changes_table else nullcontext():
            context.glance()
            return self.function(context, **keywords)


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
) -> Success | Refusal:
    """Run one message and return its reply. Hosts hide exceptions, so none gets out."""
    request = _opened(message)
    try:
        if request.name not in handlers:
            raise WildDieError("The page sent an unknown request. Run the cell again.")
        return Success(request.id, handlers[request.name].run(context, request.args, buffers))
    except Exception as error:  # noqa: BLE001
        return Refusal(request.id, problem_of(error, context))
    except KeyboardInterrupt:  # Without a reply, the page would wait for ever.
        return Refusal(request.id, Problem("The kernel was interrupted. Try again.", ""))


def is_command(handlers: Mapping[str, Handler], message: object) -> bool:
    handler = handlers.get(_opened(message).name)
    return handler is not None and handler.changes_table


def checked(sent: object, kind: type[_T]) -> _T:
    """Return what the page sent as a `kind`, or refuse it."""
    try:
        # By way of JSON text, whose reader refuses half a surrogate pair: that could not be stored.
        return msgspec.json.decode(json.dumps(sent), type=kind)
    except msgspec.DecodeError as error:
        name = found[1] if (found := _NAME_AT_FAULT.search(str(error))) else ""
        message = f"That value cannot be used{name and f' as {name}'}."
        raise WildDieError(message, field=name) from error


def problem_of(error: Exception, context: Context) -> Problem:
    """Word an exception for the page. Any but a refusal is also logged, with its traceback."""
    if isinstance(error, WildDieError):
        now = context.now
        message = with_label(str(error), error.field, now.variant, now.state.kinds)
        return Problem(in_widget_words(message), error.field)
    if isinstance(error, TraitError):  # A linked widget would not take a value.
        return Problem(str(error), "")
    _log.error("The widget could not finish a request.", exc_info=error)
    return Problem(f"Unexpected {type(error).__name__}: {error}", "")


def _opened(message: object) -> Envelope:
    try:
        return msgspec.convert(message, Envelope)
    except (msgspec.ValidationError, UnicodeError):
        return Envelope(name="")
