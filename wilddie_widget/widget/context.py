"""What every command and query works on."""

import os
import re
from dataclasses import dataclass, field
from typing import Any, Self

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files import history_from_frame
from wilddie_widget.history import History
from wilddie_widget.results import Rows
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.points import Purse
from wilddie_widget.rules.settings import Value
from wilddie_widget.table.lens import Lens
from wilddie_widget.table.table import Table
from wilddie_widget.widget.history.archives import LogArchive, TableArchive
from wilddie_widget.widget.history.browser import Browser

from .contest import Contest

_WORD = re.compile(r"[^\W\d_]{2}")


class ReadOnlyLog(WildDieError, AttributeError):
    """A refusal to play, which `hasattr` takes for a no."""


@dataclass(frozen=True)
class Draft:
    """The check as it stands in the Roll tab's form."""

    check: str
    difficulty: int | str | None
    character: str | None
    declarations: dict[str, Value]


@dataclass
class Context:
    """One widget's table, and what its views share besides.

    With a `log`, the widget only reads it, and the table is an empty stand-in.
    """

    table: Table
    log: Rows | None = None
    owns_table: bool = True
    lens: Lens = field(init=False)
    browser: Browser = field(init=False)
    dismissed_group: list[int] = field(default_factory=list)
    contest: Contest | None = None

    def __post_init__(self) -> None:
        self.lens = Lens(self.table)
        archive = TableArchive(self.table) if self.log is None else LogArchive(self.log)
        self.browser = Browser(archive)
        # An order that play has moved on from was most likely dismissed before a restart.
        group = self.lens.last_group()
        if group and self.lens.recent(1)[0].id not in group:
            self.dismissed_group = group

    @classmethod
    def open(cls, source: Any, path: Any, seed: Any, table: object) -> Self:
        """Read the widget's arguments: a table, a log, or what `Table` takes."""
        _refuse_a_path(source)
        if hasattr(source, "columns") and not isinstance(source, Rows):
            rows = history_from_frame(source)
            source = History(rows, rows.notes)
        if table is None and isinstance(source, Table | Rows):
            source, table = None, source
        elif table is None:
            return cls(Table(source, path=path, seed=seed))
        if not (source is None and path is None and seed is None):
            raise WildDieError(
                "A table or a log comes alone. Give variant, path and seed to Table."
            )
        if isinstance(table, Rows):
            return cls(Table(), log=table)
        if not isinstance(table, Table):
            raise WildDieError(f"table must be a Table, not {shown(table)}.", field="table")
        return cls(table, owns_table=False)

    def playable_table(self) -> Table:
        """Return the table, unless it only stands in for a log."""
        if self.log is not None:
            raise ReadOnlyLog("This log is read-only. Open a campaign with path= to play.")
        return self.table

    def close(self) -> None:
        """Close the table, unless it was lent."""
        if self.owns_table:
            self.table.close()

    def call(self, draft: Draft) -> tuple[Call, Purse, Drawn]:
        """Check a draft, and return all that its roll would depend on."""
        character = draft.character or None
        try:
            return self.lens.call(draft.check, draft.difficulty, character, draft.declarations)
        except WildDieError as error:
            lacks_a_sheet = error.field == "check" and not character and _WORD.search(draft.check)
            if lacks_a_sheet and self.table.characters:
                message = f"Pick who rolls: {shown(draft.check)} needs a character's traits."
                raise WildDieError(message, field="check") from None
            raise

    def group_order(self) -> list[int]:
        """Return the ids of the latest group roll, unless it was dismissed."""
        group = self.lens.last_group()
        return [] if {*group} <= {*self.dismissed_group} else group

    def forget_undone_group(self) -> None:
        """Let a dismissed order lapse once it is undone, since its rolls' numbers come again."""
        if self.dismissed_group and {*self.dismissed_group}.isdisjoint(self.lens.last_group()):
            self.dismissed_group = []

    def require_revision(self, revision: int) -> None:
        """Refuse a click on a view that is out of date, such as the second of a double click."""
        if revision != self.lens.revision:
            raise WildDieError(
                "The table changed before that click arrived, so it did nothing. "
                "Click again if you still mean it."
            )


def _refuse_a_path(source: object) -> None:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and re.search(r"[./]", source)):
        path = shown(str(source))
        raise WildDieError(
            f"{path} looks like a file. To browse a log, use WildDieWidget(read_log({path})); "
            f"to play a campaign, WildDieWidget(path={path}).",
            field="variant",
        )
