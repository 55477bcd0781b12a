"""Conditions: standing modifiers, which are added to every check of one roller."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import as_text, name_key
from wilddie_widget.limits import MAX_DICE, MAX_NAME_LENGTH, MAX_NUMBER

from .checks import Check, is_notation, parse_check, summed
from .notation import Term
from .takes import Checks

OUT = "out"
KEYWORD = "conditions"
"""What leaves them out of one roll, unless the rule has a declaration of that name."""
_BARE_D = re.compile(r"d(?!\s*[0-9%])", re.IGNORECASE)


class Hindered(WildDieError):
    """A check could be rolled, but for the conditions of its roller that `causes` lists."""

    def __init__(self, message: str, causes: str = "") -> None:
        super().__init__(message, field=KEYWORD)
        self.causes = causes


class Condition(NamedTuple):
    """Its `value` is dice and numbers, or `OUT`. With `rounds`, it ends after so many."""

    name: str
    value: str
    rounds: int | None = None

    @property
    def key(self) -> str:
        return condition_key(self.name)

    @property
    def is_out(self) -> bool:
        return self.value == OUT

    @property
    def is_die_code(self) -> bool:
        """Whether it is so many dice of a pool, as "-1D" is, and not dice of their own."""
        return _BARE_D.search(self.value) is not None

    @property
    def modifier(self) -> str:
        """Its value with a sign, or "" if it changes no check."""
        if self.is_out or not ((value := parse_check(self.value)).terms or value.pips):
            return ""
        text = value.code if self.is_die_code else value.notation
        return (text if text.startswith("-") else f"+{text}").replace("-", "−")

    @property
    def words(self) -> str:
        return f"{self.name} {self.modifier}".rstrip()


def condition_key(name: str) -> str:
    """Reduce a name to what tells it apart, so that "wounded_twice" is "Wounded twice"."""
    return name_key(name.replace("_", " "))


def read_value(value: object) -> str:
    """Return a condition's value as it is kept, or refuse it."""
    text = " ".join(as_text(value, "value", MAX_NAME_LENGTH).split())
    if text.casefold() == OUT:
        return OUT
    if not is_notation(text):
        raise WildDieError(
            f"{shown(value)} is no modifier. Give dice or a number, such as '-1D' or '+2', or "
            f"{OUT!r}.",
            field="value",
        )
    check = parse_check(text)
    if sum(term.dice for term in check.terms) > MAX_DICE or abs(check.pips) > MAX_NUMBER:
        raise WildDieError(
            f"{shown(value)} is past the limit of {MAX_DICE} dice and ±{MAX_NUMBER:,}.",
            field="value",
        )
    return text


def modified(
    check: Check, conditions: Sequence[Condition], takes: Checks, title: str
) -> tuple[Check, str]:
    """Add those conditions that fit the rule `title`, and say in words what became of each."""
    telling = [each for each in conditions if each.modifier]
    fitting = [each for each in telling if _fits(each, check, takes)]
    sentences = [f"Conditions: {listed(fitting)}."] if fitting else []
    if others := [each for each in telling if each not in fitting]:
        sentences.append(f"Left out, as not fitting {title}: {listed(others)}.")
    values = [parse_check(each.value) for each in fitting]
    return summed([check, *values])._replace(skill=check.skill), " ".join(sentences)


def listed(conditions: Sequence[Condition]) -> str:
    return ", ".join(each.words for each in conditions)


def _fits(condition: Condition, check: Check, takes: Checks) -> bool:
    modifier = parse_check(condition.value)
    if modifier.pips and not takes.pips:
        return False
    if not takes.notation:
        sides = check.terms[0].sides if check.terms else takes.sides[0]
        is_alike = all(term.is_plain and term.sides == sides for term in modifier.terms)
        return not modifier.terms or (is_alike and takes.fewest < takes.most)
    # Which die −1D takes, or what −1 takes from a count, only a game could say.
    if condition.is_die_code or any(term.is_count for term in check.terms):
        return False
    return all(_can_be_added(term, takes) for term in modifier.terms)


def _can_be_added(term: Term, takes: Checks) -> bool:
    is_taken = not takes.sides or term.sides in takes.sides
    return is_taken and not (term.explodes and term.sign < 0)
