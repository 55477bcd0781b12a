"""What every command and query works on."""

import os
import re
from collections.abc import Callable
from typing import Any, Self, TypeVar

from msgspec import Struct

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files import history_from_frame
from wilddie_widget.results import FIRST_COLUMNS, Rows
from wilddie_widget.rules import Variant
from wilddie_widget.rules.settings import Value
from wilddie_widget.table.attack import Aim
from wilddie_widget.table.request import Request, Situation
from wilddie_widget.table.rollers import named_roller
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.table.standing import Standing, standing_of
from wilddie_widget.table.table import Table, store_of

_Part = TypeVar("_Part")

_WORD = re.compile(r"[^\W\d_]{2}")
_DICE = re.compile(r"\b\d*d[\d%][^\s+-]*", re.IGNORECASE)


class ReadOnlyLog(WildDieError, AttributeError):
    """A refusal to play, which `hasattr` takes for a no."""


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """The check as it stands in the Roll tab's form.

    `under` names the rule for this one roll, if that is not the variant in play. An `aim` takes
    the difficulty's place wherever the target can answer.
    """

    check: str
    difficulty: int | str | None
    character: str | None
    declarations: dict[str, Value]
    under: str | None = None
    aim: Aim | None = None
    with_conditions: bool = True


class Context:
    """One widget's table, and what its tabs remember besides.

    With a `log`, the widget only reads it, and the table is an empty stand-in.
    """

    def __init__(self, table: Table, log: Rows | None = None, *, owns_table: bool = True) -> None:
        self.table = table
        self.log = log
        self.owns_table = owns_table
        self.store = store_of(table)
        self._parts: dict[object, Any] = {}
        self.store.current()

    @classmethod
    def open(cls, source: Any, path: Any, seed: Any, table: object) -> Self:
        """Read the widget's arguments: a table, a log, or what `Table` takes."""
        _refuse_a_path(source)
        if hasattr(source, "columns") and not isinstance(source, Rows):
            source = history_from_frame(source)
        if table is None and isinstance(source, Table | Rows):
            source, table = None, source
        elif table is None:
            return cls(Table(source, path=path, seed=seed))
        if not (source is None and path is None and seed is None):
            raise WildDieError(
                "A table or a log comes alone. Give variant, path and seed to Table."
            )
        if isinstance(table, Rows):
            return cls(Table(), log=_a_history(table))
        if not isinstance(table, Table):
            raise WildDieError(f"table must be a Table, not {shown(table)}.", field="table")
        return cls(table, owns_table=False)

    @property
    def now(self) -> Snapshot:
        """The table as it was at the last message or step."""
        return self.store.latest

    def catch_up(self) -> None:
        """Take in whatever another process has done to the campaign."""
        if not self.store.is_closed:
            self.store.current()

    def glance(self) -> None:
        """Catch up if the file seems to have changed. A step checks for itself in any case."""
        if not self.store.is_closed:
            self.store.glance()

    def part(self, kind: Callable[["Context"], _Part]) -> _Part:
        """Return this widget's one instance of a class in which a tab remembers things."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: _Part = self._parts[kind]
        return part

    def playable_table(self) -> Table:
        """Return the table, unless it only stands in for a log."""
        if self.log is not None:
            raise ReadOnlyLog("This log is read-only. Open a campaign with path= to play.")
        return self.table

    def close(self) -> None:
        """Close the table, unless it was lent."""
        if self.owns_table:
            self.table.close()

    def rule(self, under: str | None) -> Variant:
        """Return the rule that a draft names, or else the variant in play."""
        return self.now.rulebook.asked_for(self.now.state, under)

    def request(self, draft: Draft, label: str = "", *, hidden: bool = False) -> Request:
        asked = draft.check, draft.difficulty, draft.declarations
        return Request(self.now.rulebook, *asked, label, draft.under, hidden, draft.with_conditions)

    def situation(self, draft: Draft) -> Situation:
        """Check a draft, and return all that its roll would depend on, but for its aim."""
        now, request = self.now, self.request(draft)
        try:
            return request.situation(now.state, named_roller(now.state, draft.character))
        except WildDieError as error:
            lacks_a_sheet = not draft.character and _names_a_trait(draft.check)
            if error.field == "check" and lacks_a_sheet and now.state.active():
                message = f"Pick who rolls: {shown(draft.check)} needs a character's traits."
                raise WildDieError(message, field="check") from None
            raise

    def standing(self, roll_id: int) -> Standing:
        """Return a roll as it stands. Only one that is not in the snapshot has to be read."""
        now = self.now
        return now.rolls.get(roll_id) or self.store.read(standing_of, now.rulebook, roll_id)


def _names_a_trait(check: str) -> bool:
    return _WORD.search(_DICE.sub("", check)) is not None


def _refuse_a_path(source: object) -> None:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and re.search(r"[./]", source)):
        path = shown(str(source))
        raise WildDieError(
            f"{path} looks like a file. To browse a log, use WildDieWidget(read_log({path})); "
            f"to play a campaign, WildDieWidget(path={path}).",
            field="variant",
        )


def _a_history(log: Rows) -> Rows:
    if not FIRST_COLUMNS.keys() <= (log[0] if log else log.columns).keys():
        raise WildDieError(
            "These rows are not a history of rolls. Give the widget what read_log returns, "
            "or a table's history."
        )
    return log
