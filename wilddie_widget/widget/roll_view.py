"""One roll as the page shows it: in full, or as a line of a list."""

from collections.abc import Sequence

from wilddie_widget.results import Roll, wording_of
from wilddie_widget.rules.chart import column_of
from wilddie_widget.rules.dice import ThrownDie
from wilddie_widget.table.lens import Lens

from .protocol import Json
from .question_view import questions_view

_SHARED_KEYS = ("id", "variant", "character", "check", "code", "label", "note", "difficulty")


def roll_view(roll: Roll, lens: Lens) -> Json:
    """Describe a roll in full, with its open choices and what each would give."""
    return {
        **result_view(roll),
        "revision": lens.revision,
        "column": _chart_column(roll),
        "questions": questions_view(roll, lens),
        "physical": roll.physical,
        "can_amend": roll.goal is None and roll.total is not None and lens.can_amend(roll.id),
    }


def result_view(roll: Roll) -> Json:
    """Describe a roll's dice, result and arithmetic, which need no table."""
    row = roll.to_dict()
    figure, unit = wording_of(roll).figure
    return {
        **{key: row[key] for key in (*_SHARED_KEYS, "goal", "total", "success", "card")},
        "faces": roll.faces,
        "figure": figure,
        "unit": unit,
        "headline": wording_of(roll).headline,
        "working": wording_of(roll).working,
        "points": wording_of(roll).consequences,
        "dice": dice_view(roll.thrown),
    }


def roll_line(roll: Roll) -> Json:
    """Describe a roll in one line."""
    words = wording_of(roll)
    return {
        "id": roll.id,
        "session": roll.session,
        "character": roll.character,
        "what": words.what,
        "total": roll.total,
        "score": words.score,
        "success": roll.success,
        "card": roll.card,
        "remark": " · ".join(filter(None, [words.remark, roll.note])),
        "open": bool(roll.questions),
        "undecided": any(not question.cost for question in roll.questions),
    }


def order_line(roll: Roll) -> Json:
    """Describe a roll as a line of a group's order, with the total that it is ranked by."""
    line = roll_line(roll)
    if roll.goal is None:
        return line | {"what": roll.code}
    kept = f"die {roll.total} · " if roll.total else ""
    return line | {"what": f"goal {roll.goal}", "score": kept + line["score"]}


def dice_view(dice: Sequence[ThrownDie]) -> list[Json]:
    """Describe dice that have fallen. Beside one that is kept, the others fade."""
    is_one_kept = any(die.mark == "kept" for die in dice)
    return [_die(die, passed_over=is_one_kept and die.mark != "kept") for die in dice]


def _die(die: ThrownDie, *, passed_over: bool) -> Json:
    role = "" if die.role == "ordinary" else die.role
    mark = "" if die.mark in {"scores", "misses"} else die.mark
    return {
        "sides": die.sides,
        "face": die.face,
        "role": die.role,
        "caption": mark or role,
        "faded": passed_over or die.mark in {"misses", "dropped"},
    }


def _chart_column(roll: Roll) -> int | None:
    if not (roll.card and (chart := wording_of(roll).glossary.chart)):
        return None
    return column_of(chart, roll.card, roll.wild if roll.code else chart.closing_face)
