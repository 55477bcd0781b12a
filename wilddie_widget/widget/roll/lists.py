"""A roll as one line of a list."""

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.results import Roll, wording_of
from wilddie_widget.results.wording import number_text


class RollLine(Struct):
    """A roll that is `open` has a choice left, and an `undecided` one more than a spend."""

    id: int
    session: int
    character: str
    what: str
    total: int | None
    score: str
    margin: str
    success: bool | None
    card: str
    remark: str
    open: bool
    undecided: bool
    hidden: bool


def roll_line(roll: Roll) -> RollLine:
    words = wording_of(roll)
    return RollLine(
        id=roll.id,
        session=roll.session,
        character=roll.character,
        what=words.what,
        total=roll.total,
        score=words.score,
        margin=number_text(roll.margin, "+"),
        success=roll.success,
        card=roll.card,
        remark=" · ".join(filter(None, [words.remark, roll.note])),
        open=bool(roll.questions),
        undecided=any(not question.cost for question in roll.questions),
        hidden=roll.hidden,
    )


def order_line(roll: Roll) -> RollLine:
    """Describe a roll as a line of a group's order, with the total that it is ranked by."""
    line = roll_line(roll)
    if roll.goal is None:
        return replace(line, what=roll.code)
    kept = f"die {roll.total} · " if roll.total else ""
    return replace(line, what=f"goal {roll.goal}", score=kept + line.score)


def order_title(listed: list[Roll], size: int, target: str) -> str:
    first = listed[0]
    parts = [
        first.label,
        first.check if first.goal is None else f"{first.check}, ranked by the die kept",
        target and f"against {target}",
        f"first {len(listed)} of {size:,}" if size > len(listed) else "",
    ]
    return " · ".join(filter(None, parts))
