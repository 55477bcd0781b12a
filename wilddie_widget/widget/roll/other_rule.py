"""The form for one roll under another rule, and which rule takes a check that was refused."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules.call import read_difficulty
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import query
from wilddie_widget.widget.rules import Rules, rules_view

from .form import Difficulty, carried_check, carried_difficulty

_KINDS_OF_CHECK = ("4D+2", "0D", "d8+1", "d100", "d4+d8", "4d6dl1", "3d6!", "8d10>=7")
# A lone number is most often half a check, and "- 3D" a penalty, not dice to throw and subtract.
_NOT_MEANT_FOR_ANOTHER = re.compile(r"^\s*\d+\s*$|[-−–]\s*\d+\s*d(?![\d%])", re.IGNORECASE)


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
    """Find a rule for a check that the draft's own refuses: the one that takes the most kinds."""
    bare = replace(draft, difficulty=None, declarations={})
    if _NOT_MEANT_FOR_ANOTHER.search(draft.check) or _takes(context, bare):
        return None
    asked = replace(bare, difficulty=_as_a_number(context, draft))
    known = context.now.rulebook.known
    takers = [name for name in known if _takes(context, replace(asked, under=name))]
    if not takers:
        return None

    def breadth(name: str) -> int:
        return sum(_takes(context, Draft(each, None, None, {}, name)) for each in _KINDS_OF_CHECK)

    rule = context.rule(max(takers, key=breadth))
    return OtherForm(rules_view(rule, context.now), asked.check, asked.difficulty)


def _takes(context: Context, draft: Draft) -> bool:
    try:
        context.situation(draft)
    except WildDieError:
        return False
    return True


def _as_a_number(context: Context, draft: Draft) -> Difficulty:
    """Read a named difficulty, since another rule may lack the name or mean something else."""
    with suppress(WildDieError):
        if isinstance(draft.difficulty, str):
            return read_difficulty(context.rule(draft.under), draft.difficulty)
    return draft.difficulty
