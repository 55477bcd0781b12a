"""When two names are the same character's."""

import unicodedata


def name_key(name: str) -> str:
    """Reduce a name to what tells it apart: not its case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
