"""Checks the values of the widget's two-way traits."""

from typing import Any, Literal, get_args

from traitlets import TraitError, TraitType

from wilddie_widget.errors import WildDieError, shown, unknown_keyword
from wilddie_widget.inputs import as_integer, is_flag

FORM_TRAITS = ("check", "difficulty", "character", "tab", "show_odds")
Tab = Literal["roll", "odds", "history", "party", "rules"]
TABS = get_args(Tab)
_LARGEST_NUMBER = 10**9

Keywords = dict[str, object]


class TraitRefused(WildDieError, TraitError):
    """A refusal that code written for other ipywidgets catches too."""


class FormTrait(TraitType[Any, Any]):
    """One of `FORM_TRAITS`."""

    def validate(self, _: object, value: object) -> object:
        return read_trait(str(self.name), value)


def read_trait(name: str, value: object) -> object:
    """Return a trait's value as plain JSON, or refuse it.

    Only its type is checked, since a check that is still being typed is no error yet.
    """
    if name == "tab":
        if isinstance(value, str) and value.lower() in TABS:
            return value.lower()
        wanted = f"one of {', '.join(TABS)}"
    elif name == "show_odds":
        if is_flag(value):
            return bool(value)
        wanted = "True or False"
    else:
        if isinstance(value, str):
            return value.encode(errors="replace").decode()
        if value is None and name != "check":
            return value
        number = as_integer(value)
        if number is not None and abs(number) < _LARGEST_NUMBER:
            return number if name == "difficulty" else str(number)
        wanted = "a whole number, a name or None" if name == "difficulty" else "text"
    raise TraitRefused(f"{name} must be {wanted}, not {shown(value)}.", field=name)


def read_keywords(keywords: Keywords, known: tuple[str, ...]) -> tuple[Keywords, Keywords]:
    """Split the form's traits from the rest. ipywidgets would let a misspelled keyword pass."""
    for name in keywords:
        if name not in known:
            raise unknown_keyword("WildDieWidget", "keyword", name, known)
    form = {name: read_trait(name, keywords[name]) for name in FORM_TRAITS if name in keywords}
    return form, {name: value for name, value in keywords.items() if name not in form}
