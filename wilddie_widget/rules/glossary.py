"""What a variant declares about its results, as plain data that a roll can carry."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from .chart import Chart, Effect, effects_by_name
from .outcomes import FAILURE, SUCCESS, Event, Outcome, id_title
from .result import Result
from .variant import Variant, chart_of

_Entry = TypeVar("_Entry", Outcome, Event)

Merit = tuple[int, ...]
"""How good a result is. The greater is the better."""


class Glossary(NamedTuple):
    """Ranks and words for the ids in a history row. What is not declared gets plain ones."""

    outcomes: Mapping[str, Outcome] = {}
    events: Mapping[str, Event] = {}
    chart: Chart | None = None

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


@lru_cache(maxsize=64)
def glossary_of(variant: Variant) -> Glossary:
    outcomes, events = _by_name(variant.outcomes, Outcome), _by_name(variant.events, Event)
    return Glossary(outcomes, events, chart_of(variant))


def joined_glossary(variants: Iterable[Variant]) -> Glossary:
    """Rank and name the outcomes of several variants. Where they differ, the first decides."""
    return Glossary(ChainMap(*(dict(glossary_of(variant).outcomes) for variant in variants)))


def _by_name(declared: object, kind: type[_Entry]) -> dict[str, _Entry]:
    entries = declared if isinstance(declared, list | tuple) else ()
    return {entry.name: entry for entry in entries if isinstance(entry, kind)}
