"""Collecting what a file says of each character, and judging what is a trait."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.files.cells import Memo, cell_number, is_number, keyword, plain, tidy
from wilddie_widget.inputs import bounded_text, name_key
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_NUMBER, MAX_TEXT_LENGTH
from wilddie_widget.progress import progress
from wilddie_widget.rules.checks import trait_key, validate_traits

from .dice_words import NOTATION, DiceWords
from .vocabulary import PROSE_LABELS, Stats

_OPERATOR = re.compile(r"[+-]")
_NAME_BEFORE_A_SIGN = re.compile(r"^[^\W\d]{3,}+(?= ?[+-] ?\d)")
_PAIRED = re.compile(r"(\d+) ?/ ?(\d+)")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


@dataclass(frozen=True)
class PartyMember:
    """One character as a file gives them."""

    name: str
    traits: dict[str, str]
    points: dict[str, int]


@dataclass(frozen=True)
class Party:
    """The characters in a file, and a sentence for each thing in it that was not used."""

    characters: list[PartyMember]
    unused: list[str]


class _Entry(NamedTuple):
    name: str
    value: str
    place: str
    is_signed: bool = False


@dataclass
class _Draft:
    name: str
    place: str
    entries: dict[str, _Entry] = field(default_factory=dict)
    points: dict[str, _Entry] = field(default_factory=dict)
    has_dice: bool = False


class Roster:
    """Values are judged only at the end: whether "3" is a slip depends on the rest of the party."""

    def __init__(
        self, present: Mapping[str, Mapping[str, str]], stats: Stats, dice: DiceWords
    ) -> None:
        self.stats, self.dice = stats, dice
        self._present = {name_key(name): traits for name, traits in present.items()}
        self.unused: list[str] = []
        self._drafts: dict[str, _Draft] = {}
        self._topics: set[str] = set()
        self._spellings, self._values = Memo(_spelling), Memo(partial(_value, dice))

    def __bool__(self) -> bool:
        return bool(self._drafts)

    def enrol(self, character: str, place: str) -> None:
        try:
            key = name_key(bounded_text(character, "name", MAX_NAME_LENGTH))
        except WildDieError as error:
            raise WildDieError(f"{place}: {error}") from None
        if key not in self._drafts:
            self._drafts[key] = _Draft(character, place)

    def add(self, character: str, name: str, cell: str, place: str) -> None:
        """Note one value, which may yet turn out to be no trait."""
        self.enrol(character, place)
        draft, name = self._drafts[name_key(character)], self._spellings[name]
        pair = _PAIRED.fullmatch(cell.strip())
        if pair and name.count("/") == 1:  # Passion/Calm 3/1
            for trait, number in zip(name.split("/"), pair.groups(), strict=True):
                self.add(character, trait, number, place)
            return
        kind = self._point_kind(character, name)
        try:
            if pair and kind:
                self.leave(place, f"{name}: {cell}", "it has two numbers")
            elif cell.lstrip().startswith("+") and self.dice.starts(cell):
                why = f"it adds to a trait that it does not name: write Dexterity{tidy(cell)[:20]}"
                self.leave(place, f"{name}: {cell}", f"{why} or the like")
            elif kind:
                _put(draft.points, kind, _Entry(name, _points(cell), place))
            elif keyword(name) == "fp":
                raise WildDieError("say which is meant, Force Points or Fate Points")
            elif keyword(name) in PROSE_LABELS or len(cell) > MAX_TEXT_LENGTH:
                self.leave(place, f"{name}: {cell}", topic=name)
            else:
                value, has_dice, is_signed = self._values[cell]
                _put(draft.entries, trait_key(name), _Entry(name, value, place, is_signed))
                draft.has_dice |= has_dice
        except WildDieError as error:
            raise _refusal(draft, _Entry(name, cell, place), error) from None

    def leave(self, place: str, text: str, why: str = "", *, topic: str | None = None) -> None:
        """Report something as not used. Of a `topic`, such as a column, one example is enough."""
        if topic not in self._topics:
            why = why or "it is not a trait or points"
            self.unused.append(f"{place}: {shown(tidy(text))} was not used, as {why}.")
        if topic is not None:
            self._topics.add(topic)

    def has_trait(self, character: str, name: str) -> bool:
        draft = self._drafts.get(name_key(character))
        return draft is not None and trait_key(name) in draft.entries

    def may_name_trait(self, character: str, word: str) -> bool:
        """Tell whether a word is one of a character's traits so far, or short for one."""
        draft = self._drafts.get(name_key(character))
        is_short = draft is not None and word.isupper() and bool(_short_for(word, draft.entries))
        return is_short or self.has_trait(character, word)

    def is_enrolled(self, character: str) -> bool:
        return name_key(character) in self._drafts

    def has_dice(self, character: str) -> bool:
        return self.is_enrolled(character) and self._drafts[name_key(character)].has_dice

    def party(self) -> Party:
        drafts = self._drafts.values()
        in_dice = {k for d in drafts for k, e in d.entries.items() if self.dice.starts(e.value)}
        in_numbers = {
            key
            for draft in drafts
            for key, entry in draft.entries.items()
            if not draft.has_dice and _is_small_number(entry.value)
        }
        members = []
        with progress(len(drafts), "Checking the party") as advance:
            for draft in drafts:
                members.append(self._member(draft, in_dice, in_numbers))
                advance(1)
        if not members:
            raise WildDieError(
                "Found no characters. Give a table with a Name column and a column for each "
                "trait, or stat blocks: a name, then lines such as 'Dodge 4D'."
            )
        return Party(members, sorted(self.unused, key=_reading_order))

    def _point_kind(self, character: str, name: str) -> str | None:
        """Give the kind that a name stands for, unless the character has such a trait already."""
        kind, traits = self.stats.point_kind(name), self._present.get(name_key(character), {})
        return kind if kind and trait_key(name) not in map(trait_key, traits) else None

    def _is_check(self, value: str, named: set[str], defined: set[str], own_key: str) -> bool:
        if named:
            return named <= defined and trait_key(value) != own_key
        return _is_small_number(value) or self.dice.starts(value)

    def _member(self, draft: _Draft, in_dice: set[str], in_numbers: set[str]) -> PartyMember:
        present = self._present.get(name_key(draft.name), {})
        spellings = {trait_key(name): name for name in present}
        spellings |= {key: entry.name for key, entry in draft.entries.items()}
        draft.entries = {key: _spelled_out(e, spellings) for key, e in draft.entries.items()}
        defined = {part for key in spellings for part in _OPERATOR.split(key)}
        named = {key: _names_in(entry.value, self.dice) for key, entry in draft.entries.items()}
        referred_to = {part for parts in named.values() if parts <= defined for part in parts}
        traits = {}
        for key, entry in draft.entries.items():
            is_bare = draft.has_dice and entry.value.isdecimal() and not entry.is_signed
            if is_bare and key in in_dice and entry.value != "0":
                raise _refusal(
                    draft, entry, f"write {entry.value}D for dice, +{entry.value} for pips"
                )
            if is_bare and key not in referred_to:
                self.leave(entry.place, f"{entry.name}: {entry.value}", "it has no dice", topic=key)
            elif self._is_check(entry.value, named[key], defined, key):
                traits[entry.name] = entry.value
            elif entry.value[:1] in "dD" and NOTATION.value.fullmatch(entry.value):
                why = "the variant in play rolls no such dice. Mend it, or switch and import again"
                if key in in_dice:
                    raise _refusal(draft, entry, f"{shown(entry.value)} cannot be rolled: {why}")
                self.leave(entry.place, f"{entry.name}: {entry.value}", why, topic=key)
            elif key in in_dice or (key in in_numbers and not draft.has_dice):
                raise _refusal(
                    draft, entry, f"{shown(entry.value)} is not a value such as 4D+2 or 6"
                )
            else:
                self.leave(entry.place, f"{entry.name}: {entry.value}", topic=key)
        kept = {
            name: value for name, value in present.items() if trait_key(name) not in draft.entries
        }
        _validate(draft, kept | traits)
        return PartyMember(draft.name, traits, {k: int(e.value) for k, e in draft.points.items()})


