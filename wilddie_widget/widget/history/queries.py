"""What the History tab asks. No reply but a download grows with the history."""

import math
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, Literal

from wilddie_widget.chance.charts import with_settings
from wilddie_widget.files import EXPORT_FORMATS, export_bytes
from wilddie_widget.results import Roll
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.table.filters import HistoryFilter, folded
from wilddie_widget.widget.context import Context
from wilddie_widget.widget.protocol import Json, query
from wilddie_widget.widget.roll_view import result_view, roll_line

PAGE_SIZE = 12
_MOST_FACES_LISTED = 12
_MOST_MENU_ITEMS = 500
_MOST_NOTES = 20


@query
def history_page(context: Context, wanted: HistoryFilter, before: int | None = None) -> Json:
    """Return the newest lines whose keys are below `before`, and whether there are older ones."""
    entries = context.browser.archive.entries(wanted, before, PAGE_SIZE + 1)
    return {
        "lines": [_line(*entry) for entry in entries[:PAGE_SIZE]],
        "has_older": len(entries) > PAGE_SIZE,
    }


@query
def history_overview(context: Context, wanted: HistoryFilter) -> Json:
    """Count the rolls and fill the menus. That can take a scan, so no page waits for it."""
    archive = context.browser.archive
    values, variants = archive.filter_values(), archive.known_variants
    menus = {
        "character": [(name, name) for name in values["character"]],
        "session": [(number, str(number)) for number in reversed(values["session"])],
        "variant": [(name, _title(name, variants)) for name in values["variant"]],
        "outcome": [(name, id_title(name)) for name in values["outcome"]],
    }
    notes = [*archive.notes[:_MOST_NOTES]]
    if len(archive.notes) > _MOST_NOTES:
        notes.append("The rest are in the log's .notes.")
    return {
        "count": (count := archive.count(wanted)),
        "pages": math.ceil(count / PAGE_SIZE),
        "total": archive.count(),
        "menus": {name: items[:_MOST_MENU_ITEMS] for name, items in menus.items()},
        "notes": notes,
    }


@query
def history_roll(context: Context, key: int) -> Json:
    """Describe the roll of one line in full."""
    archive = context.browser.archive
    roll = archive.roll(key)
    return {**result_view(roll), "facts": _facts(roll, archive.known_variants)}


@query
def history_summary(
    context: Context, wanted: HistoryFilter, asked: bool = False
) -> Mapping[str, Any] | None:
    """Sum up the rolls that match. None means that it is slow, and has to be `asked` for."""
    return context.browser.summary(wanted, asked=asked)


@query
def history_download(
    context: Context, wanted: HistoryFilter, extension: Literal["csv", "xlsx", "jsonl", "parquet"]
) -> Json:
    """Return a file of the rolls that match, in base64."""
    content = export_bytes(context.browser.archive.rows(wanted), extension)
    return {"type": EXPORT_FORMATS[extension], "content": b64encode(content).decode()}


def _line(key: int, roll: Roll) -> Json:
    wild = [] if roll.wild is None else [f"★{roll.wild}"]
    faces = [*roll.faces, *wild, *(["then", *roll.extra_faces] if roll.extra_faces else [])]
    listed = " ".join(map(str, faces if len(faces) <= _MOST_FACES_LISTED else wild))
    when = [f"Session {roll.session}" if roll.session else "", roll.time[:10]]
    line = roll_line(roll)
    is_named = roll.label or folded(roll.skill) in folded(roll.check)
    return {
        **line,
        "what": line["what"] if is_named else f"{roll.skill} {line['what']}",
        "key": key,
        "thrown": ": ".join(filter(None, [roll.code if roll.goal is None else "", listed])),
        "when": " · ".join(filter(None, when)),
    }


def _title(name: str, variants: Mapping[str, type[Variant]]) -> str:
    return (variants[name].title if name in variants else "") or name


def _time_words(time: str) -> str:
    """Word an ISO time. A log kept by hand has dates alone, which read as midnight."""
    day, clock = time[:10], time[11:16]
    return day if clock in ("", "00:00") else f"{day} {clock} UTC"


def _facts(roll: Roll, variants: Mapping[str, type[Variant]]) -> list[tuple[str, str]]:
    """List what a row has besides its result: its faces too, if they cannot be drawn as dice."""
    row = roll.to_dict()
    options = settings_from_text(roll.variant_options)
    declared = settings_from_text(roll.declarations)
    facts = {
        "Variant": with_settings(_title(roll.variant, variants), options),
        "Skill": roll.skill,
        "Session": roll.session,
        "Time": _time_words(roll.time),
        "Declared": ", ".join(f"{name}={value!r}" for name, value in declared.items()),
        "Chosen": ", ".join(map(id_title, roll.chosen.split())),
        "Dice": "real" if roll.physical else "",
    }
    if not roll.working:
        facts |= {
            "Difficulty": roll.difficulty,
            "Goal": roll.goal,
            "Faces": row["faces"],
            "Wild Die": roll.wild,
            "Later faces": row["extra_faces"],
            "Effect": id_title(roll.effect),
        }
    return [(name, str(value)) for name, value in facts.items() if value not in (None, "")]
