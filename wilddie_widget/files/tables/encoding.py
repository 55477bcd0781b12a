"""Which encoding a text file has. Only Unicode can be told for sure; a guess is reported."""

import codecs
import re

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.libraries import require

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# A party file is too short for chardet to choose well among more.
_CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "mac-roman": "Western European",
}
_ASCII = bytes(range(128))
_WORD = re.compile(rb"[\w\x80-\xff]+")
_LONGEST_WORD = 25
_WORDS_SHOWN = 5
WAYS_OUT = (
    'save it as UTF-8 ("CSV UTF-8" in Excel). '
    "read_log and import_party also take its encoding, as in encoding='cp1252'."
)


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise WildDieError(
            f"{shown(encoding)} is not the name of a text encoding. Give one such as 'utf-8', "
            "'cp1252' or 'shift_jis'.",
            field="encoding",
        ) from None


def guess_encoding(data: bytes) -> tuple[str, str]:
    """Give the encoding, and a note if it is only a guess (else "")."""
    if data.startswith(codecs.BOM_UTF8):  # After one bad byte, chardet would read it as letters.
        return "utf-8-sig", ""
    require("chardet", "Reading a text file")
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=[*_UNICODE.split(), *_CODE_PAGES],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise WildDieError(f"This file looks like neither text nor a workbook. If text, {WAYS_OUT}")
    if encoding not in _CODE_PAGES or data.isascii():
        return encoding, ""
    words = ", ".join(shown(word.decode(encoding, "replace")) for word in _sample_words(data))
    return encoding, (
        f"The file is not Unicode and was read as {encoding} ({_CODE_PAGES[encoding]}), "
        f"giving {words}. If that is wrong, {WAYS_OUT}"
    )


def _sample_words(data: bytes) -> list[bytes]:
    """Give a word for each letter in doubt: a wrong guess can get ë right and still spoil ñ."""
    words = []
    for place in sorted(map(data.find, set(data.translate(None, _ASCII)))):
        nearby = _WORD.finditer(data, max(place - _LONGEST_WORD, 0), place + _LONGEST_WORD)
        words.append(next(word[0] for word in nearby if word.end() > place))
    return list(dict.fromkeys(words))[:_WORDS_SHOWN]
