"""Which encoding a text file has. Only Unicode can be told for sure; a guess is reported."""

import codecs
import itertools
import re
import unicodedata
from typing import BinaryIO

from wilddie_widget.errors import WildDieError

from .source import CHUNK_BYTES

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_USUAL_LEGACY_ENCODING = "cp1252"
_LEGACY_ENCODINGS = {
    _USUAL_LEGACY_ENCODING: "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "mac_roman": "Western European (Mac)",
}
_EVERYDAY_SIGNS = frozenset("\xa0’‘“”„«»–—…•·×°€£½¿¡§©®™№")
_NON_ASCII_WORD = re.compile(rb"[A-Za-z]{0,2}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
_WORDS_SAMPLED = 200
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19]")
SAVE_AS_UTF8 = 'Save it as UTF-8 ("CSV UTF-8" in Excel) or as .xlsx.'


def unicode_form(head: bytes) -> tuple[str | None, int]:
    """Give the encoding that a file's first bytes prove, and the length of its byte-order mark."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding, len(mark)
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return ("utf-16-le" if odd > even else "utf-16-be"), 0
    if len(_CONTROL_BYTES.findall(head)) > 2 + len(head) / 20:
        raise WildDieError(f"This file is neither text nor a workbook. {SAVE_AS_UTF8}")
    return None, 0


def guess_encoding(stream: BinaryIO) -> tuple[str, list[str]]:
    """Choose between UTF-8 and the old one-byte encodings, with a note if the choice is unusual."""
    words = _words_that_are_not_utf8(stream)
    if not words:
        return "utf-8", []
    oddities = {
        encoding: sum(_is_odd(word.decode(encoding, "replace")) for word in words)
        for encoding in _LEGACY_ENCODINGS
    }
    best = min(oddities, key=oddities.__getitem__)
    if oddities[best] > len(words) / 4:
        raise WildDieError(f"This file has a rare encoding, or mixes encodings. {SAVE_AS_UTF8}")
    if best == _USUAL_LEGACY_ENCODING and not oddities[best]:
        return best, []
    return best, [
        (
            f"The file is not Unicode and was read as {_LEGACY_ENCODINGS[best]}, giving "
            f"{words[0].decode(best, 'replace')!r}. If that is wrong: {SAVE_AS_UTF8}"
        )
    ]


def _words_that_are_not_utf8(stream: BinaryIO) -> list[bytes]:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while chunk := stream.read(CHUNK_BYTES):
            decoder.decode(chunk)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return list(dict.fromkeys(_NON_ASCII_WORD.findall(error.object)))[:_WORDS_SAMPLED]
    return []


def _is_odd(word: str) -> bool:
    """Tell whether a word looks like the result of a wrong encoding."""
    if any(not (c.isalpha() or c in _EVERYDAY_SIGNS) for c in word):
        return True
    if re.search(r"\w[‘“„«•·×°€£½¿¡§©№]\w|\w[‘„§©¿¡]", word):
        return True
    for part in re.findall(r"[^\W\d]+", word):
        scripts = {unicodedata.name(letter).split()[0] for letter in part}
        accented = "".join(" " if letter.isascii() else "x" for letter in part)
        if len(scripts) > 1 or (scripts == {"LATIN"} and "xxxx" in accented):
            return True
        pairs = itertools.pairwise(part)
        if not part.isupper() and any(b.isupper() and not (a + b).isascii() for a, b in pairs):
            return True
    return False
