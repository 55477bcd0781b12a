"""The form for one roll under another rule, and which rule takes a check that was refused."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import ANY_DICE_NAME
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.fitting import OtherDice
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.rules import Rules, rules_view

from .form import Difficulty, carried_check, carried_difficulty


class OtherForm(Struct):
    """A rule, and the check and difficulty that its form starts with."""

    rules: Rules
    check: str
    difficulty: Difficulty


@query
def form_under(context: Context, name: str, draft: Draft) -> OtherForm:
    """Carry a draft over to the rule `name`, as far as it means something there."""
    old, new = context.rule(draft.under), context.rule(name)
    return OtherForm(
        rules_view(new, context.now),
        carried_check(context, draft.check, draft.character, name),
        carried_difficulty(_as_a_number(context, draft), old, new),
    )


@query
def rule_that_takes(context: Context, draft: Draft) -> OtherForm | None:
    """Offer the rule of any dice, for a check whose dice the draft's own rule refuses."""
    bare = replace(draft, difficulty=None, declarations={}, with_conditions=False)
    if not isinstance(_refusal(context, bare), OtherDice):
        return None
    asked = replace(bare, difficulty=_as_a_number(context, draft), under=ANY_DICE_NAME)
    if _refusal(context, asked):
        return None
    rules = rules_view(context.rule(ANY_DICE_NAME), context.now)
    return OtherForm(rules, asked.check, asked.difficulty)


def _refusal(context: Context, draft: Draft) -> WildDieError | None:
    try:
        context.situation(draft)
    except WildDieError as error:
        return error
    return None


def _as_a_number(context: Context, draft: Draft) -> Difficulty:
    """Read a named difficulty, since another rule may lack the name or mean something else."""
    with suppress(WildDieError):
        if isinstance(draft.difficulty, str):
            return read_difficulty(context.rule(draft.under), draft.difficulty)
    return draft.difficulty
