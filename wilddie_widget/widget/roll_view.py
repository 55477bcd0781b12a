"""One roll as the page shows it: in full, or as a line of a list."""

from collections.abc import Sequence

from wilddie_widget.results import Roll
from wilddie_widget.rules.dice import ThrownDie
from wilddie_widget.table.lens import Lens
from wilddie_widget.variants import card_chart

from . import wording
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
    figure, unit = wording.figure(roll.total, roll.victory_points)
    return {
        **{key: row[key] for key in (*_SHARED_KEYS, "goal", "total", "success", "card")},
        "faces": roll.faces,
        "figure": figure,
        "unit": unit,
        "headline": wording.headline(roll),
        "working": wording.working(roll),
        "points": wording.consequences(roll),
        "dice": dice_view(roll.thrown),
    }


def roll_line(roll: Roll) -> Json:
    """Describe a roll in one line."""
    score = " ".join(wording.figure(roll.total, roll.victory_points)).strip()
    if roll.difficulty is not None:
        score += f" vs {wording.number_text(roll.difficulty)}"
    return {
        "id": roll.id,
        "session": roll.session,
        "character": roll.character,
        "what": roll.label or _what(roll),
        "total": roll.total,
        "score": score,
        "success": roll.success,
        "card": roll.card,
        "remark": " · ".join(filter(None, [wording.remark(roll), roll.note])),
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


def _what(roll: Roll) -> str:
    if roll.total is None:
        return wording.CLOSING_DRAW
    return f"Goal {roll.goal}" if roll.check == str(roll.goal) else roll.check


def _chart_column(roll: Roll) -> int | None:
    face = roll.wild or card_chart.CLOSING_DRAW_FACE
    is_charted = roll.card and any(face == column for column, _ in card_chart.COLUMNS)
    return card_chart.column_of(face, roll.card) if is_charted else None
