"""A party as stat blocks: a name, then traits and points, laid out in any of the usual ways."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import is_number, keyword, plain, tidy
from wilddie_widget.files.party.roster import Roster, starts_with_dice
from wilddie_widget.files.party.words import (
    NAME_HEADINGS,
    PROSE_LABELS,
    SECTION_WORDS,
    is_stat,
    point_kind,
)
from wilddie_widget.files.tables import Grid

_MAX_NAME_WORDS = 6
_MAX_ITEM_LENGTH = 300
_DECORATION = re.compile(r"(?:>+ ?|[•·◦▪] ?|[-*+–] |\d{1,2}[.)] )*+(#*) ?")
_EMPHASIS = re.compile(r"\*|(?<!\w)_|_(?!\w)|\|")
_ITEM_BREAK = re.compile(r"[;•]|,(?!0+\b)|(?<=[\dDd)])\.(?: |$)")
_TERM = r"\d++(?: ?[Dd]6?)?(?!\w)"
_VALUE = rf"[+-]?{_TERM}(?: ?[+-] ?{_TERM})*+(?:[.,]0+)?"
_BARE_VALUE = re.compile(_VALUE)
_PAIR = re.compile(
    rf"([^\W\d_](?:[^\d=]|\B\d|(?<=\w-)\d)*?)(?: ?[:=] ?|\.{{2,}} ?| - | )\(?({_VALUE})\)?(?: |$)"
)
_MISTYPED_PAIR = re.compile(r"([^\d]+?)[:= ]+(\d+ ?[Dd][^a-zA-Z]\S*|\d+ ?[Dd][-+ ]+\S{0,3})")
_ASIDE = re.compile(r"\((?=[^()]*[A-Za-z]{2})[^()]*\d[^()]*\)")
_DICE = re.compile(r"(?<!\w)\d++ ?[Dd]6?(?!\w)")
_AFTER_NAME = (":", " - ", " – ", " — ", ". ", ", ")
_DEFINITION = re.compile(r"([^:=]+?) ?[:=] ?(.+)")


@dataclass
class _Text:
    """One line without its decoration."""

    place: str
    words: str
    heading_level: int
    opens_paragraph: bool


def read_stat_blocks(grid: Grid, roster: Roster) -> None:
    blocks = _Blocks(roster)
    if grid.sheet and not re.fullmatch(r"\w+ ?\d+", grid.sheet):
        blocks.offer_name(_Text(grid.place(1), grid.sheet, 0, opens_paragraph=True))
    for text in _joined(_texts(grid)):
        blocks.read(text)
    blocks.drop_offer()


def _texts(grid: Grid) -> Iterator[_Text]:
    after_gap = True
    for line in grid.lines:
        words = tidy(line.text)
        marks = _DECORATION.match(words)
        assert marks  # every part is optional
        words = " ".join(_EMPHASIS.sub(" ", words[marks.end() :]).split()).strip("# ")
        if any(map(str.isalnum, words)):
            yield _Text(grid.place(line.number), words, len(marks[1]), after_gap)
            after_gap = False
        elif "|" not in line.text:
            after_gap = True


def _joined(texts: Iterator[_Text]) -> Iterator[_Text]:
    """Rejoin a trait with a value on the next line, as copying from a web page leaves them."""
    held: _Text | None = None
    for text in texts:
        if held and not _pairs(held.words) and _BARE_VALUE.fullmatch(plain(text.words)):
            held.words = f"{held.words.rstrip(':')}: {text.words}"
            continue
        if held:
            yield held
        held = text
    if held:
        yield held


def _items(words: str) -> list[str]:
    return [item.strip(" .") for item in _ITEM_BREAK.split(words) if item.strip(" .")]


def _pairs(item: str) -> list[tuple[str, str]]:
    """Split "Dexterity 3D+2 Blaster 5D" into names and values, if it holds nothing else."""
    item = plain(item) if len(item) <= _MAX_ITEM_LENGTH else ""
    pairs, position = [], 0
    while position < len(item):
        found = _PAIR.match(item, position)
        if not found or len(found[1].split()) > _MAX_NAME_WORDS:
            return []
        pairs.append((found[1].strip(" :-"), found[2]))
        position = found.end()
    return pairs


def _is_section(words: str) -> bool:
    parts = keyword(words).split()
    return bool(parts) and (SECTION_WORDS.issuperset(parts) or parts[-1] == "skills")


class _Blocks:
    """Follows whose block each line is in.

    A line that may be a name is only on offer until a trait follows it, so that titles and
    remarks do not become characters.
    """

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._character = ""
        self._heading_level = 0
        self._offer: _Text | None = None
        self._in_prose = False

    def read(self, text: _Text) -> None:
        self._in_prose &= not (text.opens_paragraph or text.heading_level)
        label, _, rest = (part.strip() for part in text.words.partition(":"))
        if rest and keyword(label) in NAME_HEADINGS and keyword(label) not in PROSE_LABELS:
            name, *others = _items(rest) or [rest]
            self._start(name, text)
            self._read_items(others, text)
        elif keyword(label) in PROSE_LABELS:
            self._in_prose = not rest
            self._roster.leave(text.place, text.words)
        elif _is_section(label):
            self._in_prose = False
            self._read_items(_items(rest), text)
        elif self._in_prose and not is_stat(re.split(r"[:\d]", text.words)[0]):
            self._roster.leave(text.place, text.words)
        elif self._may_be_name(text):
            self.offer_name(text)
        elif block := self._one_line_block(text):
            self._start(block[0], text)
            self._read_items(block[1], text)
        else:
            self._in_prose = False
            self._read_items(_items(text.words), text)

    def offer_name(self, text: _Text) -> None:
        is_subheading = 0 < self._heading_level < text.heading_level and not self._offer
        is_subtitle = self._offer is not None and not text.heading_level
        if is_subtitle and self._offer and text.opens_paragraph:
            is_subtitle = self._offer.heading_level > 1
        if is_subheading or is_subtitle:
            self._roster.leave(text.place, text.words)
        else:
            self.drop_offer()
            self._offer = text

    def drop_offer(self) -> None:
        if self._offer:
            self._roster.leave(self._offer.place, self._offer.words, "no traits follow it")
        self._offer = None

    def _may_be_name(self, text: _Text) -> bool:
        words = text.words.rstrip(":")
        if _DICE.search(words) or "=" in words or is_stat(words):
            return False
        pairs = _pairs(words)
        if any(is_stat(name) for name, _ in pairs) or is_number(words):
            return False
        if text.heading_level:
            return True
        if len(words.split()) > _MAX_NAME_WORDS or re.search(r"[:;]|\d,|[a-z]{3}[.!?]$", words):
            return False
        # "Trooper 2" is a name, unless this sheet's traits are numbers too.
        has_numbers = self._character and not self._roster.has_dice(self._character)
        return not pairs or (text.opens_paragraph and not has_numbers and not self._offer)

    def _one_line_block(self, text: _Text) -> tuple[str, list[str]] | None:
        """Split "Stormtrooper: Dexterity 2D, Blaster 4D" into a name and items."""
        if self._offer and not text.opens_paragraph:
            return None
        for mark in _AFTER_NAME if text.opens_paragraph else ":":
            name, _, rest = text.words.partition(mark)
            items = _items(rest)
            first = _pairs(items[0]) if items else []
            if not first or is_stat(name) or _DICE.search(name) or (mark != ":" and _pairs(name)):
                continue
            if not (self._character or self._offer) or (is_stat(first[0][0]) and len(items) > 1):
                return name, items
        return None

    def _start(self, name: str, text: _Text) -> None:
        self.drop_offer()
        self._character, self._heading_level, self._in_prose = name, text.heading_level, False

    def _read_items(self, items: list[str], text: _Text) -> None:
        for item in items:
            for aside in _ASIDE.findall(item[:_MAX_ITEM_LENGTH]):
                self._roster.leave(text.place, aside)
            pairs = self._loose_pairs(_ASIDE.sub("", item[:_MAX_ITEM_LENGTH]).strip())
            if not pairs or len(item) > _MAX_ITEM_LENGTH:
                self._roster.leave(text.place, item)
                continue
            for name, value in pairs:
                self._add(name, value, text)

    def _loose_pairs(self, item: str) -> list[tuple[str, str]]:
        """Add to `_pairs` what only the roster can judge: "Dodge = Dexterity", "Dodge 4D+x"."""
        if pairs := _pairs(item):
            return list(itertools.starmap(self._split_reference, pairs))
        found = _DEFINITION.fullmatch(item) or _MISTYPED_PAIR.fullmatch(item)
        return [(found[1], found[2])] if found else []

    def _split_reference(self, name: str, value: str) -> tuple[str, str]:
        """Read "Vibroblade: Strength +3D" as one trait defined through another."""
        trait, _, base = name.rpartition(" ")
        if trait and value[0] in "+-" and self._roster.has_trait(self._character, base):
            return trait.rstrip(":"), base + value
        return name, value

    def _add(self, name: str, value: str, text: _Text) -> None:
        is_value = value[0].isdigit() or point_kind(name) is not None
        if is_value and (offer := self._offer):
            self._accept(offer, name)
        if self._character and not self._offer:
            self._roster.add(self._character, name, value, text.place)
        elif starts_with_dice(value):
            raise WildDieError(
                f"{text.place}: {shown(text.words)} comes before any name. Start each stat "
                "block with the character's name, or head a table's first column Name."
            )
        else:
            self._roster.leave(text.place, f"{name}: {value}")

    def _accept(self, offer: _Text, first_trait: str) -> None:
        self._offer = None
        is_clear = offer.opens_paragraph or offer.heading_level or not self._character
        if is_clear or self._roster.has_trait(self._character, first_trait):
            self._start(offer.words.rstrip(":"), offer)
        elif not self._roster.has_traits(self._character):
            self._roster.leave(offer.place, offer.words)
        else:
            raise WildDieError(
                f"{offer.place}: {shown(offer.words)} may be a new character or a remark on "
                f"{self._character}. Put an empty line before a name, or Notes: before a remark."
            )