def _spelling(name: str) -> str:
    """Give "DEXTERITY" and "blaster pistol" capitals; mixed case is taken as meant."""
    name = plain(name.replace("_", " ")).rstrip(" :.")
    if name.isupper() or name.islower():
        return _WORD.sub(lambda word: word[0].capitalize(), name)
    return name


def _short_for(word: str, keys: Iterable[str]) -> str:
    """Give the one trait that "STR" begins, or "" if there is none or several."""
    start = trait_key(word)
    found = [key for key in keys if key.startswith(start)]
    return found[0] if len(found) == 1 else ""


def _spelled_out(entry: _Entry, spellings: Mapping[str, str]) -> _Entry:
    found = _NAME_BEFORE_A_SIGN.match(entry.value)
    if not found or trait_key(found[0]) in spellings:
        return entry
    name = spellings.get(_short_for(found[0], spellings), found[0])
    return entry._replace(value=name + entry.value[found.end() :])


def _value(dice: DiceWords, cell: str) -> tuple[str, bool, bool]:
    """Give a value as a sheet would hold it, whether it has dice, and whether it had a sign."""
    text = plain(cell)
    if is_number(text):
        try:
            return str(cell_number(text)), False, text[0] in "+-"
        except WildDieError:
            return text, False, False
    return dice.tidy(text), dice.starts(text), False


