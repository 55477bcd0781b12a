"""Throws of single dice, for a test of fairness: a list of faces, or a table of counts."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from wilddie_widget.errors import WildDieError

from .cells import Memo, cell_number, is_number, keyword, keywords, tidy
from .face_headings import (
    COUNT_HEADINGS,
    DIE,
    DIE_HEADINGS,
    FACE_HEADINGS,
    KIND_HEADINGS,
    die_columns,
    face_columns,
)
from .face_tables import FaceTable, ListedDie, Throws
from .logs import headings as log_headings
from .sums import summed_counts
from .tables import LOG_FILE, FileSource, Grid, Line, is_sqlite, open_grids

_HEADINGS = frozenset(FACE_HEADINGS + COUNT_HEADINGS + KIND_HEADINGS + DIE_HEADINGS)
_SIGNS_OF_A_LOG = frozenset(keywords("total, total value, variant, difficulty, goal, skill, check"))
_LISTED_WORD = re.compile(r'[^\s,;|"\[\]]+')
_SEPARATOR = re.compile(r"[,;|\t]")
_FEWEST_SIDES = 4


@dataclass(frozen=True)
class FaceCounts:
    """How often each face of a die fell. `sides` is None if the file does not say.

    `name` sets it apart from others of its kind; those that share one may be pooled.
    `is_counted` means that a count was given for each face, and not a list of throws.
    """

    sides: int | None
    counts: dict[int, int]
    character: str = ""
    name: str = ""
    is_counted: bool = field(default=False, compare=False)


class ThrownFaces(list[FaceCounts]):
    """The dice in a file, with `notes` on how it was read."""

    def __init__(self, dice: Iterable[FaceCounts], notes: list[str]) -> None:
        super().__init__(dice)
        self.notes = notes


def read_throws(source: FileSource, sides: int | None = None) -> ThrownFaces | None:
    """Read a list of faces or a table of counts. For a log or a campaign, give None.

    `sides` is the die that was asked for, which can settle what the file leaves open.
    """
    if is_sqlite(source):
        return None
    counts: dict[ListedDie, Counter[int]] = defaultdict(Counter)
    sheets: defaultdict[ListedDie, set[str]] = defaultdict(set)
    listed: set[ListedDie] = set()
    notes: list[str] = []
    with open_grids(source, LOG_FILE, _header_score) as grids:
        for grid in grids:
            if _is_log(grid.headings):
                return None
            table = FaceTable(grid, sides) if grid.headings else None
            notes += () if table else _unread_headings(grid)
            for die, face, count in table.throws() if table else _listed_faces(grid):
                counts[die][face] += count
                sheets[die].add(grid.sheet)
                # Without headings, only a row of counts has a place.
                if not (table.is_counted if table else die.place):
                    listed.add(die)
            notes += filter(None, [grid.encoding_note, *grid.losses()])
            notes += table.notes if table else ()
    if not counts:
        raise WildDieError(
            "Found no throws. Give one face a line, a table of counts headed 1, 2, 3, ..., "
            "or a log with a Total column."
        )
    if any(len(names) > 1 for names in sheets.values()):
        notes.append("Throws on several sheets are pooled. To test dice apart, add a Die column.")
    for die in list(summed_counts({die: counts[die] for die in counts if die not in listed})):
        del counts[die]
        which = die.name or die.character or die.place or "One row"
        notes.append(f"{which} was left out, as its counts add up those before it.")
    dice = [
        FaceCounts(die.sides, dict(sorted(faces.items())), die.character, name, die not in listed)
        for (die, faces), name in zip(counts.items(), _names(list(counts)), strict=True)
    ]
    return ThrownFaces(dice, list(dict.fromkeys(notes)))


def _names(dice: Sequence[ListedDie]) -> Iterator[str]:
    """Give each die its name, and its place in the file if another of its kind shares that."""
    namesakes = Counter((die.sides, die.name) for die in dice)
    for die in dice:
        is_shared = namesakes[die.sides, die.name] > 1
        yield ", ".join(filter(None, [die.name, die.place * is_shared]))


def _header_score(cells: Sequence[str]) -> int:
    words = [keyword(cell) for cell in cells]
    if _is_log(cells):
        return len(words)
    if face_columns(cells):
        # Bare numbers may just as well be the first throws of a list.
        return 0 if all(map(is_number, cells)) else 3
    if any(map(is_number, cells)):
        return 0
    dice = sum(bool(DIE.fullmatch(word)) for word in words)
    if (named := sum(bool(DIE.search(word)) for word in words)) > 1:  # one may be a list's title
        dice = named
    dice = dice or len(die_columns(cells))
    if not dice and not any(word in FACE_HEADINGS for word in words):
        return 0
    return dice + sum(word in _HEADINGS for word in words)


def _is_log(cells: Sequence[str]) -> bool:
    words = set(map(keyword, cells))
    if "face" in words or face_columns(cells) or not log_headings.header_score(cells):
        return False
    return bool(words & (_SIGNS_OF_A_LOG | set(log_headings.HEADINGS["code"])))


def _unread_headings(grid: Grid) -> Iterator[str]:
    """Point out a title with a word or a cell for each column of a list. It may name the dice."""
    rows = [(line, words) for line in grid.peek() if (words := _listed_words(line))]
    for (title, above), (_, below) in itertools.pairwise(rows):
        cells = [cell for cell in _SEPARATOR.split(",".join(title.cells)) if cell.strip()]
        is_heading = not is_number(above[0]) and len(below) in {len(above), len(cells)}
        if is_heading and len(below) > 1 and is_number(below[0]):
            yield "All the columns are pooled. To test dice apart, head them as in red d6, blue d6."


def _listed_words(line: Line) -> list[str]:
    return _LISTED_WORD.findall(tidy(line.text).partition("#")[0])


def _listed_faces(grid: Grid) -> Iterator[Throws]:
    rows = _number_rows(grid)
    head = list(itertools.islice(rows, 2))
    if len(head) == 2 and _heads_counts(head[0][1], head[1][1]):
        sides = len(head[0][1])
        for line, counts in itertools.chain(head[1:], rows):
            if len(counts) != sides or min(counts) < 0:
                raise WildDieError(f"{grid.place(line.number)}: give {sides} counts, from 0 up.")
            die = ListedDie(sides, place=grid.place(line.number))
            yield from ((die, face, count) for face, count in enumerate(counts, 1))
        return
    for line, faces in itertools.chain(head, rows):
        if min(faces) < 1:
            raise WildDieError(
                f"{grid.place(line.number)} holds a face below 1. Write a d10's 0 as 10."
            )
        yield from ((ListedDie(None), face, 1) for face in faces)


def _number_rows(grid: Grid) -> Iterator[tuple[Line, list[int]]]:
    """Read bare numbers. Titles may stand above them, and # starts a remark."""
    numbers, is_title = Memo(cell_number), True
    for line in grid.lines:
        words = _listed_words(line)
        is_title = is_title and not (words and is_number(words[0]))
        if is_title or not words:
            continue
        try:
            yield line, [numbers[word] for word in words]
        except WildDieError as error:
            raise WildDieError(
                f"{grid.place(line.number)}: {error}. Put # before a remark."
            ) from None


def _heads_counts(first: list[int], second: list[int]) -> bool:
    """Tell "1 2 3 4 5 6" above six counts from twelve throws."""
    is_numbering = len(first) >= _FEWEST_SIDES and first == list(range(1, len(second) + 1))
    return is_numbering and not set(second) <= set(first)
