"""One roll as the page shows it: in full, or as a line of a list."""

from collections.abc import Mapping, Sequence

from wilddie_widget.results import Roll
from wilddie_widget.rules.dice import ThrownDie
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.points import POINTS, point_title
from wilddie_widget.rules.turn import Question, id_title
from wilddie_widget.table.lens import Lens
from wilddie_widget.variants import card_chart

from .protocol import Json

_PLAIN_OUTCOMES = ("success", "failure", "unjudged")
_SHARED_KEYS = ("id", "variant", "character", "check", "code", "label", "note", "difficulty")


def roll_view(roll: Roll, lens: Lens) -> Json:
    """Describe a roll in full, with its open choices and what each would give."""
    previews = lens.previews(roll.id) if roll.questions else {}
    return {
        **result_view(roll),
        "revision": lens.revision,
        "column": _chart_column(roll),
        "questions": [_question(question, roll, previews) for question in roll.questions],
        "can_amend": roll.goal is None and roll.total is not None and lens.can_amend(roll.id),
    }


def result_view(roll: Roll) -> Json:
    """Describe a roll's dice, result and arithmetic, which need no table."""
    row = roll.to_dict()
    figure, unit = _figure(roll.total, roll.victory_points)
    return {
        **{key: row[key] for key in (*_SHARED_KEYS, "goal", "total", "success", "card")},
        "faces": roll.faces,
        "figure": figure,
        "unit": unit,
        "headline": _headline(roll),
        "working": roll.working,
        "points": _points(row),
        "dice": dice_view(roll.thrown),
    }


def roll_line(roll: Roll) -> Json:
    """Describe a roll in one line."""
    score = " ".join(_figure(roll.total, roll.victory_points)).strip()
    return {
        "id": roll.id,
        "character": roll.character,
        "what": roll.label or (f"Goal {roll.goal}" if roll.check == str(roll.goal) else roll.check),
        "total": roll.total,
        "score": score if roll.difficulty is None else f"{score} vs {_number(roll.difficulty)}",
        "success": roll.success,
        "card": roll.card,
        "remark": " · ".join(filter(None, [_remark(roll), roll.note])),
        "open": bool(roll.questions),
    }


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


def _figure(total: int | None, victory_points: int | None) -> tuple[str, str]:
    if victory_points is not None:
        return str(victory_points), "VP"
    return "" if total is None else _number(total), ""


def _number(number: int, sign: str = "") -> str:
    return f"{number:{sign}}".replace("-", "−")


def _headline(roll: Roll) -> str:
    if roll.total is None:
        return "Closing draw"
    words = "No difficulty to meet" if roll.outcome == "unjudged" else id_title(roll.outcome)
    if roll.outcome == "failure" and roll.difficulty is not None and roll.total < roll.difficulty:
        words += f", by {roll.difficulty - roll.total}"
    happened = (roll.event, "" if roll.card else roll.effect)
    return " · ".join([words, *(id_title(each) for each in happened if each)])


def _remark(roll: Roll) -> str:
    if roll.card and roll.effect in card_chart.EFFECTS:
        return card_chart.EFFECTS[roll.effect].label.strip("–")
    return id_title(roll.event if roll.outcome in _PLAIN_OUTCOMES else roll.outcome)


def _points(changes: Mapping[str, int]) -> str:
    return ", ".join(
        f"{_number(changes[kind], '+')} {point_title(kind, changes[kind])}"
        for kind in POINTS
        if changes.get(kind)
    )


def _chart_column(roll: Roll) -> int | None:
    face = roll.wild or card_chart.CLOSING_DRAW_FACE
    is_charted = roll.card and any(face == column for column, _ in card_chart.COLUMNS)
    return card_chart.column_of(face, roll.card) if is_charted else None


def _question(question: Question, roll: Roll, previews: Mapping[str, Played]) -> Json:
    player = roll.character or "The player"
    if question.cost:
        heading = f"{player} may spend a {point_title(question.cost)}"
    else:
        heading = f"{'GM' if question.who == 'GM' else player}’s choice"
    return {
        "heading": heading,
        "choices": [
            {
                "id": choice,
                "label": label,
                "gives": _gives(previews.get(choice), roll, is_spend=bool(question.cost)),
                "default": choice == question.default,
            }
            for choice, label in question.options.items()
        ],
    }


def _gives(preview: Played | None, roll: Roll, *, is_spend: bool) -> str:
    """Word what a choice would make of a roll. A spend's cost is in its question's heading."""
    if preview is None:
        return "takes a throw"
    result = preview.result
    figure, unit = _figure(preview.total, result.victory_points)
    is_news = result.outcome != ("unjudged" if is_spend else roll.outcome)
    parts = [
        f"{figure} {unit}" if unit else f"total {figure}" if preview.total != roll.total else "",
        id_title(result.outcome).lower() if is_news else "",
        "" if is_spend else _points(preview.points),
    ]
    return ", ".join(filter(None, parts)) or f"total {figure}"
