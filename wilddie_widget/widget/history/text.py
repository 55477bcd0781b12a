"""Looking for text among the words that a roll's line shows."""

from collections.abc import Callable
from functools import lru_cache

from wilddie_widget.inputs import folded
from wilddie_widget.results import Row
from wilddie_widget.results.replay import Recall
from wilddie_widget.results.roll import blank_row
from wilddie_widget.results.wording import Wording
from wilddie_widget.rules import Variant
from wilddie_widget.rules.glossary import PLAIN_GLOSSARY
from wilddie_widget.storage.filters import SEARCHED

_SUIT_SIGNS = str.maketrans("HDSC", "♥♦♠♣")
_MOST_REMEMBERED = 5_000


@lru_cache(maxsize=8)  # The same test again lets the store reuse what it has found.
def text_test(text: str, variants: frozenset[type[Variant]]) -> Callable[..., bool]:
    """Return a test for folded text, which takes a place in `SEARCHED` and that group's values."""
    recall = Recall({kind.name: kind for kind in variants})

    def score(row: Row) -> str:
        return folded(Wording(row, PLAIN_GLOSSARY).score)

    def remark(row: Row) -> str:
        words = Wording(row, recall.glossary(row))
        ids = [row[column] for column in ("outcome", "event", "card", "effect", "chosen")]
        shown = f"{row['card'].translate(_SUIT_SIGNS)} {words.remark}"
        return folded("\n".join([shown, row["note"], *ids]))

    @lru_cache(_MOST_REMEMBERED)
    def has_text(group: int, *values: object) -> bool:
        row = blank_row(**dict(zip(SEARCHED[group], values, strict=True)))
        return text in (asked_text, score, remark)[group](row)

    return has_text


def asked_text(row: Row) -> str:
    """Return, folded, those of a roll's words that owe nothing to how it fell."""
    what = Wording(row, PLAIN_GLOSSARY).what
    return folded(
        "\n".join([f"{row['character']} {what}", row["check"], row["skill"], row["code"]])
    )
