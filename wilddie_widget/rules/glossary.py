"""What a variant declares about its results, as plain data that a roll can carry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from wilddie_widget.errors import WildDieError

from .chart import Chart, Effect, effects_by_name
from .outcomes import FAILURE, SUCCESS, Event, Outcome, id_title
from .result import Result
from .variant import Variant, chart_of, damage_chart_of
from .wounds import WoundTrack

_Entry = TypeVar("_Entry", Outcome, Event)

Merit = tuple[int, ...]
"""How good a result is. The greater is the better."""


class Glossary(NamedTuple):
    """Ranks and words for the ids in a history row. What is not declared gets plain ones."""

    outcomes: Mapping[str, Outcome] = {}
    events: Mapping[str, Event] = {}
    chart: Chart | None = None
    wounds: WoundTrack | None = None

    def title(self, outcome: str) -> str:
        declared = self.outcomes.get(outcome)
        return declared.title if declared and declared.title else id_title(outcome)

    def rank(self, outcome: str, success: bool | None) -> int:
        if outcome in self.outcomes:
            return self.outcomes[outcome].rank
        return SUCCESS if success else FAILURE

    def merit(self, result: Result, total: int = 0) -> Merit:
        """Order results by verdict and victory points, then by any total given, then by rank."""
        rank = self.rank(result.outcome, result.success)
        return bool(result.success), result.victory_points or 0, total, rank

    def card_effect(self, name: str) -> Effect | None:
        return effects_by_name(self.chart).get(name) if self.chart else None


PLAIN_GLOSSARY = Glossary()


def declared_glossary(variants: Sequence[Variant]) -> Glossary:
    """Gather what some variants declare. Where they differ the first decides, as for the chart."""
    last_first = variants[::-1]
    return Glossary(
        {each.name: each for one in last_first for each in _entries(one.outcomes, Outcome)},
        {each.name: each for one in last_first for each in _entries(one.events, Event)},
        chart_of(variants[0]) if variants else None,
        damage_chart_of(variants[0]) if variants else None,
    )


def _entries(declared: object, kind: type[_Entry]) -> list[_Entry]:
    """Return what an attribute holds of this type. A rule may use it for something else."""
    listed = declared if isinstance(declared, list | tuple | set) else [declared]
    entries = [entry for entry in listed if isinstance(entry, kind)]
    if 0 < len(entries) < len(listed):
        name = kind.__name__
        raise WildDieError(
            f"A rule's {name.lower()}s are a list of {name}(...), with nothing else in it.",
            field="variant",
        )
    return entries
