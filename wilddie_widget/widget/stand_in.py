"""What stands in for the widget where there is no kernel: in a saved or exported notebook."""

from secrets import token_hex

from IPython.display import publish_display_data

from wilddie_widget.results import Roll, markup
from wilddie_widget.storage.store import CLOSED
from wilddie_widget.widget.roll.lists import roll_line

from .context import Context

_NOTICE = "Run this cell in a notebook for the widget."
_VERDICTS = {True: "success", False: "failure", None: ""}


class StandIn:
    """An output of its own after the widget's, which is kept up to date for saving.

    The widget's own output cannot serve: updating it would rebuild the widget, and JupyterLab
    never falls back to its HTML. A live widget hides whatever has the class `name`.
    """

    def __init__(self, context: Context) -> None:
        self.name = f"wd-stand-in-{token_hex(8)}"
        self._context = context
        self._is_shown = False

    def show(self) -> None:
        """Add it to the cell that is running."""
        self._is_shown = True
        self._publish(update=False)

    def refresh(self) -> None:
        """Update it wherever it was shown."""
        if self._is_shown:
            self._publish(update=True)

    def _publish(self, *, update: bool) -> None:
        data = static_view(self._context)
        data["text/html"] = f'<div class="{self.name}">{data["text/html"]}</div>'
        publish_display_data(data, transient={"display_id": self.name}, update=update)


def static_view(context: Context) -> dict[str, str]:
    """Return the last result and the recent rolls, by mime type."""
    if context.log is not None:
        return {"text/html": context.log._repr_html_(), "text/plain": f"A log. {_NOTICE}"}
    if context.store.is_closed:
        return {"text/html": markup.panel(markup.notes([CLOSED])), "text/plain": CLOSED}
    now = context.now
    title = f"{now.variant.title}, session {now.state.session}"
    recent = [standing.roll for standing in now.recent]
    parts = [markup.heading(title)]
    if recent:
        header = ["Roll", "Who", "Check", "Result", "Verdict", "Remark"]
        parts += [recent[0]._repr_html_(), markup.table(header, map(_cells, recent))]
    return {
        "text/html": markup.panel(*parts, markup.notes([_NOTICE])),
        "text/plain": "\n".join([f"{title}. {_NOTICE}", *map(repr, recent)]),
    }


def _cells(roll: Roll) -> list[object]:
    line = roll_line(roll)
    verdict = _VERDICTS[roll.success]
    return [roll.id, roll.character, line.what, line.score, verdict, line.remark]
