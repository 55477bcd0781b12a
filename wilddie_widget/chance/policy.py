"""How choices are made when nobody is there to make them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.rules.call import Call
from wilddie_widget.variants.registry import BUILT_IN

from .moves import Add, Decide, Ending, KeepBetter, RaiseTo, Reaches, StartOver
from .tree import Node

_ANSWERS_CHECKED = 24


@dataclass(frozen=True, slots=True)
class RollSoFar:
    """What a policy sees: one question's `choices`, and the roll as it stands if none is made."""

    total: int
    success: bool | None = None
    outcome: str = ""
    event: str = ""
    effect: str = ""
    victory_points: int | None = None
    difficulty: int | None = None
    choices: tuple[str, ...] = ()
    _preview: Callable[[str], "RollSoFar | None"] | None = field(default=None, repr=False)

    @property
    def previews(self) -> Mapping[str, "RollSoFar"]:
        """The roll as each choice would leave it, for those that need no dice."""
        if self._preview is None:
            return {}
        previews = {choice: self._preview(choice) for choice in self.choices}
        return {choice: preview for choice, preview in previews.items() if preview is not None}


Policy = Iterable[str] | Callable[[RollSoFar], str | None] | None


class Chooser:
    """A checked policy. `takes` is its list of choices, or None if it is a function.

    `words` names it for a title, and is empty if every question takes its default.
    """

    def __init__(self, policy: object, call: Call) -> None:
        self._variant = call.variant
        self._is_judged = call.difficulty is not None
        self._function = policy if callable(policy) else None
        # A simulation meets the same question in every batch of trials.
        self.choose = cache(self.choose_anew)
        self._answers = 0
        self.takes: tuple[str, ...] | None = None
        if self._function is None:
            self.takes = tuple(map(self._known, listed_choices(policy)))
        self.words = policy_words(self._function or self.takes)

    def choose_anew(self, node: Node, ask: Decide, total: int, difficulty: int) -> str | None:
        """Ask the function about one roll. A choice that is not on offer is no choice."""

        def preview(choice: str | None) -> RollSoFar | None:
            return _settle(node.child(choice), total, difficulty)

        standing = preview(None) or RollSoFar(total)
        against = difficulty if self._is_judged else None
        choice = self._ask(
            replace(standing, difficulty=against, choices=ask.choices, _preview=preview)
        )
        if isinstance(choice, str) and choice in ask.choices:
            return choice
        if choice is not None:
            self._known(choice)
        return None

    def _ask(self, roll: RollSoFar) -> object:
        if self._function is None:
            return None
        choice = self._function(roll)
        self._answers += 1
        if self._answers <= _ANSWERS_CHECKED and self._function(roll) != choice:
            raise WildDieError(
                "The policy gave two answers to the same roll, so it has no exact odds. "
                "Let it depend on the roll alone.",
                field="policy",
            )
        return choice

    def _known(self, choice: object) -> str:
        # Other variants' choices pass, so that one policy can serve a comparison.
        known = {*self._variant.choices}.union(*(kind.choices for kind in BUILT_IN.values()))
        is_unlisted = not self._variant.choices and self._variant.name not in BUILT_IN
        if isinstance(choice, str) and (choice in known or is_unlisted):
            return choice
        raise WildDieError(
            f"The policy's {shown(choice)} is not a choice.{closest(str(choice), known)} "
            f"Those of {self._variant.title}: {', '.join(self._variant.choices) or 'none'}.",
            field="policy",
        )


def listed_choices(policy: object) -> list[object]:
    """Return the choices of a policy that is not a function."""
    if policy is None:
        return []
    if isinstance(policy, Iterable) and not isinstance(policy, str):
        return list(policy)
    return [policy]


def policy_words(policy: object) -> str:
    """Return "with the policy rescue" for a function, the same for a list, or "" for none."""
    if callable(policy):
        name = getattr(policy, "__name__", "")
        return f"with the policy {name}" if name.isidentifier() else "with a policy function"
    choices = ", ".join(map(str, listed_choices(policy)))
    return choices and f"with the policy [{choices}]"


def _settle(node: Node, total: int, difficulty: int) -> RollSoFar | None:
    """Follow one total to the end of the rule by the defaults. None if that takes more chance."""
    aside = None
    while True:
        for step in node.steps:
            match step:
                case Add(amount):
                    total += amount
                case RaiseTo(floor):
                    total = max(total, floor)
                case StartOver():
                    total, aside = 0, total
                case KeepBetter(lower) if aside is not None:
                    total = min(total, aside) if lower else max(total, aside)
                case KeepBetter():
                    raise WildDieError(
                        "A policy function cannot be shown a roll that has two totals. Ask the "
                        "question after turn.keep_better(), or give the policy as a list.",
                        field="policy",
                    )
                case _:
                    return None
        match node.then:
            case Ending(success, outcome, event, effect, victory_points):
                return RollSoFar(total, success, outcome, event, effect, victory_points)
            case Reaches() as ask:
                node = node.child(total >= ask.threshold(difficulty))
            case Decide():
                node = node.child(None)
            case _:
                return None
