"""What some odds are of."""

from typing import NamedTuple

from wilddie_widget.rules.call import Call
from wilddie_widget.rules.glossary import PLAIN_GLOSSARY, Glossary


class Subject(NamedTuple):
    """A roll, or a sum of rolls, in words. `measure` says what its total counts.

    There is a `call` if the odds are simply those of its dice: no policy, condition or other side.
    """

    name: str
    difficulty: int | None = None
    glossary: Glossary = PLAIN_GLOSSARY
    call: Call | None = None
    is_opposed: bool = False
    is_sum: bool = False
    measure: str = "total"
    conditions: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        given = ", ".join(self.conditions)
        return self.name + (given and f", given {given}")
