"""A party as stat blocks: a name, then traits and points, laid out in any of the usual ways."""

import re

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import is_number, keyword
from wilddie_widget.files.tables import Grid

from .roster import Roster
from .stat_lines import MAX_ITEM_LENGTH, Text, is_sentence, items, pairs, stat_lines
from .vocabulary import NAME_HEADINGS, PROSE_LABELS, SECTION_WORDS

_AFTER_NAME = (":", " - ", " – ", " — ", ". ", ", ")
_NOT_IN_A_NAME = re.compile(r"[:;=]|\d,|[a-z]{3}[.!?]$")
_UNNAMED_SHEET = re.compile(r"\w+ ?\d+")
_ASIDE = re.compile(r"\((?=[^()]*[A-Za-z]{2})(?=[^()]*\d)[^()]*\)")
_DEFINITION = re.compile(r"([^:=\d]+?) ?[:=] ?(.+)")
_BASED_ON_A_TRAIT = re.compile(r"([^:=\d]+) ([^\W\d]{3,}+[+-] ?\d[\dDd +-]*)")
_MISTYPED_PAIR = re.compile(r"(\D+?)[:= ](\d+ ?[Dd][^a-zA-Z ]\S*|\d+ ?[Dd] ?[-+] ?\S{0,3})")


def read_stat_blocks(grid: Grid, roster: Roster) -> None:
    blocks = _Blocks(roster)
    if grid.sheet and not _UNNAMED_SHEET.fullmatch(grid.sheet):
        blocks.offer_name(Text(grid.place(1), grid.sheet))
    for text in stat_lines(grid, roster.dice):
        blocks.read(text)
    blocks.drop_offer()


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
        self._stats, self._dice = roster.stats, roster.dice
        self._character = ""
        self._name_line = Text("", "")
        self._offer: Text | None = None
        self._in_prose = False

    def read(self, text: Text) -> None:
        if text.heading_level or (text.opens_paragraph and not text.is_bullet):
            self._in_prose = False
        label, _, rest = (part.strip() for part in text.words.partition(":"))
        if keyword(label) in PROSE_LABELS and label not in self._stats:
            self._in_prose = not rest
            self._roster.leave(text.place, text.words)
        elif rest and keyword(label) in NAME_HEADINGS:
            name, *others = items(rest) or [rest]
            self._start(name, text)
            self._read_items(others, text)
        elif _is_section(label):
            self._read_items(items(rest), text)
        elif self._in_prose and re.split(r"[:\d]", text.words)[0] not in self._stats:
            self._read_prose(text)
        elif self._may_be_name(text):
            self.offer_name(text)
        elif block := self._one_line_block(text):
            self._start(block[0], text)
            self._read_items(block[1], text)
        else:
            self._read_items(items(text.words), text)

    def offer_name(self, text: Text) -> None:
        offer = self._offer
        is_subtitle = offer and (not text.opens_paragraph or offer.heading_level > 1)
        if is_subtitle and not text.heading_level:
            self._roster.leave(text.place, text.words)
        else:
            self.drop_offer()
            self._offer = text

    def drop_offer(self) -> None:
        if self._offer:
            self._roster.leave(self._offer.place, self._offer.words, "no traits follow it")
        self._offer = None

    def _read_prose(self, text: Text) -> None:
        """Pass over a list of equipment, whose last line may yet be the next character's name."""
        could_be_name = self._may_be_name(text) and text.words[0].isupper()
        if self._character:
            self.drop_offer()
        if self._character and could_be_name and text.is_bullet == self._name_line.is_bullet:
            self._offer = text
        else:
            self._roster.leave(text.place, text.words)

    def _may_be_name(self, text: Text) -> bool:
        words = text.words.rstrip(":")
        found = pairs(words, self._dice)
        is_stat = any(name in self._stats for name in [words, *dict(found)])
        if self._dice.anywhere.search(words) or is_number(words) or is_stat:
            return False
        if text.heading_level:
            return True
        if is_sentence(words) or _NOT_IN_A_NAME.search(words):
            return False
        # "Trooper 2" is a name, unless this sheet's traits are numbers too.
        has_numbers = self._character and not self._roster.has_dice(self._character)
        return not found or (text.opens_paragraph and not has_numbers and not self._offer)

    def _one_line_block(self, text: Text) -> tuple[str, list[str]] | None:
        """Split "Stormtrooper: Dexterity 2D, Blaster 4D" into a name and items."""
        if self._offer and not text.opens_paragraph:
            return None
        for mark in _AFTER_NAME if text.opens_paragraph else ":":
            name, _, rest = text.words.partition(mark)
            parts = items(rest)
            traits = [trait for part in parts for trait, _ in pairs(part, self._dice)]
            if (
                not traits
                or name in self._stats
                or is_sentence(name)
                or self._dice.anywhere.search(name)
            ):
                continue
            is_first = not (self._character or self._offer)
            is_whole = len(traits) > 1 and any(trait in self._stats for trait in traits)
            if (is_first or is_whole) and (mark == ":" or not pairs(name, self._dice)):
                return name, parts
        return None

    def _start(self, name: str, text: Text) -> None:
        self.drop_offer()
        self._character, self._name_line, self._in_prose = name, text, False

    def _read_items(self, parts: list[str], text: Text) -> None:
        for item in parts:
            is_short = len(item) <= MAX_ITEM_LENGTH
            found = self._loose_pairs(_ASIDE.sub("", item).strip()) if is_short else []
            for unused in _ASIDE.findall(item) if found else [item]:
                self._roster.leave(text.place, unused)
            for name, value in found:
                self._add(name, value, text)
        self._in_prose = False

    def _loose_pairs(self, item: str) -> list[tuple[str, str]]:
        """Add to `pairs` what only the roster can judge: "Dodge = Dexterity", "Sword STR+3D"."""
        if exact := pairs(item, self._dice):
            return [self._split_reference(name, value) for name, value in exact]
        forms = (_DEFINITION, _BASED_ON_A_TRAIT, _MISTYPED_PAIR)
        found = next(filter(None, (form.fullmatch(item) for form in forms)), None)
        return [(found[1], found[2])] if found and not is_sentence(found[1]) else []

    def _split_reference(self, name: str, value: str) -> tuple[str, str]:
        """Read "Vibroblade: Strength +3D" as one trait defined through another."""
        trait, _, base = name.rpartition(" ")
        if trait and value[0] in "+-" and self._roster.may_name_trait(self._character, base):
            return trait.rstrip(":"), base + value
        return name, value

    def _add(self, name: str, value: str, text: Text) -> None:
        if self._in_prose and self._character and self._stats.point_kind(name):
            self.drop_offer()
        is_figure = value[0].isdigit() or (value[0].isalpha() and self._dice.starts(value))
        if self._offer and (is_figure or self._stats.point_kind(name)):
            self._settle(self._offer, name, text)
        if self._character and not self._offer:
            self._roster.add(self._character, name, value, text.place)
        elif self._dice.starts(value):
            raise WildDieError(
                f"{text.place}: {shown(text.words)} comes before any name. Start each stat "
                "block with the character's name, or head a table's first column Name."
            )
        else:
            self._roster.leave(text.place, f"{name}: {value}")

    def _settle(self, offer: Text, trait: str, trait_line: Text) -> None:
        """Decide what the line on offer was, now that a trait has followed it."""
        self._offer, above = None, self._name_line
        is_subheading = 0 < above.heading_level < offer.heading_level
        stands_out = (
            offer.opens_paragraph
            or offer.heading_level
            or offer.style == above.style != trait_line.style
        )
        is_repeat = self._roster.has_trait(self._character, trait)
        if not self._character or is_repeat or (stands_out and not is_subheading):
            self._start(offer.words.rstrip(":"), offer)
        elif is_subheading or not self._roster.is_enrolled(self._character):
            self._roster.leave(offer.place, offer.words)
        else:
            raise WildDieError(
                f"{offer.place}: {shown(offer.words)} may be a new character or a remark on "
                f"{self._character}. Put an empty line before a name, or Notes: before a remark."
            )
