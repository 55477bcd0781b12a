"""The export of an online form: its headings are questions, and it adds columns of its own."""

import re
from collections.abc import Sequence

from .cells import keyword, keywords, plain

_TIMES = keywords("timestamp, time stamp, start time, completion time, last modified time")
_RECORDS = frozenset({*_TIMES, *keywords("id, score, total points")})
_ADDRESS = re.compile(r"\b(?:e ?mail|username)\b")
_NAME = re.compile(r"\b(?:name\d?|surname|nickname)\b")

_NUMBER_WORDS = keywords(
    """zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen,
    fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty"""
)
_SINGULARS = {word: number for number, word in enumerate(_NUMBER_WORDS)}
_PLURALS = {f"{word}s": n for word, n in _SINGULARS.items()}
_PLURALS |= {"zeroes": 0, "sixes": 6, "twenties": 20}
_WORD = re.compile(r"(?<!\w)-?\d{1,6}s?\b|\w+")
_ASKS_A_COUNT = re.compile(r"\b(?:how many|how often|number of|counts?|tally|frequency|times)\b")
_NO_FACE = re.compile(r"^q?\d+[.):]\s|out of \w+|\w+[ -](?:rolls|throws|dice|sided)\b|\bdie \d+")


def number_asked_for(heading: str) -> int | None:
    """Return the face or total that a heading such as "Ones" or "How many 6s?" wants a count of."""
    text = re.sub("['’\"“”]", "", plain(heading).casefold()).replace("_", " ")
    if not (found := _numbers(_WORD.findall(text), _PLURALS, "s")):
        if keyword(heading) in _SINGULARS:
            return _SINGULARS[keyword(heading)]
        if _ASKS_A_COUNT.search(text):
            found = _numbers(_WORD.findall(_NO_FACE.sub(" ", text)), _SINGULARS, "")
    return found.pop() if len(found) == 1 else None


def is_form(headings: Sequence[str]) -> bool:
    return any(keyword(heading) in _TIMES for heading in headings)


def respondent_columns(headings: Sequence[str], spare: Sequence[int]) -> list[int]:
    """Return the best of some columns to call a row by. An address should not go on a screen."""
    words = {index: keyword(headings[index]) for index in spare}
    addresses = [index for index in spare if _ADDRESS.search(words[index])]
    others = [index for index in spare if index not in addresses]
    if not is_form(headings):
        return others or addresses
    answers = [index for index in others if words[index] not in _RECORDS]
    return [index for index in answers if _NAME.search(words[index])] or answers or addresses


def _numbers(words: Sequence[str], spelled: dict[str, int], ending: str) -> set[int]:
    in_digits = {int(found[1]) for w in words if (found := re.fullmatch(rf"(-?\d+){ending}", w))}
    return in_digits | {spelled[word] for word in words if word in spelled}
