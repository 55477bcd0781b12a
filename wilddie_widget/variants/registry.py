"""Finding a variant by its name."""

import re
from collections.abc import Mapping
from dataclasses import Field, fields
from functools import lru_cache
from inspect import signature

from wilddie_widget import variants
from wilddie_widget.errors import WildDieError, closest, shown
from wilddie_widget.rules import Chart, Deck, Variant
from wilddie_widget.rules.chart import faces_of
from wilddie_widget.rules.glossary import Glossary, declared_glossary
from wilddie_widget.rules.points import POINTS, known_points, with_kinds
from wilddie_widget.rules.variant import chart_of, deck_of, points_used

BUILT_IN: Mapping[str, type[Variant]] = {
    kind.name: kind for kind in map(vars(variants).__getitem__, variants.__all__)
}
DEFAULT_VARIANT = variants.D20Wild.name
# A house rule may have taken one of these before it was built in, and keeps it.
LATER_NAMES = {variants.Dice.name, variants.SavageWorlds.name}


def resolve_variant(
    variant: object,
    options: Mapping[str, object] | None = None,
    known: Mapping[str, type[Variant]] = BUILT_IN,
) -> Variant:
    """Return the variant that a name (with `options`), a class or an instance stands for."""
    if isinstance(variant, str):
        if variant not in known:
            raise WildDieError(
                f"There is no variant {shown(variant)}.{closest(variant, known)} Use one of "
                f"{', '.join(known)}, or pass an instance of your own house rule.",
                field="variant",
            )
        variant = known[variant]
    if isinstance(variant, type) and issubclass(variant, Variant):
        variant = variant(**(options or {}))
    if not isinstance(variant, Variant):
        raise WildDieError(
            f"A variant is a name, such as {DEFAULT_VARIANT!r}, or an instance of a Variant, "
            f"not {shown(variant)}.",
            field="variant",
        )
    if BUILT_IN.get(variant.name) is not type(variant):
        _check_house_rule(type(variant))
        _check_descriptions(variant)
    return variant


@lru_cache(maxsize=64)
def glossary_of(*played: Variant) -> Glossary:
    """Return the ranks and words of some variants, and the built-in ones for ids that they lack."""
    return declared_glossary([*played, *(kind() for kind in BUILT_IN.values())])


def has_a_later_name(variant: Variant) -> bool:
    """Tell whether a variant is a house rule whose name a built-in one has too."""
    return variant.name in LATER_NAMES and type(variant) is not BUILT_IN[variant.name]


def _check_house_rule(kind: type[Variant]) -> None:
    if any(isinstance(value, Field) for value in vars(kind).values()) or kind.__hash__ is None:
        raise WildDieError(
            f"Put @dataclass(frozen=True) above the class {kind.__name__}.", field="variant"
        )
    for name in {field.name for field in fields(kind)} & Variant.__annotations__.keys():
        raise WildDieError(
            f"The annotation on {kind.__name__}.{name} makes it an option. Write {name} = ... "
            "without one.",
            field="variant",
        )
    is_taken = kind.name in BUILT_IN and (
        kind.name not in LATER_NAMES or issubclass(kind, BUILT_IN[kind.name])
    )
    if is_taken or not re.fullmatch(r"\w{1,100}", str(kind.name)):
        raise WildDieError(
            f"{kind.__name__} needs a name of its own, in letters, digits and _, so that the "
            'history can tell its rolls apart. Add a line such as name = "my_rule".',
            field="variant",
        )
    if not hasattr(kind, "play"):
        raise WildDieError(f"{kind.__name__} needs a method play(self, turn).", field="variant")


def _check_descriptions(variant: Variant) -> None:
    """Refuse what cannot be shown or dealt now, rather than in the middle of a game."""
    declared_glossary([variant])
    keywords = dict.fromkeys(declaration.name for declaration in variant.declarations)
    try:
        signature(variant.play).bind(None, **keywords)
    except TypeError:
        listed = "".join(f", {name}" for name in keywords)
        raise WildDieError(
            f"{type(variant).__name__}.play is given the turn and each declaration. Write "
            f"def play(self, turn{listed}).",
            field="variant",
        ) from None
    kinds = with_kinds(POINTS, points_used(variant), "variant")
    costs = [declaration.cost for declaration in variant.declarations]
    rewards = [effect.points for effect in chart.effects] if (chart := chart_of(variant)) else []
    for kind in filter(None, [*costs, *rewards]):
        known_points(kind, kinds)
    own = vars(type(variant))
    if isinstance(own.get("chart"), Chart) and not isinstance(own.get("deck"), Deck | None):
        raise WildDieError("The deck that goes with a chart is a Deck(cards).", field="variant")
    if chart:
        for face in faces_of(chart):
            for card in deck_of(variant).cards:
                chart.read(card, face)
