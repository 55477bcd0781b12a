"""Looking for text among a roll's words, which SQL alone does not know."""

from functools import lru_cache

from wilddie_widget.inputs import folded
from wilddie_widget.results import Row
from wilddie_widget.results.replay import Recall
from wilddie_widget.results.wording import Wording
from wilddie_widget.rules.glossary import PLAIN_GLOSSARY
from wilddie_widget.variants.registry import BUILT_IN

from .connection import Connection
from .filters import HistoryFilter, Search

_IDS = ("outcome", "event", "card", "effect", "chosen")
TEXTS = ("label", "note", "check", "skill", "code", "variant", "variant_options", *_IDS)
NUMBERS = ("goal", "difficulty", "total", "victory_points")
_WORDED = ("character", *TEXTS, *NUMBERS)

_ROLLER = """coalesce((SELECT name FROM characters WHERE id = character_id), '')
    || CASE WHEN trooper THEN ' ' || trooper ELSE '' END"""
_ARGUMENTS = ", ".join(_ROLLER if column == "character" else f'"{column}"' for column in _WORDED)
_MOST_REMEMBERED = 20_000


def text_condition(db: Connection, wanted: HistoryFilter) -> str:
    """Return SQL that holds for the rolls which have a filter's text."""
    variants = wanted.variants if isinstance(wanted, Search) else BUILT_IN.values()
    text, recall = wanted.sought, Recall({kind.name: kind for kind in variants})

    @lru_cache(_MOST_REMEMBERED)  # Rolls differ mostly in their faces, which are not searched.
    def has_text(*values: object) -> bool:
        row: Row = dict(zip(_WORDED, values, strict=True))
        words = Wording(row, "", recall.glossary(row))
        fell = [words.score, f"{row['card']} {words.remark}", row["note"], *map(row.get, _IDS)]
        return text in asked_text(row) or text in folded("\n".join(map(str, fell)))

    db.test.function = has_text
    return f"test({_ARGUMENTS})"


def asked_text(row: Row) -> str:
    """Return, folded, those of a roll's words that owe nothing to how it fell."""
    what = Wording(row, "", PLAIN_GLOSSARY).what
    return folded(
        "\n".join([f"{row['character']} {what}", row["check"], row["skill"], row["code"]])
    )
