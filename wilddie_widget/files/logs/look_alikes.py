"""Names in a log that may be one character's."""

import re
import unicodedata
from collections.abc import Iterable, Iterator


def look_alikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pair names that differ only in accents or signs, and "Oren" with "Oren Tal"."""
    words = {name: _bare_words(name) for name in names if not any(map(str.isdigit, name))}
    firsts = {"".join(parts): name for name, parts in reversed(words.items()) if parts}
    for name, parts in words.items():
        others = (firsts.get(key, name) for key in ("".join(parts), *parts[:1], *parts[-1:]))
        yield from ((other, name) for other in dict.fromkeys(others) if other != name)


def _bare_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
