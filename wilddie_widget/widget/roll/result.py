"""One roll in full."""

from msgspec import Struct
from msgspec.structs import asdict

from wilddie_widget.results import Roll, wording_of
from wilddie_widget.rules import Chart
from wilddie_widget.rules.cards import rank_of
from wilddie_widget.rules.chart import column_of
from wilddie_widget.rules.variant import chart_of
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.table.standing import Standing
from wilddie_widget.widget.pieces import DieView, dice_view
from wilddie_widget.widget.seen import SeenRoll, seen_roll

from .questions import QuestionView, questions_view
from .sequel import Sequel, sequel_of


class RollResult(Struct):
    """A roll's dice, result and arithmetic. `points` words what it gained and cost."""

    id: int
    variant: str
    character: str
    check: str
    code: str
    label: str
    note: str
    difficulty: int | None
    goal: int | None
    total: int | None
    success: bool | None
    card: str
    figure: str
    unit: str
    headline: str
    working: str
    points: str
    dice: list[DieView]
    hidden: bool


class OpenRoll(RollResult):
    """A roll as it stands. Its card had the effect that is in the chart's `column`."""

    seen: SeenRoll
    column: int | None
    questions: list[QuestionView]
    physical: bool
    can_amend: bool


class RollView(OpenRoll):
    """A roll, with the one that it was made `against` in a fight, and what may follow from it."""

    target: str
    against: OpenRoll | None
    sequel: Sequel | None


def result_view(roll: Roll) -> RollResult:
    """Describe what needs no table."""
    words = wording_of(roll)
    figure, unit = words.figure
    return RollResult(
        id=roll.id,
        variant=roll.variant,
        character=roll.character,
        check=roll.check,
        code=roll.code,
        label=roll.label,
        note=roll.note,
        difficulty=roll.difficulty,
        goal=roll.goal,
        total=roll.total,
        success=roll.success,
        card=roll.card,
        figure=figure,
        unit=unit,
        headline=words.headline,
        working=words.working,
        points=words.consequences,
        dice=dice_view(roll.thrown, words.count_as),
        hidden=roll.hidden,
    )


def roll_view(standing: Standing, now: Snapshot) -> RollView:
    record = standing.record
    other = now.rolls.get(record.row["opposes"]) if now.state.fight else None
    return RollView(
        **asdict(_open_roll(standing, now)),
        target=record.target.name,
        against=_open_roll(other, now) if other else None,
        sequel=sequel_of(standing, now),
    )


def _open_roll(standing: Standing, now: Snapshot) -> OpenRoll:
    """Describe a roll with its open choices, and what each would give."""
    return OpenRoll(
        **asdict(result_view(standing.roll)),
        seen=seen_roll(standing.record),
        column=chart_column(standing, chart_of(now.variant)),
        questions=questions_view(standing),
        physical=standing.roll.physical,
        can_amend=standing.can_amend,
    )


def chart_column(standing: Standing, chart: Chart | None) -> int | None:
    """Find the column in which a roll's card was read, if that was in this chart."""
    roll = standing.roll
    if not (roll.card and chart and chart == chart_of(standing.variant)):
        return None
    if roll.code:
        return column_of(chart, roll.card, roll.wild)
    column = column_of(chart, roll.card, chart.closing_face)
    cells = chart.rows.get(rank_of(roll.card))
    # A closing draw passes over some effects, and their cells must not seem to have applied.
    return column if cells and column is not None and cells[column] == roll.effect else None
