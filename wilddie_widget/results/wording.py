"""A roll in words, wherever it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.rules.chart import Effect, effect_clause
from wilddie_widget.rules.glossary import Glossary
from wilddie_widget.rules.outcomes import PLAIN_OUTCOMES, id_title
from wilddie_widget.rules.points import TAKEN_NAMES, point_title

from .rows import Row

_CLOSING_DRAW = "Closing draw"


@dataclass(frozen=True)
class Wording:
    """The words for one history row, whose rule has explained it as `explanation`.

    `count_as` holds the ordinary faces as a choice has changed them, or is empty.
    """

    row: Row
    explanation: str
    glossary: Glossary
    count_as: tuple[int, ...] = ()

    @property
    def roller(self) -> str:
        """Who made it, or else its label or number."""
        return str(self.row["character"] or self.row["label"] or f"#{self.row['id']}")

    @property
    def what(self) -> str:
        """Its label, or else what was rolled."""
        label, check, goal = self.row["label"], self.row["check"], self.row["goal"]
        if self.row["total"] is None:
            return label or _CLOSING_DRAW
        return label or (f"Goal {goal}" if check == str(goal) else check)

    @property
    def figure(self) -> tuple[str, str]:
        return figure(self.row["total"], self.row["victory_points"])

    @property
    def score(self) -> str:
        """Its figure, and what that had to meet."""
        difficulty = self.row["difficulty"]
        against = "" if difficulty is None else f" vs {number_text(difficulty)}"
        return " ".join(self.figure).strip() + against

    @property
    def headline(self) -> str:
        """The verdict, and what happened on the way."""
        total, outcome, difficulty = self.row["total"], self.row["outcome"], self.row["difficulty"]
        if total is None:
            return _CLOSING_DRAW
        verdict = "Total" if outcome == PLAIN_OUTCOMES[None] else self.glossary.title(outcome)
        if outcome == PLAIN_OUTCOMES[False] and difficulty is not None and total < difficulty:
            verdict += f" by {difficulty - total}"
        happened = (self._event, "" if self.row["card"] else self.row["effect"])
        return ", ".join([verdict, *map(self._phrase, filter(None, happened))])

    @property
    def remark(self) -> str:
        """What stands out about it, for a line of a list."""
        if effect := self._card_effect:
            return effect.label
        outcome = self.row["outcome"]
        is_plain = outcome in PLAIN_OUTCOMES.values()
        return id_title(self._event) if is_plain else self.glossary.title(outcome)

    @property
    def working(self) -> str:
        """The arithmetic, less a card's words that name a reward, as `consequences` does."""
        effect = self._card_effect
        if effect and (effect.skill_pips or self.row.get(effect.points, 0) > 0):
            reward = "pip" if effect.skill_pips else point_title(effect.points)
            if not effect.words or reward in effect.words:
                return self.explanation.replace(effect_clause(effect), ".")
        return self.explanation

    @property
    def consequences(self) -> str:
        """Each manner that was declared for it, and all that outlasts it."""
        declared = settings_from_text(self.row["declarations"]).items()
        parts = [f"{id_title(name)} {way}" for name, way in declared if isinstance(way, str)]
        if initiative := self.row["initiative_modifier"]:
            parts.append(f"{number_text(initiative, '+')} initiative")
        if (effect := self._card_effect) and effect.skill_pips:
            skill = self.row["skill"]
            to_whom = f" to {skill}" if skill else ": no skill was named, so add it by hand"
            parts.append(effect.label + to_whom)
        return ", ".join(filter(None, [*parts, points_text(self.row)]))

    @property
    def _event(self) -> str:
        event: str = self.row["event"]
        return "" if f"no_{event}" in self.row["chosen"].split() else event

    @property
    def _card_effect(self) -> Effect | None:
        return self.glossary.card_effect(self.row["effect"]) if self.row["card"] else None

    def _phrase(self, happening: str) -> str:
        if declared := self.glossary.events.get(happening):
            return declared.phrase
        words = id_title(happening).lower()
        return f"with {'an' if words.startswith(tuple('aeiou')) else 'a'} {words}"


def number_text(number: float | None, spec: str = "") -> str:
    """Write a number with a real minus sign, and None as nothing."""
    return "" if number is None else f"{number:{spec}}".replace("-", "−")


def figure(total: int | None, victory_points: int | None) -> tuple[str, str]:
    """Return the number that a roll is known by, and its unit."""
    return (number_text(total), "") if victory_points is None else (str(victory_points), "VP")


def points_text(changes: Mapping[str, int]) -> str:
    """Word gains and losses of points, which may be those of a history row."""
    return ", ".join(
        f"{number_text(change, '+')} {point_title(kind, change)}"
        for kind, change in changes.items()
        if kind not in TAKEN_NAMES and change
    )
