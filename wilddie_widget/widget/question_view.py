"""A roll's open choices: whose they are, what each changes, and which deserve the eye."""

from collections import Counter
from collections.abc import Mapping

from wilddie_widget.results import Roll, wording_of
from wilddie_widget.results.wording import figure, points_text
from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES
from wilddie_widget.rules.playing import Played
from wilddie_widget.rules.points import POINTS, point_title
from wilddie_widget.rules.result import Result
from wilddie_widget.rules.turn import Question
from wilddie_widget.table.lens import Lens

from .protocol import Json

Previews = Mapping[str, Played]


def questions_view(roll: Roll, lens: Lens) -> list[Json]:
    """Describe each open question of a roll."""
    if not roll.questions:
        return []
    previews, paid = lens.previews(roll.id), _paid_beforehand(roll, lens)
    return [_question(question, roll, previews, paid) for question in roll.questions]


def _question(question: Question, roll: Roll, all_previews: Previews, paid: Counter[str]) -> Json:
    previews = {each: all_previews[each] for each in question.options if each in all_previews}
    player = roll.character or "The player"
    if question.cost:
        heading = f"{player} may spend a {point_title(question.cost)}"
        worthwhile, at_stake = _worthwhile_spends(question, roll, previews), []
    else:
        heading = f"{'GM' if question.who == 'GM' else player}’s choice"
        worthwhile, at_stake = [*question.options], _points_at_stake(roll, previews)

    def gives(preview: Played) -> str:
        points = {kind: preview.points.get(kind, 0) + paid[kind] for kind in at_stake}
        parts = [*_changes(preview, roll, is_spend=bool(question.cost)), points_text(points)]
        return ", ".join(filter(None, parts))

    is_ranked = bool(question.cost) and len(previews) == len(question.options) > 1
    return {
        "heading": heading,
        "choices": [
            {
                "id": choice,
                "label": label,
                "gives": gives(previews[choice]) if choice in previews else "takes a throw",
                "throws": choice not in previews,
                "default": choice == question.default,
                "quiet": choice not in worthwhile,
                "best": is_ranked and choice in worthwhile,
            }
            for choice, label in question.options.items()
        ],
    }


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
    return [kind for kind in POINTS if len({each.get(kind, 0) for each in outcomes}) > 1]


def _paid_beforehand(roll: Roll, lens: Lens) -> Counter[str]:
    declared = settings_from_text(roll.declarations)
    declarations = lens.known_variants[roll.variant].declarations
    return Counter(each.cost for each in declarations if each.name in declared)


def _changes(preview: Played, roll: Roll, *, is_spend: bool) -> list[str]:
    """Word what a choice makes of the result. A spend always gives the verdict that it buys."""
    result = preview.result
    number, unit = figure(preview.total, result.victory_points)
    is_news = result.outcome != (PLAIN_OUTCOMES[None] if is_spend else roll.outcome)
    return [
        f"{number} {unit}" if unit else f"total {number}" if preview.total != roll.total else "",
        wording_of(roll).glossary.title(result.outcome).lower() if is_news else "",
    ]
