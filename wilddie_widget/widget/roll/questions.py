"""A roll's open choices: whose they are, what each changes, and which deserve the eye."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from wilddie_widget.results import Roll, wording_of
from wilddie_widget.results.wording import figure, points_text
from wilddie_widget.rules.call import price
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.points import TAKEN_NAMES, a_point
from wilddie_widget.rules.result import Result
from wilddie_widget.rules.turn import Question
from wilddie_widget.table.standing import Standing

Previews = Mapping[str, Played]


class Choice(Struct):
    """A `quiet` one is a spend that cannot better the result, or does less than another."""

    id: str
    label: str
    gives: str
    throws: bool
    default: bool
    quiet: bool
    best: bool


class QuestionView(Struct):
    """The `heading` says whose choice it is."""

    heading: str
    choices: list[Choice]


def questions_view(standing: Standing) -> list[QuestionView]:
    """Describe each open question of a roll."""
    roll = standing.roll
    if not (roll.questions and (replay := standing.replay)):
        return []
    paid = Counter(price(replay.call))
    return [_question(each, roll, replay.previews(each), paid) for each in roll.questions]


def _question(
    question: Question, roll: Roll, previews: Previews, paid: Counter[str]
) -> QuestionView:
    player = roll.character or "The player"
    if question.cost:
        heading = f"{player} may spend {a_point(question.cost)}"
        worthwhile, at_stake = _worthwhile_spends(question, roll, previews), []
    else:
        heading = f"{'GM' if question.who == 'GM' else player}’s choice"
        worthwhile, at_stake = [*question.options], _points_at_stake(roll, previews)

    def gives(preview: Played) -> str:
        points = {kind: preview.points.get(kind, 0) + paid[kind] for kind in at_stake}
        parts = [*_changes(preview, roll, is_spend=bool(question.cost)), points_text(points)]
        return ", ".join(filter(None, parts))

    is_ranked = bool(question.cost) and len(previews) == len(question.options) > 1
    choices = [
        Choice(
            id=choice,
            label=label,
            gives=gives(previews[choice]) if choice in previews else "takes a throw",
            throws=choice not in previews,
            default=choice == question.default,
            quiet=choice not in worthwhile,
            best=is_ranked and choice in worthwhile,
        )
        for choice, label in question.options.items()
    ]
    return QuestionView(heading, choices)


def _worthwhile_spends(question: Question, roll: Roll, previews: Previews) -> list[str]:
    """Return the best of the spends that better the verdict, and throws that may save a failure."""
    merit = wording_of(roll).glossary.merit
    standing = merit(Result(roll.success, roll.outcome, victory_points=roll.victory_points))
    merits = {choice: merit(preview.result) for choice, preview in previews.items()}
    highest = max(merits.values(), default=standing)
    return [
        choice
        for choice in question.options
        if (merits[choice] == highest > standing if choice in merits else roll.success is False)
    ]


def _points_at_stake(roll: Roll, previews: Previews) -> list[str]:
    """Return the kinds of points that depend on the answer."""
    outcomes = [roll.to_dict(), *(preview.points for preview in previews.values())]
    kinds = [kind for each in outcomes for kind in each if kind not in TAKEN_NAMES]
    return [
        kind for kind in dict.fromkeys(kinds) if len({each.get(kind, 0) for each in outcomes}) > 1
    ]


def _changes(preview: Played, roll: Roll, *, is_spend: bool) -> list[str]:
    """Word what a choice makes of the result. A spend always gives the verdict that it buys."""
    result = preview.result
    number, unit = figure(preview.total, result.victory_points)
    is_news = result.outcome != (PLAIN_OUTCOMES[None] if is_spend else roll.outcome)
    return [
        f"{number} {unit}" if unit else f"total {number}" if preview.total != roll.total else "",
        wording_of(roll).glossary.title(result.outcome).lower() if is_news else "",
    ]
