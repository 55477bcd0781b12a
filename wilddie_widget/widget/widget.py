"""The widget's public face."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import publish_display_data

from wilddie_widget.browser import for_the_page, from_the_page
from wilddie_widget.files.tables.source import Frame
from wilddie_widget.history import History
from wilddie_widget.results import Roll, Rows
from wilddie_widget.rules import Variant
from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.table.table import Table
from wilddie_widget.widget.history.browser import Browser
from wilddie_widget.widget.roll.form import starting_form

from .bundle import read_bundle
from .context import Context
from .protocol import checked
from .stand_in import static_view
from .sync import Sync
from .traits import FORM_TRAITS, FormTrait, read_keywords

_KEYWORDS = ("variant", "path", "seed", "table", *FORM_TRAITS, "layout", "tooltip")
_PAGE_WRITES = (*FORM_TRAITS, "_filter", "_drawn")


class WildDieWidget(anywidget.AnyWidget):
    """A table to play at, in a notebook.

    Args:
        variant: A variant's name or instance; or a `Table`; or, to browse, a log from
            `read_log` or a DataFrame of a history.
        path: A campaign file to open or create, as for `Table`.
        seed: The seed of a new table.
        table: A `Table` to show. Closing the widget leaves it open.
        **traits: First values for `check`, `difficulty`, `character`, `tab` and `show_odds`, and
            ipywidgets' `layout`.

    Those five and `variant` are two-way traits. Two are read-only: `last_roll` is the latest
    history row or None, and `revision` is a number that rises with every step.
    """

    _esm = property(lambda _: read_bundle("widget.js"))
    _css = property(lambda _: read_bundle("widget.css"))

    variant = traitlets.TraitType[Any, Any]("").tag(sync=True)
    check = FormTrait("").tag(sync=True)
    difficulty = FormTrait(None).tag(sync=True)
    character = FormTrait("").tag(sync=True)
    tab = FormTrait("roll").tag(sync=True)
    show_odds = FormTrait(True).tag(sync=True)
    last_roll = traitlets.Any(read_only=True).tag(sync=True)
    revision = traitlets.Int(read_only=True)

    # The view is in parts, so that a roll resends neither the rules nor the sheets.
    _rules = traitlets.Any().tag(sync=True)
    _party = traitlets.Any().tag(sync=True)
    _play = traitlets.Any().tag(sync=True)
    _fight = traitlets.Any().tag(sync=True)
    _screen = traitlets.Any().tag(sync=True)
    _drawn = traitlets.Int(-1).tag(sync=True, echo_update=False)
    _filter = traitlets.Dict().tag(sync=True)

    _sync: Sync | None = None

    def __init__(
        self,
        variant: str | Variant | Table | Rows | Frame | None = None,
        *,
        path: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        table: Table | None = None,
        **traits: Any,
    ) -> None:
        form, others = read_keywords(traits, _KEYWORDS)
        self._owns_layout = not isinstance(others.get("layout"), ipywidgets.Layout)
        self._context = Context.open(variant, path, seed, table)
        for name, value in (starting_form(self._context) | form).items():
            setattr(self, name, value)
        # The first view goes with the model, since messages sent before display are lost.
        self._sync = Sync(self, self._context)
        self._sync.pacer.draw_now()
        self._sync.follow()
        super().__init__(**others)
        self.on_msg(WildDieWidget._on_message)

    @property
    def table(self) -> Table:
        """The game that this widget shows."""
        return self._context.playable_table()

    @property
    def history(self) -> Rows:
        """The table's history, or the log that is shown."""
        log = self._context.log
        return self.table.history if log is None else log[:]

    @property
    def filtered_history(self) -> History:
        """The rows that the History tab's filters let through, oldest first."""
        return self._context.part(Browser).archive.rows(HistoryFilter(**self._filter))

    @property
    def roll(self) -> Callable[..., Roll]:
        """The table's `roll`."""
        return self.table.roll

    @property
    def choose(self) -> Callable[..., Roll]:
        """The table's `choose`."""
        return self.table.choose

    @property
    def undo(self) -> Callable[[], str]:
        """The table's `undo`."""
        return self.table.undo

    @property
    def redo(self) -> Callable[[], str]:
        """The table's `redo`."""
        return self.table.redo

    def close(self) -> None:
        """Remove every view, and close the table if the widget made it."""
        if sync := self._sync:
            self._sync = None
            sync.close()
            self._context.close()
            if self._owns_layout:
                self.layout.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the traits that the page may write. Any other is put back."""
        for name, value in from_the_page(sync_data).items():
            try:
                if name == "variant":
                    self.variant = value
                elif name in _PAGE_WRITES:
                    if name == "_filter":
                        checked(value, HistoryFilter)
                    # Checked first, since ipywidgets echoes a value before it looks at it.
                    super().set_state({name: self.traits()[name].validate(self, value)})
                    continue
            except Exception as error:  # noqa: BLE001 - a host would hide it
                if self._sync:
                    self._sync.report(error)
            if name in self.keys:
                self.send_state(name)

    def get_state(self, key: object = None, drop_defaults: bool = False) -> Any:
        return for_the_page(super().get_state(key, drop_defaults))

    def send_state(self, key: object = None) -> None:
        """Send traits to the page, except one that has to wait its turn."""
        if not (self._sync and self._sync.holds_back(key)):
            super().send_state(key)

    @traitlets.validate("variant")
    def _switch_variant(self, proposal: Any) -> str:
        self.table.variant = proposal.value
        return self._context.now.variant.name

    def _on_message(self, message: object, buffers: Sequence[bytes]) -> None:
        if self._sync:
            self._sync.answer(from_the_page(message), buffers)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        self._context.catch_up()
        return data | static_view(self._context), metadata

    def _ipython_display_(self) -> None:
        if self._sync:
            self._context.catch_up()
            data, metadata = super()._repr_mimebundle_() or ({}, {})
            publish_display_data(data | {"text/plain": type(self).__name__}, metadata)
            self._sync.stand_in.show()
