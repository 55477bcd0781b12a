"""A roll's result in words."""

from collections.abc import Mapping

from wilddie_widget.results import Roll
from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.rules.points import POINTS, point_title
from wilddie_widget.rules.result import PLAIN_OUTCOMES
from wilddie_widget.rules.turn import id_title
from wilddie_widget.variants import card_chart

CLOSING_DRAW = "Closing draw"
# Events and effects whose ids do not read well after "with a".
_PHRASES = {
    "wild_six": "with a 6 on the Wild Die",
    "wild_one": "with a 1 on the Wild Die",
    "advantage": "with an Advantage",
    "complication": "with a Complication",
    "harsher_botch": "made harsher by the accent",
    "milder_botch": "made milder by the accent",
}


def number_text(number: float | None, spec: str = "") -> str:
    """Write a number with a real minus sign, and None as nothing."""
    return "" if number is None else f"{number:{spec}}".replace("-", "−")


def figure(total: int | None, victory_points: int | None) -> tuple[str, str]:
    """Return the number that a roll is known by, and its unit."""
    return (number_text(total), "") if victory_points is None else (str(victory_points), "VP")


def roller_name(roll: Roll) -> str:
    """Name a roll by who made it, or else by its label or number."""
    return roll.character or roll.label or f"#{roll.id}"


def headline(roll: Roll) -> str:
    """Word the verdict, and what happened on the way."""
    if roll.total is None:
        return CLOSING_DRAW
    verdict = "Total" if roll.outcome == PLAIN_OUTCOMES[None] else id_title(roll.outcome)
    if roll.outcome == "failure" and roll.difficulty is not None and roll.total < roll.difficulty:
        verdict += f" by {roll.difficulty - roll.total}"
    is_waived = f"no_{roll.event}" in roll.chosen.split()
    happened = ("" if is_waived else roll.event, "" if roll.card else roll.effect)
    return ", ".join([verdict, *map(_phrase, filter(None, happened))])


def remark(roll: Roll) -> str:
    """Word what stands out about a roll, for a line of a list."""
    if effect := _card_effect(roll):
        return effect.label.strip("–")
    return id_title(roll.event if roll.outcome in PLAIN_OUTCOMES.values() else roll.outcome)


def working(roll: Roll) -> str:
    """Return the arithmetic, less a card's reward that `consequences` names."""
    effect = _card_effect(roll)
    if effect and (effect.skill_pips or roll.to_dict().get(effect.points, 0) > 0):
        return roll.working.replace(f": {effect.words}.", ".")
    return roll.working


def consequences(roll: Roll) -> str:
    """Word a declared manner such as an accent, and all that outlasts the roll."""
    declared = settings_from_text(roll.declarations)
    parts = [f"{id_title(name)} {way}" for name, way in declared.items() if isinstance(way, str)]
    if roll.initiative_modifier:
        parts.append(f"{number_text(roll.initiative_modifier, '+')} initiative")
    if (effect := _card_effect(roll)) and effect.skill_pips:
        to_whom = f" to {roll.skill}" if roll.skill else ": no skill was named, so add it by hand"
        parts.append(effect.label + to_whom)
    return ", ".join(filter(None, [*parts, points_text(roll.to_dict())]))


def points_text(changes: Mapping[str, int]) -> str:
    """Word gains and losses of points."""
    return ", ".join(
        f"{number_text(changes[kind], '+')} {point_title(kind, changes[kind])}"
        for kind in POINTS
        if changes.get(kind)
    )


def _card_effect(roll: Roll) -> card_chart.Effect | None:
    return card_chart.EFFECTS.get(roll.effect) if roll.card else None


def _phrase(happening: str) -> str:
    words = id_title(happening).lower()
    article = "an" if words.startswith(tuple("aeiou")) else "a"
    return _PHRASES.get(happening, f"with {article} {words}")
