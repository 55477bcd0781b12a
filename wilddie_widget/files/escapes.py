"""Reversible escapes that keep text as text in a spreadsheet."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_FORMULA_SIGN = "[-=+@\uff1d\uff0b\uff0d\uff20]"
_KEPT_AS_TYPED = r"(?:0|[1-9][0-9]{0,10}|[0-9]{1,2}(?:[ ][0-9]{1,2})++)\Z"
# What a spreadsheet would run, trim, or turn into a number, a date or a truth value.
_CHANGED_ON_OPENING = rf"""
    {_FORMULA_SIGN} | \s | " | (?:true|false)\Z
    | (?!{_KEPT_AS_TYPED}) [$€£(.,]*+ [0-9] [-+0-9.,/:%$€£()e ]*+ (?:[ap]m)? \Z
    | {_MONTH} [-/ ]? [0-9] [-/, 0-9]*+ \Z
    | [0-9]{{1,2}} [-/ ]? {_MONTH} [-/, 0-9]*+ \Z
"""
# A spreadsheet that expects another separator starts new cells inside our text.
_INNER_CELL = r"(?<=[;\t\r\n])"
_NEEDS_MARK = rf"(?:\A(?='*+(?:{_CHANGED_ON_OPENING}))|{_INNER_CELL}(?='*+{_FORMULA_SIGN}))"
_UNMARKED = re.compile(_NEEDS_MARK, re.IGNORECASE | re.VERBOSE)
_MARK = re.compile(_NEEDS_MARK + "'", re.IGNORECASE | re.VERBOSE)

_UNFIT_FOR_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_XML_ESCAPE = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")


def mark_as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would not leave alone in a CSV file."""
    return _UNMARKED.sub("'", text)


def unmark(text: str) -> str:
    return _MARK.sub("", text) if "'" in text else text


def workbook_text(text: str) -> str:
    """Spell control characters as Excel does (_x000D_); XML cannot hold them."""
    # Text that only looks marked needs a real mark, since the reader takes one off.
    text = text if unmark(text) == text else mark_as_text(text)
    return _UNFIT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescape_from_workbook(text: str) -> str:
    return _XML_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text
