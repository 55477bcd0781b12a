"""Which kinds of points a campaign knows: the six, those it tracks, and those of its rules."""

from contextlib import suppress

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.points import point_key, point_title, with_kinds
from wilddie_widget.rules.variant import points_used
from wilddie_widget.storage.state import State
from wilddie_widget.storage.step import Step
from wilddie_widget.variants.registry import LATER_NAMES, has_a_later_name

from .rulebook import Rulebook


def track(step: Step, kind: object) -> None:
    kinds = with_kinds(step.state.kinds, [kind], "kind")
    if kinds != step.state.kinds:
        _refuse_a_trait(step.state, kinds[-1])
    step.extend_kinds(kinds)
    step.track(str(kind))
    step.label = f"tracking {point_title(str(kind), 0)}"


def adopt(step: Step, rulebook: Rulebook, variant: Variant) -> None:
    """Have the table know a rule's class, and the campaign its points, unless the step fails."""
    step.extend_kinds(with_kinds(step.state.kinds, points_used(variant), "variant"))
    if has_a_later_name(variant):
        step.claim_name(variant.name)
    elif variant.name in step.state.claimed_names & LATER_NAMES:
        raise WildDieError(
            f"In this campaign {variant.name!r} is the name of a house rule. Pass that rule, or "
            f"give {type(variant).__name__} another name in a subclass.",
            field="variant",
        )
    if rulebook.known.get(variant.name) is not type(variant):
        step.on_failure = rulebook.learn_class(variant)


def add_those_in_play(rulebook: Rulebook, state: State) -> None:
    """Know the points that a class has gained since it was last played, without a step."""
    with suppress(WildDieError):  # its next roll says what is wrong
        kinds = points_used(rulebook.known.get(state.variant, Variant))
        state.extend_kinds(with_kinds(state.kinds, kinds, "variant"))


def fill_in_points(state: State, row: Row) -> None:
    """Give a new row a column for each further kind, in the campaign's order."""
    for kind in state.further:
        row[kind] = row.pop(kind, 0)


def _refuse_a_trait(state: State, kind: str) -> None:
    for sheet in state.active():
        for trait in sheet.traits:
            if point_key(trait) == point_key(kind):
                raise WildDieError(
                    f"{sheet.name} has the trait {trait!r}. Remove it, or give the points another "
                    "name.",
                    field="kind",
                )
