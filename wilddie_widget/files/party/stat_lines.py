"""The lines of a stat block, and the names and values in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wilddie_widget.files.cells import plain, tidy
from wilddie_widget.files.tables import Grid

from .dice_words import DiceWords
from .vocabulary import SENTENCE_WORDS

MAX_NAME_WORDS = 6
MAX_ITEM_LENGTH = 300
_MAX_JOINED_LENGTH = 2000

_DECORATION = re.compile(r"(?P<bullet>(?:>+ ?|[•·◦▪] ?|[-*+–] |\d{1,2}[.)] )*+)(?P<heading>#*) ?")
_EMPHASIS = re.compile(r"\*|(?<!\w)_|_(?!\w)|\|")
_ITEM_BREAK = re.compile(r"(?<=[\dDd]),? except(?: for)?\b:?|[;•]|,(?!0+\b)|(?<=[\dDd)])\.(?: |$)")


@dataclass
class Text:
    """One line without its decoration. Lines of equal `style` were indented and marked alike."""

    place: str
    words: str
    opens_paragraph: bool = True
    heading_level: int = 0
    is_bullet: bool = False
    style: str = ""


def stat_lines(grid: Grid, dice: DiceWords) -> Iterator[Text]:
    """Give the lines, rejoining those that copying from a web page or a PDF has broken."""
    held: Text | None = None
    for text in _undecorated(grid):
        if held and (joined := _joined(held.words, text, dice)):
            held.words = joined
            continue
        if held:
            yield held
        held = text
    if held:
        yield held


def items(words: str) -> list[str]:
    return [item.strip(" .") for item in _ITEM_BREAK.split(words) if item.strip(" .")]


def pairs(item: str, dice: DiceWords) -> list[tuple[str, str]]:
    """Split "Dexterity 3D+2 Blaster 5D" into names and values, if it holds nothing else."""
    item = plain(item) if len(item) <= MAX_ITEM_LENGTH else ""
    found_pairs, position = [], 0
    while position < len(item):
        found = dice.pair.match(item, position)
        if not found or is_sentence(found[1]):
            return []
        found_pairs.append((found[1].strip(" :-"), found[2]))
        position = found.end()
    return found_pairs


def is_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > MAX_NAME_WORDS or not SENTENCE_WORDS.isdisjoint(words[1:])


def _undecorated(grid: Grid) -> Iterator[Text]:
    after_gap = True
    for line in grid.lines:
        raw = line.text
        marks = _DECORATION.match(tidy(raw))
        assert marks  # every part is optional
        words = " ".join(_EMPHASIS.sub(" ", marks.string[marks.end() :]).split()).strip("# ")
        if any(map(str.isalnum, words)):
            is_bullet, level = bool(marks["bullet"]), len(marks["heading"])
            style = f"{len(raw) - len(raw.lstrip())} {is_bullet} {raw.rstrip().endswith('**')}"
            yield Text(grid.place(line.number), words, after_gap, level, is_bullet, style)
            after_gap = False
        elif "|" not in raw:
            after_gap = True


def _joined(above: str, below: Text, dice: DiceWords) -> str:
    if len(above) > _MAX_JOINED_LENGTH:
        return ""
    if dice.value.fullmatch(plain(below.words)) and not pairs(above, dice):
        return f"{above.rstrip(':')}: {below.words}"
    if below.opens_paragraph or below.is_bullet or below.heading_level:
        return ""
    first, _, last = above.rpartition(",")
    is_cut = bool(first) and not re.search(r"\d", last) and not below.words[0].isupper()
    return f"{above} {below.words}" if is_cut else ""
