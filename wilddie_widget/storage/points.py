"""How a row holds points of the further kinds: as JSON, without those at 0."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache


def stored_points(counts: Mapping[str, int], further: Sequence[str]) -> str:
    """Return "" if all are 0."""
    held = {kind: counts[kind] for kind in further if counts[kind]}
    return json.dumps(held, ensure_ascii=False) if held else ""


@lru_cache(maxsize=1024)
def read_points(text: str | None, further: tuple[str, ...]) -> Mapping[str, int]:
    """Return the count of each kind. Anything else in the text is damage."""
    held = json.loads(text or "{}")
    if not all(kind in further and type(count) is int for kind, count in held.items()):
        raise ValueError(text)
    return {kind: held.get(kind, 0) for kind in further}
