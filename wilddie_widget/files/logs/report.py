"""What a reader of logs has to tell the user."""

from collections.abc import Iterable

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import is_blank, is_number
from wilddie_widget.files.tables import Grid, Line

_WARNINGS_SHOWN = 5


class Report:
    """Notes for the rows. Those about rolls that were lost or changed also make a warning."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.remarks: list[str] = []

    def left_out(self, grid: Grid, line: Line, cause: WildDieError) -> None:
        """Report a row, unless it only repeats the headings or is filled with dashes."""
        is_filler = not line.fault and all(map(is_blank, line.cells))
        if not is_filler and list(line.cells[: len(grid.headings)]) != grid.headings:
            text = str(cause).rstrip(".")
            self.warnings.append(f"{grid.place(line.number)} was left out: {text}.")

    def sheet_left_out(self, grid: Grid) -> None:
        could_hold_rolls = any(is_number(cell) for line in grid.peek() for cell in line.cells)
        notes = self.warnings if could_hold_rolls else self.remarks
        notes.append(f"Sheet {shown(grid.sheet)} was left out: it has no Total column.")

    def columns_not_used(self, grid: Grid, used: Iterable[int]) -> None:
        taken = set(used)
        names = [shown(h) for i, h in enumerate(grid.headings) if i not in taken and h.strip()]
        remark = f"Columns not used: {', '.join(names)}."
        if names and remark not in self.remarks[-1:]:
            self.remarks.append(remark)

    @staticmethod
    def check_shape(grid: Grid, line: Line) -> None:
        if line.fault:
            raise WildDieError(line.fault)
        if grid.is_delimited and any(map(str.strip, line.cells[len(grid.headings) :])):
            raise WildDieError("it has more cells than there are headings")

    def summary(self) -> str:
        more = len(self.warnings) - _WARNINGS_SHOWN
        ending = [f"The rows' .notes list {more:,} more."] if more > 0 else []
        return " ".join([*self.warnings[:_WARNINGS_SHOWN], *ending])
