"""What a table plays by when its campaign names a house rule that it was not given."""

from typing import ClassVar, NoReturn

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules import Variant


class MissingVariant(Variant):
    """Stands in for a house rule that this table was not given, and refuses to roll."""

    problem: ClassVar[str]

    @classmethod
    def play(cls, *_: object, **__: object) -> NoReturn:
        raise WildDieError(cls.problem, field="variant")


def missing_variant(name: str, problem: str) -> Variant:
    missing: Variant = type("Missing", (MissingVariant,), {"name": name, "problem": problem})()
    return missing


def playable(variant: Variant) -> Variant:
    """Return `variant`, or refuse it if it only stands in for a missing one."""
    if isinstance(variant, MissingVariant):
        variant.play()
    return variant
