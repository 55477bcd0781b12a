"""The odds of a roll that is under way: what has fallen stands, and the rest is chance."""

from collections import deque

from wilddie_widget.results import Roll
from wilddie_widget.rules import Deck, Die, Result, Turn, Variant
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.dice import D6
from wilddie_widget.rules.pools import Groups, Handful, chain_in_pool
from wilddie_widget.rules.turn import Question
from wilddie_widget.rules.variant import deck_of, points_of


def resumed(call: Call, roll: Roll, choice: str) -> Call:
    """Return a call whose odds are those of `roll`, made by `call`, once `choice` is made."""
    return call._replace(variant=_Resumed(call, roll, choice), declarations={})


class _Resumed(Variant):
    """Runs the roll's own rule, and passes on only the questions that the roll left open."""

    def __init__(self, call: Call, roll: Roll, choice: str) -> None:
        self._past = call, roll, choice

    @property
    def deck(self) -> Deck:  # type: ignore[override]
        return deck_of(self._past[0].variant)

    @property
    def points(self) -> tuple[str, ...]:  # type: ignore[override]
        return points_of(self._past[0].variant)

    def play(self, turn: Turn) -> Result:
        return _ResumedTurn(*self._past, turn).finish()


class _ResumedTurn(Turn):
    def __init__(self, call: Call, roll: Roll, choice: str, chance: Turn) -> None:
        super().__init__(call, None)
        self._chance = chance
        self._dealt = roll.card
        self._chosen = [*roll.chosen.split(), choice]
        self._ordinary = deque(die.face for die in roll.thrown if die.role == "ordinary")
        self._others = deque(die.face for die in roll.thrown if die.role != "ordinary")

    def finish(self) -> Result:
        return self._play()

    def _throw(self, die: Die) -> int:
        fallen = self._fallen(die)
        return fallen.popleft() if fallen else self._chance.throw(die)

    def _add(self, amount: int, why: str) -> None:
        self._chance.add(amount, why)

    def _add_dice(self, count: int, die: Die, why: str) -> None:
        while count > 0 and self._fallen(die):
            self.add_face(die, self.throw(die), why)
            count -= 1
        self._chance.add_dice(count, die, why)

    def _add_dice_and_find(self, count: int, *, highest: bool) -> int:
        faces = [self.throw(D6) for _ in range(min(count, len(self._ordinary)))]
        self.add(sum(faces))
        if rest := count - len(faces):
            faces.append(self._chance._add_dice_and_find(rest, highest=highest))
        return max(faces) if highest else min(faces)

    def _add_pool(self, handful: Handful, why: str) -> None:
        if dice := self._if_fallen(handful):
            self.add(handful.total([sum(chain_in_pool(die, self._throw)) for die in dice]))
        else:
            self._chance._add_pool(handful, why)

    def _count(self, handful: Handful, groups: Groups) -> tuple[int, ...]:
        if dice := self._if_fallen(handful):
            return handful.counts([*map(self._throw, dice)], groups)
        return self._chance._count(handful, groups)

    def _start_over(self) -> None:
        self._chance.start_over()

    def _keep_better(self, *, lower: bool) -> None:
        self._chance.keep_better(lower=lower)

    def raise_to(self, floor: int) -> None:
        self._chance.raise_to(floor)

    def at_least(self, number: int) -> bool:
        return self._chance.at_least(number)

    def succeeds(self, margin: int = 0) -> bool | None:
        return self._chance.succeeds(margin)

    def _deal(self) -> str:
        return self._dealt or self._chance.draw_card()

    def _decide(self, question: Question) -> str | None:
        choice = next((each for each in self._chosen if each in question.options), None)
        if choice is not None:
            self._chosen.remove(choice)
        return choice

    def _if_fallen(self, handful: Handful) -> list[Die]:
        """Return a pool's dice if any of them has fallen, and otherwise none."""
        dice = handful.dice
        return dice if any(map(self._fallen, dice)) else []

    def _fallen(self, die: Die) -> deque[int]:
        return self._ordinary if die.role == "ordinary" else self._others
