"""The variants that the one in play can be compared with."""

from collections.abc import Mapping
from dataclasses import dataclass

from wilddie_widget.chance.charts import with_settings
from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import Call, recall
from wilddie_widget.rules.settings import Value
from wilddie_widget.rules.variant import option_settings
from wilddie_widget.variants.registry import resolve_variant
from wilddie_widget.widget.context import Context


@dataclass(frozen=True)
class Entrant:
    """A variant in a comparison."""

    title: str
    variant: Variant

    def same_roll(self, call: Call) -> Call:
        """Ask this variant for the dice of `call`, with those declarations that it knows."""
        known = {each.name for each in self.variant.declarations}
        kept = {name: value for name, value in call.declarations.items() if name in known}
        return recall(self.variant, call.code, call.difficulty, kept)


def rivals(context: Context) -> dict[str, Entrant]:
    """Return the variants whose totals are on the same scale as that in play, its base first.

    They take its options where they have them. If it has any set, it meets itself without them.
    """
    variant, known = context.now.variant, context.now.rulebook.known
    base = known.get(variant.compare_with)
    model = base if base and base.uses_goal == variant.uses_goal else type(variant)
    found = {}
    for name, kind in sorted(known.items(), key=lambda entry: entry[1] is not model):
        if (kind.uses_goal, kind.carries_pips) != (model.uses_goal, model.carries_pips):
            continue
        if name != variant.name:
            found[name] = Entrant(kind.title, _with_options(kind, variant.options()))
        elif variant.options():
            found[name] = Entrant(f"{kind.title}, no options", kind())
    return found


def lineup(context: Context, rival: str) -> list[Entrant]:
    """Return the variant in play, and then the `rival` unless that is ""."""
    variant, others = context.now.variant, rivals(context)
    if rival and rival not in others:
        raise WildDieError(
            f"{variant.title} cannot be compared with {shown(rival)}.", field="rival"
        )
    own = Entrant(with_settings(variant.title, variant.options()), variant)
    return [own, others[rival]] if rival else [own]


def _with_options(kind: type[Variant], options: Mapping[str, Value]) -> Variant:
    names = {setting.name for setting in option_settings(kind)}
    try:
        return resolve_variant(kind, {name: options[name] for name in names & options.keys()})
    except WildDieError:  # a house rule may mean something else by the same name
        return kind()
