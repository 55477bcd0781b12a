"""The grammar of a check: dice, pips and traits, joined by + and -."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import as_integer, bounded_text
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_TRAIT_DEPTH

PIPS_PER_DIE = 3

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
# A space between digits stays, so that a slip such as "1 2D" is not read as 12D.
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_OPERATOR = re.compile(r"[+-]")
_NUMBER = re.compile(r"(?P<pips>[0-9]+)|(?P<dice>[0-9]+)d6?|d6")
_OTHER_DICE = re.compile(r"[0-9]*d[0-9]+")
_RANGE_BANDS = re.compile(r"[0-9]+(d6?)?(/[0-9]+(d6?)?)+")


class Check(NamedTuple):
    """What a check comes to. `skill` is the first trait that it names, as the sheet spells it."""

    dice: int
    pips: int
    skill: str = ""

    @property
    def code(self) -> str:
        """The die code, such as "5D+4", or the bare number if there are no dice."""
        if not self.dice:
            return str(self.pips)
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    def carried(self) -> "Check":
        """Return the check with every three pips made a die."""
        dice, pips = divmod(self.dice * PIPS_PER_DIE + self.pips, PIPS_PER_DIE)
        return Check(dice, pips, self.skill)


class _Term(NamedTuple):
    sign: int
    dice: int = 0
    pips: int = 0
    trait: str = ""


@lru_cache(maxsize=4096)
def trait_key(text: str) -> str:
    """Reduce a check or a trait's name to what matters: not case, spaces or the kind of dash."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_DASHES)
    return _IDLE_SPACE.sub("", " ".join(folded.split()))


def check_text(check: object) -> str:
    """Return a check as text, since a goal may be given as a number."""
    if isinstance(check, str):
        return bounded_text(str(check), "check", MAX_TEXT_LENGTH)
    number = as_integer(check)
    if number is None or number.bit_length() > 64:
        raise WildDieError(
            f"A check is text, such as '4D+2' or 'Blaster - 1D', not {shown(check)}.", field="check"
        )
    return str(number)


def parse_check(
    check: object, traits: Mapping[str, str] | None = None, *, double: bool = False
) -> Check:
    """Add up a check. Doubling takes the traits that it names, or all of it if it names none."""
    return _Sheet(traits or {}).add_up(check_text(check), double=double)


def validate_traits(traits: Mapping[str, str]) -> None:
    """Refuse a sheet with a trait that could not be rolled, or not be named in a check."""
    sheet = _Sheet(traits)
    for name in traits:
        key = trait_key(bounded_text(name, "trait's name", MAX_NAME_LENGTH))
        if not key or key[0] in "+-" or _numeric_terms(key) is not None:
            raise WildDieError(
                f"{name!r} cannot name a trait, since a check would not read it as one. "
                "Use a word, such as 'Blaster'.",
                field="traits",
            )
        if sheet.names[key] != name:
            raise WildDieError(
                f"{name!r} and {sheet.names[key]!r} are the same trait, since case and spaces "
                "do not matter. Keep one.",
                field="traits",
            )
        try:
            sheet.value_of(name, ())
        except WildDieError as error:
            raise WildDieError(f"The trait {name!r}: {error}", field="traits") from None


def tidy_trait(value: object) -> str:
    """Write a trait's value as a sheet would: "5d + 1" becomes "5D+1". Names stay as they are."""
    text = " ".join(check_text(value).split())
    terms = _numeric_terms(trait_key(text))
    return text if terms is None else _sum(terms).code


def add_pips(value: str, count: int, traits: Mapping[str, str]) -> str:
    """Change a trait's value for good, so that pips carry: "3D+2" and one pip is "4D"."""
    terms = _terms(value, _Sheet(traits).names)
    named = "".join(f"{'+' if t.sign > 0 else '-'}{t.trait}" for t in terms if t.trait)
    before = _sum(terms)
    after = Check(before.dice, before.pips + count)
    borrows = after.pips < 0 <= before.pips and after.dice > 0
    if (named or before.dice) and (after.pips >= PIPS_PER_DIE or borrows):
        after = after.carried()
    if not named:
        return after.code
    number = "" if after.code == "0" else after.code
    return f"{named}+{number}".replace("+-", "-").strip("+")


