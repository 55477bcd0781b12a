"""What a rule calls the ways in which a roll can end, and how good each is."""

from dataclasses import dataclass

from wilddie_widget.inputs import whole_number

PLAIN_OUTCOMES = {True: "success", False: "failure", None: "unjudged"}
WORST, FAILURE, SUCCESS, BEST = -3, -1, 1, 3


@dataclass(frozen=True)
class Outcome:
    """An outcome that a rule's `Result` may name.

    Attributes:
        name: Its id in the history.
        rank: From -3, the worst, to 3. A plain failure is -1, and a plain success 1.
        title: What people call it, if not its name in words.
    """

    name: str
    rank: int
    title: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", whole_number(self.rank, "rank", WORST, BEST))


@dataclass(frozen=True)
class Event:
    """An event that a rule's `Result` may name, or an effect that no card brings.

    It goes unmentioned once a choice named "no_" and its name has called it off.

    Attributes:
        name: Its id in the history.
        phrase: What follows the outcome in a headline: "with a 6 on the Wild Die".
    """

    name: str
    phrase: str


def id_title(name: str) -> str:
    """Turn an id into words for people: "partial_success" becomes "Partial success"."""
    return name.replace("_", " ").capitalize()
