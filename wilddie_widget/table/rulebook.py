"""The variants that a table can play. A file only names them, and never brings code."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, NoReturn

from wilddie_widget.errors import WildDieError
from wilddie_widget.history import History
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import settings_from_text
from wilddie_widget.variants.registry import BUILT_IN, resolve_variant

from .state import State


class MissingVariant(Variant):
    """Stands in for a house rule that this table was not given, and refuses to roll."""

    problem: ClassVar[str]

    @classmethod
    def play(cls, *_: object, **__: object) -> NoReturn:
        raise WildDieError(cls.problem, field="variant")


class Rulebook:
    """The built-in variants, and the classes of those that the user has passed."""

    def __init__(self) -> None:
        self.known = dict(BUILT_IN)
        self._made: dict[tuple[str, str], Variant] = {}

    def learn(self, given: object) -> Variant:
        """Return the variant that a user means, and remember its class."""
        variant = playable(resolve_variant(given, known=self.known))
        self.known[variant.name] = type(variant)
        self._made.clear()
        return variant

    def look_up(self, name: str, options: str) -> Variant:
        """Return the variant that a campaign or a roll names, or a `MissingVariant`."""
        if (name, options) not in self._made:
            self._made[name, options] = self._make(name, options)
        return self._made[name, options]

    def in_play(self, state: State) -> Variant:
        return self.look_up(state.variant, state.variant_options)

    def history(self, rows: Iterable[Row]) -> History:
        """Return rows that can work out their own odds, also under a user's house rule."""
        return History(rows, variants=self.known)

    def _make(self, name: str, options: str) -> Variant:
        problem = (
            f"This campaign is played by the house rule {name!r}, whose class was not given. "
            "Pass an instance, as in Table(MyRule(), path=...), or assign another variant."
        )
        if name in self.known:
            with suppress(WildDieError):
                return resolve_variant(name, settings_from_text(options), self.known)
            problem = (
                f"This campaign plays {name!r} with the options {options}, which its class no "
                "longer takes. Assign an instance to the table's variant."
            )
        missing: Variant = type("Missing", (MissingVariant,), {"name": name, "problem": problem})()
        return missing


def playable(variant: Variant) -> Variant:
    """Return `variant`, or refuse it if it only stands in for a missing one."""
    if isinstance(variant, MissingVariant):
        variant.play()
    return variant