class _Sheet:
    """Works out checks against one character's traits, each trait once."""

    def __init__(self, traits: Mapping[str, str]) -> None:
        self._traits = traits
        self.names = {trait_key(name): name for name in traits}
        self._known: dict[str, tuple[Check, int]] = {}

    def add_up(self, text: str, through: tuple[str, ...] = (), *, double: bool = False) -> Check:
        terms = _terms(text, self.names)
        skill = next((term.trait for term in terms if term.trait), "")
        dice = pips = 0
        for term in terms:
            value = self.value_of(term.trait, through) if term.trait else term
            times = term.sign * (2 if double and (term.trait or not skill) else 1)
            dice += times * value.dice
            pips += times * value.pips
        return Check(dice, pips, skill)

    def value_of(self, name: str, through: tuple[str, ...]) -> Check:
        if name in through:
            cycle = " → ".join([*through[through.index(name) :], name])
            raise WildDieError(
                f"Traits are defined in a circle: {cycle}. Give one of them its own value.",
                field="check",
            )
        if name not in self._known and len(through) <= MAX_TRAIT_DEPTH:
            text = self._traits[name]
            value = self.add_up(text, (*through, name))
            below = [self._known[term.trait][1] for term in _terms(text, self.names) if term.trait]
            self._known[name] = value, max(below, default=-1) + 1
        if name not in self._known or self._known[name][1] > MAX_TRAIT_DEPTH:
            raise WildDieError(
                f"Traits are defined through more than {MAX_TRAIT_DEPTH} others, which is the "
                f"limit. Give {name!r} its own value.",
                field="check",
            )
        return self._known[name][0]


def _terms(text: str, names: Mapping[str, str]) -> tuple[_Term, ...]:
    key = trait_key(text)
    if not key:
        raise WildDieError(
            "The check is empty. Give dice (4D+2), a trait or a goal.", field="check"
        )
    if (numeric := _numeric_terms(key)) is not None:
        return numeric
    key = _signed(key)
    ends = [found.start() for found in _OPERATOR.finditer(key, 1)] + [len(key)]
    terms, start = [], 0
    while start < len(key):
        sign = 1 if key[start] == "+" else -1
        # A trait's name may hold + or -, so each later operator might end it. The longest wins.
        pieces = [key[start + 1 : end] for end in ends if end > start]
        piece = next((piece for piece in reversed(pieces) if piece in names), pieces[0])
        term = _Term(sign, trait=names[piece]) if piece in names else _number(sign, piece)
        if term is None:
            raise WildDieError(_why_unreadable(piece, text, names.values()), field="check")
        terms.append(term)
        start += len(piece) + 1
    return tuple(terms)


@lru_cache(maxsize=1024)
def _numeric_terms(key: str) -> tuple[_Term, ...] | None:
    """Read a check of nothing but dice and pips. For anything else, return None."""
    terms = []
    for sign, piece in re.findall(r"([+-])([^+-]*)", _signed(key)):
        if (term := _number(1 if sign == "+" else -1, piece)) is None:
            return None
        terms.append(term)
    return tuple(terms)


def _signed(key: str) -> str:
    return key if key.startswith(("+", "-")) else f"+{key}"


def _number(sign: int, piece: str) -> _Term | None:
    if (found := _NUMBER.fullmatch(piece)) is None:
        return None
    if found["pips"]:
        return _Term(sign, pips=int(found["pips"]))
    return _Term(sign, dice=int(found["dice"] or 1))


def _sum(terms: tuple[_Term, ...]) -> Check:
    return Check(sum(t.sign * t.dice for t in terms), sum(t.sign * t.pips for t in terms))


def _why_unreadable(piece: str, text: str, known: Iterable[str]) -> str:
    as_typed = _OPERATOR.split(text.translate(_DASHES))
    typed = next((part.strip() for part in as_typed if trait_key(part) == piece), piece)
    if not piece:
        return f"A + or - in {shown(text)} has nothing after it. Add dice, a number or a trait."
    if _OTHER_DICE.fullmatch(piece):
        return f"{shown(typed)} is another kind of die. A check holds six-sided dice, such as 4D."
    if _RANGE_BANDS.fullmatch(piece):
        return f"{shown(text)} lists range bands. Give only the one that applies."
    if not any(character.isalpha() for character in piece.replace("d", "")):
        return f"{shown(typed)} is not dice or a whole number. Write a check like 4D+2."
    if not (traits := list(known)):
        return (
            f"{shown(typed)} is not dice or a number, and there are no traits to look it up in. "
            "Roll for a character who has that trait, or give its value, such as 4D+2."
        )
    hint = closest(typed, traits) or f" The sheet has {', '.join(traits[:8])}."
    return f"There is no trait {shown(typed)}.{hint}"
