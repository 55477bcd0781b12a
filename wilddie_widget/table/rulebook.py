"""The variants that a table can play. A file only names them, and never brings code."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.storage.state import State
from wilddie_widget.variants.registry import BUILT_IN, LATER_NAMES, resolve_variant

from .missing_rule import missing_variant, playable
from .replays import Replays


class Rulebook:
    """The built-in variants, and the classes of those that the user has passed."""

    def __init__(self) -> None:
        self.known = dict(BUILT_IN)
        self.replays = Replays()
        self._made: dict[tuple[str, str], Variant] = {}

    def learn(self, given: object) -> Variant:
        """Return the variant that a user means, and remember its class."""
        variant = self.meant_by(given)
        self.learn_class(variant)
        return variant

    def meant_by(self, given: object) -> Variant:
        return playable(resolve_variant(given, known=self.known))

    def learn_class(self, variant: Variant) -> Callable[[], None]:
        """Play every roll of this variant's name by its class, and return how to take that back."""
        name, before = variant.name, self.known.get(variant.name)

        def assign(kind: type[Variant] | None) -> None:
            if kind:
                self.known[name] = kind
            else:
                del self.known[name]
            self._made.clear()

        assign(type(variant))
        return lambda: assign(before)

    def give_way(self, state: State) -> None:
        """Forget a built-in variant whose name a house rule of this campaign had first."""
        for name in state.claimed_names & LATER_NAMES:
            if self.known.get(name) is BUILT_IN[name]:
                del self.known[name]
                self._made.clear()

    def look_up(self, name: str, options: str) -> Variant:
        """Return the variant that a campaign or a roll names, or a `MissingVariant`."""
        if (name, options) not in self._made:
            self._made[name, options] = self._make(name, options)
        return self._made[name, options]

    def in_play(self, state: State) -> Variant:
        return self.look_up(state.variant, state.variant_options)

    def asked_for(self, state: State, given: object) -> Variant:
        """Return the variant of one roll. The name of the one in play keeps its options."""
        if given is None or (isinstance(given, str) and given == state.variant):
            return playable(self.in_play(state))
        return self.meant_by(given)

    def refuse_a_namesake(self, state: State, variant: Variant) -> None:
        """Keep one roll from replacing the rule in play, or another rule than its earlier draft."""
        kind, known = type(variant), self.known.get(variant.name)
        if known is None or known is kind:
            return
        if known.__name__ != kind.__name__:
            raise WildDieError(
                f"{kind.__name__} and {known.__name__} are both named {variant.name!r}, so the "
                f"history could not tell their rolls apart. Give {kind.__name__} its own name.",
                field="variant",
            )
        if variant.name == state.variant:
            raise WildDieError(
                f"The table plays {variant.name!r} by another definition of {kind.__name__}. To "
                "play by this one, assign it to the table's variant, or give it another name.",
                field="variant",
            )

    def rule_of(self, row: Row) -> Variant:
        return self.look_up(row["variant"], row["variant_options"])

    def history(self, state: State, rows: Iterable[Row]) -> History:
        """Return rows that can work out their own odds, also under a user's house rule."""
        return History(rows, variants=self.known, further_points=state.further)

    def _make(self, name: str, options: str) -> Variant:
        problem = (
            f"This campaign is played by the house rule {name!r}, whose class was not given. "
            "Pass an instance, as in Table(MyRule(), path=...) or a roll's variant=, or assign "
            "another variant."
        )
        if name in self.known:
            with suppress(WildDieError):
                return resolve_variant(name, settings_from_text(options), self.known)
            problem = (
                f"This campaign plays {name!r} with the options {options}, which its class no "
                "longer takes. Assign an instance to the table's variant."
            )
        return missing_variant(name, problem)
