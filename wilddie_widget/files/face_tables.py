"""A table of throws or of counts: which columns hold the faces, and which die each row is of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.files.logs.headings import HEADINGS
from wilddie_widget.files.logs.values import FirstSpelling
from wilddie_widget.files.party.vocabulary import NAME_HEADINGS

from .cells import Memo, cell_number, is_blank, is_number, keyword, keywords, plain, tidy
from .die_numbers import USUAL_SIDES, are_sides, smaller_die
from .face_headings import (
    COUNT_HEADINGS,
    DIE_HEADINGS,
    FACE_HEADINGS,
    KIND_HEADINGS,
    ONLY_FACE_HEADINGS,
    die_columns,
    die_name,
    face_columns,
    stated_sides,
)
from .forms import is_form, respondent_columns
from .sums import names_a_sum, names_a_summary
from .tables import Grid, Line

TO_PART_DICE = "To test dice apart, name them in a column headed Die."

_CHARACTER_HEADINGS = keywords("character, character name, characters, char, pc, pc name")
_NO_NAME_HEADINGS = frozenset({*COUNT_HEADINGS, *HEADINGS["note"]})


class ListedDie(NamedTuple):
    """One die of a file. `place` keeps apart those that nothing else does.

    `group` has its cells in the columns that it is to be grouped by.
    """

    sides: int | None
    name: str = ""
    character: str = ""
    place: str = ""
    group: tuple[str, ...] = ()


Throws = tuple[ListedDie, int, int]
"""A die, a face, and how often it fell."""


class FaceTable:
    """Reads one sheet that has headings. Pooling two dice can hide the faults of both.

    `is_counted` means that it gives a count for each face. `notes` says what had to be assumed.
    """

    _VALUE_HEADINGS = FACE_HEADINGS

    def __init__(self, grid: Grid, sides: int | None, by: Sequence[str]) -> None:
        self.notes: list[str] = []
        self._grid = grid
        self._numbers, self._names = Memo(cell_number), Memo(die_name)
        self._stated_sides = Memo(stated_sides)
        self._faces_across = self._columns_across()
        self._face = None if self._faces_across else grid.column(self._VALUE_HEADINGS)
        count = grid.column(COUNT_HEADINGS)
        self._count = None if self._face in {None, count} else count
        self._kind, self._die = grid.column(KIND_HEADINGS), grid.column(DIE_HEADINGS)
        self._character = grid.column(NAME_HEADINGS)
        self._pools = grid.column(_CHARACTER_HEADINGS) is not None
        self._by = [self._column_headed(name) for name in by]
        self._lines = self._lines_of_dice()
        if self._numbers_the_throws(sides):
            self._face = None
        self._dice_across = self._columns_of_dice()
        results = {*self._faces_across, *self._dice_across, self._face, self._count}
        for index in (index for index in self._by if index in results):
            raise WildDieError(
                f"{shown(grid.headings[index])} holds results, so any die would look loaded "
                "if grouped by it. Group by what is known beforehand, such as a name.",
                field="by",
            )
        if self._face is not None:
            self._spell_out_names(self._face)
        self.is_counted = bool(self._faces_across) or (
            self._face is not None and bool(self._dice_across or self._count is not None)
        )
        self._sides_by_number = self._numbers_that_are_sides(sides)
        self._naming = self._naming_columns()

    def throws(self) -> Iterator[Throws]:
        for line in self._lines:
            try:
                yield from self._checked(line)
            except WildDieError as error:
                raise WildDieError(f"{self._grid.place(line.number)}: {error}.") from None

    def _columns_across(self) -> dict[int, int]:
        return face_columns(self._grid.headings)

    def _can_fall(self, die: ListedDie, face: int) -> bool:
        return 1 <= face <= (die.sides or face)

    def _column_headed(self, name: str) -> int:
        headings = self._grid.headings
        index = headings.index(name) if name in headings else self._grid.column([keyword(name)])
        if index is None:
            hint = closest(name, headings) or f" Use one of {', '.join(filter(None, headings))}."
            raise WildDieError(f"There is no column {shown(name)} to group by.{hint}", field="by")
        return index

    def _checked(self, line: Line) -> Iterator[Throws]:
        if line.fault or not all(map(is_blank, line.cells[len(self._grid.headings) :])):
            raise WildDieError(line.fault or "it has more cells than there are headings")
        for die, face, count in self._entries(line):
            if not self._can_fall(die, face):
                if count == 0:
                    continue
                raise WildDieError(
                    f"a {f'd{die.sides}' if die.sides else 'die'} has no face {face}"
                )
            if count < 0:
                raise WildDieError(f"a count cannot be negative, as {count} is")
            yield die, face, count

    def _entries(self, line: Line) -> list[Throws]:
        cells, die = line.cells, self._die_of(line.cells)
        if self._faces_across:
            if counts := self._counts_in(cells):
                return self._row_of_counts(line, die, counts)
            if die.name:
                self.notes.append(f"{shown(die.name)} has no counts, and was left out.")
            return []
        if self._face is not None and is_blank(cells[self._face]):
            return []
        across = [
            (self._die_in_column(index, die), number)
            for index, number in self._filled(cells, self._dice_across)
        ]
        if self._face is None:
            return [(each, face, 1) for each, face in across]
        if self._dice_across:
            return [(each, self._numbers[cells[self._face]], count) for each, count in across]
        return [(die, face, count) for face, count in self._counts_in(cells).items()]

    def _row_of_counts(self, line: Line, die: ListedDie, counts: dict[int, int]) -> list[Throws]:
        place, sides = self._grid.place(line.number), die.sides or len(self._faces_across)
        # An empty last cell may be a face that never fell, which is just what a loaded die shows.
        is_smaller = die.sides is None and sides > max(counts) and max(counts) in USUAL_SIDES
        if is_smaller and not is_form(self._grid.headings):
            sides = max(counts)
            self.notes.append(f"{place} has {sides} counts, so it was taken for a d{sides}.")
        if gap := set(range(1, sides + 1)) - counts.keys():
            raise WildDieError(
                f"face {min(gap)} has no count; write 0 if it never fell, or name a smaller die, "
                "as in d4"
            )
        die = die._replace(sides=sides, place="" if self._pools else place)
        return [(die, face, count) for face, count in counts.items()]

    def _die_of(self, cells: Sequence[str]) -> ListedDie:
        labels = [cells[index] for index in self._naming]
        sides = next(filter(None, map(self._stated_sides.__getitem__, labels)), None)
        if self._kind is not None and is_number(cells[self._kind]):
            sides = self._numbers[labels.pop(self._naming.index(self._kind))]
        elif self._die is not None and cells[self._die] in self._sides_by_number:
            sides = self._numbers[labels.pop(self._naming.index(self._die))]
        return ListedDie(
            sides,
            ", ".join(filter(None, map(self._names.__getitem__, labels))),
            "" if self._character is None else tidy(cells[self._character]),
            self._grid.sheet if self.is_counted and not self._pools else "",
            tuple(tidy(cells[index]) for index in self._by),
        )

    def _die_in_column(self, index: int, die: ListedDie) -> ListedDie:
        heading = self._grid.headings[index]
        is_apart = self.is_counted or self._grid.headings.count(heading) > 1
        return die._replace(
            sides=self._dice_across[index] or die.sides,
            name=", ".join(filter(None, [die.name, self._names[heading]])),
            place=f"{die.place} Column {index + 1}".strip() if is_apart else "",
        )

    def _filled(self, cells: Sequence[str], columns: Iterable[int]) -> list[tuple[int, int]]:
        return [(i, self._numbers[cells[i]]) for i in columns if not is_blank(cells[i])]

    def _spare_columns(self) -> list[int]:
        taken = {*self._faces_across, self._face, self._count, self._kind, self._die}
        taken.add(self._character if self._pools else None)
        return [
            index
            for index, heading in enumerate(self._grid.headings)
            if index not in taken
            and not (keyword(heading) in _NO_NAME_HEADINGS or names_a_summary(heading))
        ]

    def _column(self, index: int) -> list[str]:
        return [line.cells[index] for line in self._lines]

    def _lines_of_dice(self) -> list[Line]:
        """Pass over remarks, repeated headings, and rows that are labelled as sums of others."""
        headings = self._grid.headings
        lines = [x for x in self._grid.lines if not x.text.startswith("#") and x.cells != headings]
        has_counts = self._faces_across or self._count is not None
        is_label = Memo(names_a_summary if has_counts else names_a_sum)
        # A note may well say "average" of a real die.
        columns = [i for i, cell in enumerate(headings) if keyword(cell) not in HEADINGS["note"]]
        labels = [next((x.cells[i] for i in columns if is_label[x.cells[i]]), "") for x in lines]
        if all(labels):
            return lines
        if found := ", ".join(map(shown, filter(None, dict.fromkeys(labels)))):
            self.notes.append(f"Rows labelled {found} were left out, as summaries.")
        return [line for line, label in zip(lines, labels, strict=True) if not label]

    def _numbers_the_throws(self, sides: int | None) -> bool:
        """Tell that a Roll column beside Die 1 and Die 2 is no list of a die's faces."""
        if self._face is None or not die_columns(self._grid.headings):
            return False
        is_face = keyword(self._grid.headings[self._face]) in ONLY_FACE_HEADINGS
        return not is_face and self._count is None and len(self._lines) != sides

    def _spell_out_names(self, face: int) -> None:
        """Keep a die's rows together: its name may stand once, as in merged cells, or vary."""
        before = [i for i in self._spare_columns() if i < face and i not in self._dice_across]
        columns = {i: Memo(FirstSpelling().of) for i in [*before, self._die] if i is not None}
        above = dict.fromkeys(columns, "")
        for place, line in enumerate(self._lines if columns else ()):
            cells = list(line.cells)
            for index, spelled in columns.items():
                cells[index] = above[index] = spelled[cells[index]] or above[index]
            self._lines[place] = line._replace(cells=cells)

    def _columns_of_dice(self) -> dict[int, int | None]:
        """Find the columns that are each a die, and any sides that their headings state."""
        headings = self._grid.headings
        stated = enumerate(stated_sides(keyword(heading)) for heading in headings)
        named: dict[int, int | None] = {index: sides for index, sides in stated if sides}
        if self._face is None and not self._faces_across:
            return dict.fromkeys(die_columns(headings)) | named
        if self._face is None or self._count is not None:
            return named
        faces = list(map(plain, self._column(self._face)))
        is_numbering = len(faces) > 1 and faces == [str(n + 1) for n in range(len(faces))]
        is_face = keyword(headings[self._face]) in ONLY_FACE_HEADINGS or die_columns(headings)
        if not (is_numbering and is_face):
            return named
        return dict.fromkeys(self._columns_of_numbers(self._face)) | named

    def _columns_of_numbers(self, faces: int) -> list[int]:
        spare = [i for i in self._spare_columns() if i != faces and i not in self._by]
        return [i for i in spare if is_number(self._lines[0].cells[i])]

    def _naming_columns(self) -> list[int]:
        """Find the columns that say which die a row is of."""
        stated = [index for index in (self._die, self._kind) if index is not None]
        spare = [index for index in self._spare_columns() if index not in self._dice_across]
        if self._faces_across:
            return sorted(stated + self._labels_of_rows(spare))
        if self._face is None or not self.is_counted:
            used = {self._character, *self._by}
            self._note_unused([i for i in spare if i not in used], TO_PART_DICE)
            return stated
        pooled = [self._character] if self._pools and self._character is not None else []
        pooled += self._by
        known = list(zip(*map(self._column, [self._face, *stated, *pooled]), strict=True))
        if len(set(known)) == len(known):
            return stated
        # Faces are counted again, so some other column tells the dice apart, if any does.
        for index in sorted(spare, key=lambda index: len(set(self._column(index)))):
            names = self._column(index)
            if len(set(zip(known, names, strict=True))) == len(names) >= 2 * len(set(names)):
                return sorted([*stated, index])
        self.notes.append(f"Several counts of one face were added up. {TO_PART_DICE}")
        return stated

    def _labels_of_rows(self, spare: Sequence[int]) -> list[int]:
        """Find the columns that name a row of counts. Numbers after the counts do not."""
        first = min(self._faces_across)
        numbers = [i for i in spare if i > first and any(map(is_number, self._column(i)))]
        unused, last = [i for i in numbers if i not in self._by], max(self._faces_across)
        if (
            is_form(self._grid.headings)
            and last + 1 in unused
            and len(self._faces_across) + 1 in USUAL_SIDES
        ):
            raise WildDieError(
                f"Does {shown(self._grid.headings[last + 1])} count a face? Head it with that "
                "face's number, or remove it."
            )
        self._note_unused(unused, "If one holds counts, head it with a number.")
        return respondent_columns(self._grid.headings, [i for i in spare if i not in numbers])

    def _note_unused(self, columns: Sequence[int], way_out: str) -> None:
        if unused := ", ".join(shown(self._grid.headings[i]) for i in columns):
            self.notes.append(f"Columns not used: {unused}. {way_out}")

    def _numbers_that_are_sides(self, asked: int | None) -> set[str]:
        """Return the Die column's bare numbers, unless they only name the dice."""
        kinds = () if self._kind is None else set(self._column(self._kind))
        if self._die is None or any(is_number(cell) or stated_sides(cell) for cell in kinds):
            return set()
        cells = set(filter(is_number, set(self._column(self._die))))
        dice: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for line in self._lines:
            if (cell := line.cells[self._die]) in cells:
                with suppress(WildDieError):  # `throws` reports it, with its line
                    dice[self._numbers[cell]].update(self._counts_in(line.cells))
        if not dice:
            return set()
        if 0 < len(self._faces_across) < max(dice) or not are_sides(dice, asked):
            self.notes.append("The numbers in the Die column were taken for names, not sides.")
            return set()
        self.notes.append("The numbers in the Die column were taken for sides.")
        self.notes += (
            f"Die {number} showed no face above {smaller}. If {number} is only its name, "
            "add a Sides column."
            for number, faces in dice.items()
            if (smaller := smaller_die(faces, number))
        )
        return cells

    def _counts_in(self, cells: Sequence[str]) -> dict[int, int]:
        if self._face is None:
            return {self._faces_across[i]: n for i, n in self._filled(cells, self._faces_across)}
        count = 1 if self._count is None else self._numbers[cells[self._count]]
        return {self._numbers[cells[self._face]]: count}
