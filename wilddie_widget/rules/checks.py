"""The grammar of a check: dice, pips and traits, joined by + and -."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.inputs import as_integer, bounded_text
from wilddie_widget.limits import MAX_DICE, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_TRAIT_DEPTH

from .notation import Term, fault, read_term, why_no_term

PIPS_PER_DIE = 3

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
# A space between digits stays, so that a slip such as "1 2D" is not read as 12D.
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_OPERATOR = re.compile(r"[+-]")
_PART = re.compile(r"(\+-|[+-])([^+-]*)")
_POWER = re.compile(r"[0-9][⁰¹²³⁴-⁹]")
_RANGE_BANDS = re.compile(r"[0-9]+(d6?)?(/[0-9]+(d6?)?)+")


class Check(NamedTuple):
    """What a check comes to. `skill` is the first trait that it names, as the sheet spells it.

    `dice` is how many there are if a subtracted die takes one away. `terms` has them as written.
    """

    dice: int
    pips: int
    skill: str = ""
    terms: tuple[Term, ...] = ()

    @property
    def code(self) -> str:
        """The die code, such as "5D+4"; the bare number with no dice; else its `notation`."""
        if not all(term.is_plain_d6 for term in self.terms):
            return self.notation
        if not self.dice:
            return str(self.pips)
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"

    @property
    def notation(self) -> str:
        """Its terms in order, and then its number: "d20-d4+3"."""
        dice = "".join(f"{'+' if term.sign > 0 else '-'}{term.text}" for term in self.terms)
        return (dice + (f"{self.pips:+}" if self.pips or not dice else "")).removeprefix("+")

    def carried(self) -> "Check":
        """Return the check with every three pips made a die."""
        dice, pips = divmod(self.dice * PIPS_PER_DIE + self.pips, PIPS_PER_DIE)
        return self._replace(dice=dice, pips=pips)


class _Part(NamedTuple):
    """What stands between two signs: a trait, or else a `value` of its own."""

    sign: int
    value: Check = Check(0, 0)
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


def summed(checks: Iterable[Check]) -> Check:
    return _sum(_Part(1, each) for each in checks)


def is_notation(text: str) -> bool:
    """Tell whether a check is all dice and numbers."""
    return _numeric_parts(trait_key(text)) is not None


def validate_traits(traits: Mapping[str, str]) -> None:
    """Refuse a sheet with a trait that could not be rolled, or not be named in a check."""
    sheet = _Sheet(traits)
    for name in traits:
        key = trait_key(bounded_text(name, "trait's name", MAX_NAME_LENGTH))
        if not key or key[0] in "+-" or is_die_code(key):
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


def tidy_trait(value: object, *, as_die_code: bool = True) -> str:
    """Write a trait's value as a sheet would: "5d + 1" becomes "5D+1". Names stay as they are.

    Unless it is wanted `as_die_code`, it is written in the notation of any dice.
    """
    text = " ".join(check_text(value).split())
    if _POWER.search(text) or (parts := _numeric_parts(trait_key(text))) is None:
        return text
    if as_die_code:
        return _sum(parts).code if is_die_code(text) else text
    return _sum(parts).notation


def add_pips(value: str, count: int, traits: Mapping[str, str]) -> str:
    """Change a trait's value for good. In a die code pips carry: "3D+2" and one pip is "4D"."""
    sheet = _Sheet(traits)
    parts = _parts(value, sheet.names)
    named = "".join(f"{'+' if p.sign > 0 else '-'}{p.trait}" for p in parts if p.trait)
    before = _sum(parts)
    after = before._replace(pips=before.pips + count)
    borrows = after.pips < 0 <= before.pips and after.dice > 0
    if sheet.is_in_notation(value):
        number = after.notation
    elif (named or before.dice) and (after.pips >= PIPS_PER_DIE or borrows):
        number = after.carried().code
    else:
        number = after.code
    if not named:
        return number
    return f"{named}+{'' if number == '0' else number}".replace("+-", "-").strip("+")


class _Sheet:
    """Works out checks against one character's traits, each trait once."""

    def __init__(self, traits: Mapping[str, str]) -> None:
        self._traits = traits
        self.names = {trait_key(name): name for name in traits}
        self._known: dict[str, tuple[Check, int]] = {}

    def add_up(self, text: str, through: tuple[str, ...] = (), *, double: bool = False) -> Check:
        parts = _parts(text, self.names)
        skill = next((part.trait for part in parts if part.trait), "")
        valued = []
        for sign, value, trait in parts:
            part = _Part(sign, self.value_of(trait, through) if trait else value)
            valued += [part] * (2 if double and (trait or not skill) else 1)
        return _sum(valued)._replace(skill=skill)

    def is_in_notation(self, text: str) -> bool:
        """Tell whether a value, or a trait that it builds on, has dice that are no die code."""
        values, seen = [text], {""}
        for value in values:
            own = _sum(parts := _parts(value, self.names))
            if own.terms and own.notation in (value, own.code):
                return True
            named = {part.trait for part in parts} - seen
            values += map(self._traits.__getitem__, named)
            seen |= named
        return False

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
            below = [self._known[part.trait][1] for part in _parts(text, self.names) if part.trait]
            self._known[name] = value, max(below, default=-1) + 1
        if name not in self._known or self._known[name][1] > MAX_TRAIT_DEPTH:
            raise WildDieError(
                f"Traits are defined through more than {MAX_TRAIT_DEPTH} others, which is the "
                f"limit. Give {name!r} its own value.",
                field="check",
            )
        return self._known[name][0]


