"""Reading what was typed into a form's fields."""

import re

from wilddie_widget.errors import WildDieError, shown


def typed_count(text: str, field: str) -> int:
    """Read a count that was typed into a form. An empty field is 0."""
    if not re.fullmatch(r"\s*[0-9]{0,9}\s*", text):
        raise WildDieError(f"{shown(text)} is not a count. Give 0 or more.", field=field)
    return int(text.strip() or 0)


def typed_counts(typed: dict[str, str]) -> dict[str, int]:
    """Read how many of each character take part, leaving out those with none."""
    return {name: count for name, text in typed.items() if (count := typed_count(text, name))}
