"""How a roll ends."""

from functools import lru_cache
from types import NoneType
from typing import Any, NamedTuple, get_args

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import bounded_text, whole_number
from wilddie_widget.limits import MAX_NAME_LENGTH, MAX_NUMBER

from .cards import Pile
from .outcomes import PLAIN_OUTCOMES

_RESULT_TYPES = {
    "success": ((bool, NoneType), "True, False or None"),
    **dict.fromkeys(["outcome", "event", "effect", "card_goes"], ((str,), "text")),
    **dict.fromkeys(["victory_points", "initiative_modifier"], ((int, NoneType), "an int or None")),
    "skill_pips": ((int,), "an int"),
}


class Result(NamedTuple):
    """How a roll ends. The total and the points are on the `Turn`.

    Attributes:
        success: What `turn.succeeds()` said, or the rule's own verdict. None is unjudged.
        outcome: If left out, "success", "failure" or "unjudged".
        event: What the Wild Die did, if anything.
        effect: What a card or a declaration did, if anything.
        victory_points: What a success is worth, in a rule that measures that.
        initiative_modifier: What the roll does to the roller's initiative.
        skill_pips: Pips that the check's first trait gains for good.
        card_goes: Where the card that was drawn goes.
    """

    success: bool | None
    outcome: str = ""
    event: str = ""
    effect: str = ""
    victory_points: int | None = None
    initiative_modifier: int | None = None
    skill_pips: int = 0
    card_goes: Pile = "discards"


def completed(result: object, variant: str, method: str = "play") -> Result:
    """Check what a rule returned, since it is about to be stored, and fill in its outcome."""
    if not isinstance(result, Result):
        raise WildDieError(
            f"The {method} method of {variant!r} must return a Result, not {result!r}."
        )
    return _checked(*result)


@lru_cache(maxsize=1024, typed=True)
def _checked(*fields: Any) -> Result:
    result = Result(*fields)
    for name, value in result._asdict().items():
        kinds, wanted = _RESULT_TYPES[name]
        if type(value) not in kinds:
            raise WildDieError(f"A Result's {name} must be {wanted}, not {value!r}.")
    if result.card_goes not in get_args(Pile):
        raise WildDieError(f"A Result's card_goes must be one of {get_args(Pile)}.")
    for name in ("victory_points", "initiative_modifier", "skill_pips"):
        whole_number(getattr(result, name) or 0, name, -MAX_NUMBER, MAX_NUMBER)
    for name in ("outcome", "event", "effect"):
        bounded_text(getattr(result, name), name, MAX_NAME_LENGTH)
    return result._replace(outcome=result.outcome or PLAIN_OUTCOMES[result.success])