def _parts(text: str, names: Mapping[str, str]) -> tuple[_Part, ...]:
    key = trait_key(text)
    if not key:
        raise WildDieError(
            "The check is empty. Give dice (4D+2), a trait or a goal.", field="check"
        )
    if power := _POWER.search(text):  # folding would make 2d6² into 2d62
        raise WildDieError(
            f"{shown(power[0])} is a power, which a check cannot hold.", field="check"
        )
    if (not names or is_die_code(key)) and (numeric := _numeric_parts(key)) is not None:
        return numeric
    key = _signed(key)
    ends = [found.start() for found in _OPERATOR.finditer(key, 1)] + [len(key)]
    parts, start = [], 0
    while start < len(key):
        start += key.startswith("+-", start)
        sign = 1 if key[start] == "+" else -1
        # A trait's name may hold + or -, so each later operator might end it. The longest wins.
        pieces = [key[start + 1 : end] for end in ends if end > start]
        piece = next((piece for piece in reversed(pieces) if piece in names), pieces[0])
        part = _Part(sign, trait=names[piece]) if piece in names else _number(sign, piece)
        if part is None:
            raise WildDieError(_why_unreadable(piece, text, names.values()), field="check")
        parts.append(part)
        start += len(piece) + 1
    return tuple(parts)


@lru_cache(maxsize=1024)
def _numeric_parts(key: str) -> tuple[_Part, ...] | None:
    """Read a check of nothing but dice and numbers. For anything else, return None."""
    parts = []
    for sign, piece in _PART.findall(_signed(key)):
        if (part := _number(1 if sign == "+" else -1, piece)) is None:
            return None
        parts.append(part)
    return tuple(parts)


@lru_cache(maxsize=1024)
def is_die_code(text: str) -> bool:
    """Tell whether it is all d6s and numbers. Other dice, such as "D20", may name a trait."""
    parts = _numeric_parts(trait_key(text))
    return parts is not None and all(term.is_plain_d6 for term in _sum(parts).terms)


def _signed(key: str) -> str:
    return key if key.startswith(("+", "-")) else f"+{key}"


def _number(sign: int, piece: str) -> _Part | None:
    if piece.isascii() and piece.isdigit():
        return _Part(sign, Check(0, int(piece)))
    if (term := read_term(piece)) is None or fault(term):
        return None
    return _Part(sign, Check(term.dice, 0, "", (term,) if term.dice else ()))


def _sum(parts: Iterable[_Part]) -> Check:
    dice = pips = 0
    terms: list[Term] = []
    for sign, value, _ in parts:
        dice += sign * value.dice
        pips += sign * value.pips
        terms += value.terms if sign > 0 else [t._replace(sign=-t.sign) for t in value.terms]
    return Check(dice, pips, "", tuple(terms) if len(terms) <= MAX_DICE else _merged(terms))


def _merged(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Join like terms that are too many to roll apart, as traits of traits can make them."""
    counts: Counter[Term] = Counter()
    for term in terms:
        counts[term._replace(dice=0)] += term.dice
    return tuple(term._replace(dice=count) for term, count in counts.items())


def _why_unreadable(piece: str, text: str, known: Iterable[str]) -> str:
    as_typed = _OPERATOR.split(text.translate(_DASHES))
    typed = next((part.strip() for part in as_typed if trait_key(part) == piece), piece)
    if not piece:
        return f"A + or - in {shown(text)} has nothing after it. Add dice, a number or a trait."
    if term := read_term(piece):
        return f"{shown(typed)} {fault(term)}"
    if _RANGE_BANDS.fullmatch(piece):
        return f"{shown(text)} lists range bands. Give only the one that applies."
    if why := why_no_term(piece, typed):
        return why
    if not any(character.isalpha() for character in piece.replace("d", "")):
        return f"{shown(typed)} is not dice or a whole number. Write a check like 4D+2 or 2d6+1."
    if not (traits := list(known)):
        return (
            f"{shown(typed)} is not dice or a number, and there are no traits to look it up in. "
            "Roll for a character who has that trait, or give its value, such as 4D+2."
        )
    hint = closest(typed, traits) or f" The sheet has {', '.join(traits[:8])}."
    return f"There is no trait {shown(typed)}.{hint}"