def _points(cell: str) -> str:
    if (number := cell_number(cell)) < 0:
        raise WildDieError("points cannot be below 0")
    return str(number)


def _put(entries: dict[str, _Entry], key: str, entry: _Entry) -> None:
    earlier = entries.setdefault(key, entry)
    if earlier.value != entry.value and any(c.isdigit() for c in earlier.value + entry.value):
        raise WildDieError(
            f"it is {shown(entry.value)} here, but {shown(earlier.value)} before "
            f"({earlier.place}). Keep one, or give each character a name of their own"
        )


def _names_in(value: str, dice: DiceWords) -> set[str]:
    return {p for p in _OPERATOR.split(trait_key(value)) if not dice.term.fullmatch(p)}


def _is_small_number(value: str) -> bool:
    return value.removeprefix("-").isdecimal() and abs(int(value)) <= MAX_NUMBER


def _validate(draft: _Draft, traits: dict[str, str]) -> None:
    """Refuse an unsound sheet, at the line of the name or value that first makes it so."""
    if not _fault(traits):
        return
    # Names come before values, since a value may use a later trait.
    steps = [*dict.fromkeys(traits, "0").items(), *traits.items()]
    first = bisect_left(range(len(steps)), True, key=lambda n: bool(_fault(dict(steps[: n + 1]))))
    place = draft.entries[trait_key(steps[first][0])].place
    raise WildDieError(f"{place}, {shown(draft.name)}: {_fault(dict(steps[: first + 1]))}")


def _fault(traits: dict[str, str]) -> str:
    try:
        validate_traits(traits)
    except WildDieError as error:
        return str(error)
    return ""


def _refusal(draft: _Draft, entry: _Entry, cause: object) -> WildDieError:
    what = f"{shown(entry.name)} of {shown(draft.name)}"
    return WildDieError(f"{entry.place}, {what}: {str(cause).rstrip('.')}.")


def _reading_order(note: str) -> tuple[str, int]:
    found = re.match(r"(.*?(?:Line|[Rr]ow) )(\d+)", note)
    return (found[1], int(found[2])) if found else ("", 0)
