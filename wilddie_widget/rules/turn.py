"""The questions that a rule may ask."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.inputs import whole_number
from wilddie_widget.limits import MAX_RULE_DICE, MAX_RULE_NUMBER, MAX_SIDES

from .call import Call, damage_track, price
from .cards import card_title
from .chart import Effect, effect_clause
from .dice import D6, Die, Mark, Role, explodes_from, thrown_again
from .notation import pool_of
from .outcomes import id_title
from .points import POINTS, Purse, known_points
from .pools import Groups, Handful, Pool, handful_of
from .result import Result, completed
from .variant import points_of
from .wounds import WoundTrack

Who = Literal["player", "GM"]
Sentence = str | Callable[[int, int | None], str]


class Question(NamedTuple):
    """A decision to make after the dice. `options` maps each choice's id to its label.

    A spend has a `cost`, one point of that kind, and no `default` but to keep the point.
    """

    who: Who
    options: Mapping[str, str]
    default: str | None
    cost: str = ""


class Turn(ABC):
    """One roll in progress: a running total, which starts at 0, and every source of chance.

    A rule never sees the total or the difficulty. It adds to the one and asks how it stands, which
    is what lets the same code follow one roll, a million trials, or every possibility at once.

    Attributes:
        dice: The number of dice in the check.
        pips: The check's pips.
        goal: The check's number, in a variant that rolls against a goal.
        judged: Whether there is a difficulty.
    """

    def __init__(self, call: Call, purse: Purse) -> None:
        self.dice = call.dice
        self.pips = call.pips
        self.goal = call.goal or 0
        self.judged = call.difficulty is not None
        self._call = call
        self._purse = purse
        self._points: dict[str, int] = {}
        self._card = ""
        self._has_total_aside = False

    @cached_property
    def sides(self) -> int:
        """The sides of the check's dice, in a rule that takes several kinds."""
        return self._call.terms[0].sides if self._call.terms else D6.sides

    @cached_property
    def pools(self) -> list[Pool]:
        """The check's dice, with a `Pool` for each term of its notation."""
        return [*map(pool_of, self._call.terms)]

    def throw(self, die: Die) -> int:
        """Throw one die, once, and return its face. Nothing is added to the total."""
        return self._throw(_a_die(die))

    def add(self, amount: int, why: str = "") -> None:
        """Add a number to the total. `why` follows it in the arithmetic: "10 for the 20"."""
        if amount:
            self._add(whole_number(amount, "amount", -MAX_RULE_NUMBER, MAX_RULE_NUMBER), why)

    def add_dice(self, count: int, die: Die = D6, why: str = "") -> None:
        """Throw dice, with their explosions, and add them without looking at the faces."""
        if count:
            self._add_dice(whole_number(count, "count", 0, MAX_RULE_DICE), _a_die(die), why)

    def add_dice_and_find_highest(self, count: int) -> int:
        """Throw ordinary d6s, add them, and return the highest face, or 0 if there are none."""
        count = whole_number(count, "count", 0, MAX_RULE_DICE)
        return self._add_dice_and_find(count, highest=True) if count else 0

    def add_dice_and_find_lowest(self, count: int) -> int:
        """Throw ordinary d6s, add them, and return the lowest face, or 0 if there are none."""
        count = whole_number(count, "count", 0, MAX_RULE_DICE)
        return self._add_dice_and_find(count, highest=False) if count else 0

    def add_face(self, die: Die, face: int, why: str = "") -> None:
        """Add a face that `throw` returned, and the rest of its explosion if it starts one."""
        self.add(die.score(face), why)
        if face >= explodes_from(die):
            self.add_dice(1, thrown_again(die), "as it explodes")

    def add_pool(self, pool: Pool, why: str = "") -> None:
        """Throw a pool, with its explosions, and add the dice that it keeps without looking."""
        if (handful := handful_of(pool)).runs:
            self._add_pool(handful, why)

    def count(self, pool: Pool, *groups: int | Iterable[int]) -> tuple[int, ...]:
        """Throw a pool, and return how many of the dice that it keeps show each group of faces.

        A group is a face or several: `sixes, low = turn.count(pool, 6, [1, 2])`. Nothing is added.
        """
        handful = handful_of(pool)
        if any(die.explodes for die, _ in handful.runs):
            raise WildDieError(
                "A rule looks at one throw of each die, so these cannot explode. Add them with "
                "turn.add_pool, or count again for the dice that are thrown again."
            )
        if not handful.runs:
            return (0,) * len(groups)
        listed = [tuple(each) if isinstance(each, Iterable) else (each,) for each in groups]
        return self._count(handful, _read_groups(*listed))

    def throw_pool(self, pool: Pool) -> list[int]:
        """Throw a pool, and return the faces that it keeps, highest first. Nothing is added."""
        faces = range(max([die.sides for die, _ in handful_of(pool).runs], default=0), 0, -1)
        counts = zip(faces, self.count(pool, *faces), strict=True)
        return [face for face, count in counts for _ in range(count)]

    def start_over(self) -> None:
        """Set the total aside, and begin again from 0. The new one stands, unless `keep_better`."""
        self._has_total_aside = True
        self._start_over()

    def keep_better(self, *, lower: bool = False) -> None:
        """Go back to the total that was set aside if it is the higher, or else the `lower`."""
        if not self._has_total_aside:
            raise WildDieError("There is no total to go back to. Call turn.start_over() first.")
        self._has_total_aside = False
        self._keep_better(lower=bool(lower))

    @abstractmethod
    def raise_to(self, floor: int) -> None:
        """Lift the total to `floor` if it is lower."""

    @abstractmethod
    def at_least(self, number: int) -> bool:
        """Tell whether the total so far is `number` or more."""

    @abstractmethod
    def succeeds(self, margin: int = 0) -> bool | None:
        """Tell whether the total so far meets the difficulty plus `margin`. None if unjudged."""

    def draw_card(self) -> str:
        """Draw a card from the rule's deck, at most once a roll, and return it, as in "10H"."""
        if self._card:
            raise WildDieError("A rule may draw one card a roll, since a history row holds one.")
        self._card = self._deal()
        return self._card

    def apply(self, effect: Effect) -> None:
        """Say what the card that was drawn does, add its number, and give its point."""
        if not isinstance(effect, Effect):
            raise WildDieError(f"turn.apply takes what chart.read returns, not {shown(effect)}.")
        if not self._card:
            raise WildDieError("An effect belongs to a card. Call turn.draw_card() first.")
        self.say(card_title(self._card) + effect_clause(effect))
        self.add(effect.adds, "for the card")
        if effect.points:
            self.gain(effect.points)

    def choose(self, who: Who, *choices: str, default: str | None = None) -> str:
        """Ask the player or the GM for one of `choices`. The default is the first, unless named."""
        options = self._labelled(choices)
        default = default or choices[0]
        return self._decide(Question(who, options, default)) or default

    def spend(
        self, kind: str, *choices: str, labels: Mapping[str, str] | None = None
    ) -> str | None:
        """Offer one of `choices` for one point, if the roller can pay. None is not spending."""
        if not self._can_pay(self._known(kind)):
            return None
        choice = self._decide(Question("player", self._labelled(choices, labels), None, kind))
        if choice is not None:
            self.gain(kind, -1)
        return choice

    def gain(self, kind: str, count: int = 1) -> None:
        """Give the roller points, which this very roll may spend."""
        count = whole_number(count, "count", -MAX_RULE_NUMBER, MAX_RULE_NUMBER)
        if net := self._points.pop(self._known(kind), 0) + count:
            self._points[kind] = net

    def say(self, sentence: Sentence) -> None:  # noqa: B027
        """Add a sentence to the explanation, or a function of the final total and difficulty."""

    def mark(self, mark: Mark, role: Role, face: int) -> None:  # noqa: B027
        """Show a die that has fallen as "dropped", "kept" and so on."""

    def count_as(self, *faces: int) -> None:  # noqa: B027
        """Show that a choice makes the ordinary dice count as other faces than those that fell."""

    @abstractmethod
    def _add(self, amount: int, why: str) -> None: ...

    @abstractmethod
    def _add_dice(self, count: int, die: Die, why: str) -> None: ...

    @abstractmethod
    def _add_dice_and_find(self, count: int, *, highest: bool) -> int: ...

    @abstractmethod
    def _add_pool(self, handful: Handful, why: str) -> None: ...

    @abstractmethod
    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]: ...

    @abstractmethod
    def _start_over(self) -> None: ...

    @abstractmethod
    def _keep_better(self, *, lower: bool) -> None: ...

    @abstractmethod
    def _throw(self, die: Die) -> int: ...

    @abstractmethod
    def _deal(self) -> str: ...

    @abstractmethod
    def _decide(self, question: Question) -> str | None:
        """Return the choice made, or None to take the default."""

    def _play(self) -> Result:
        """Pay for the declarations, run the rule, and complete its result."""
        variant, declared = self._call.variant, self._call.declarations
        for kind, count in price(self._call, self._purse).items():
            self.gain(kind, -count)
        values = {each.name: declared.get(each.name, each.default) for each in variant.declarations}
        try:
            result = completed(variant.play(self, **values), variant.name)
        except AttributeError as error:
            if error.obj is self:
                error.add_note(
                    "A rule never sees the total or the difficulty. It asks "
                    "turn.at_least(number) and turn.succeeds(margin)."
                )
            raise
        if declared and (track := damage_track(self._call)):
            return result._replace(effect=self._wound_dealt(track) or result.effect)
        return result

    def _wound_dealt(self, track: WoundTrack) -> str:
        for level in reversed(track.levels):
            if level.margin is not None and self.succeeds(level.margin):
                return level.name
        return ""

    def _known(self, kind: str) -> str:
        return kind if kind in POINTS else known_points(kind, points_of(self._call.variant))

    def _can_pay(self, kind: str) -> bool:
        return self._purse is None or self._purse.get(kind, 0) + self._points.get(kind, 0) > 0

    def _labelled(
        self, choices: tuple[str, ...], labels: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        if not choices or not all(map(str.isidentifier, choices)):
            raise WildDieError(
                f"A question needs at least one choice, in letters, digits and _, not {choices}."
            )
        labels = labels or self._call.variant.choices
        return {choice: labels.get(choice) or id_title(choice) for choice in choices}


@lru_cache(maxsize=256)
def _read_groups(*groups: tuple[object, ...]) -> Groups:
    return tuple(
        frozenset(whole_number(face, "A face to count", 1, MAX_SIDES) for face in group)
        for group in groups
    )


def _a_die(die: object) -> Die:
    if not isinstance(die, Die):
        raise WildDieError(f"A rule throws a Die, such as D6 or Die(sides=8), not {shown(die)}.")
    return die
