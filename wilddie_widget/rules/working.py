"""A roll's arithmetic, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .dice import Die, counts_successes
from .pools import Handful
from .turn import Sentence

_MOST_FACES_LISTED = 10

Chain = Sequence[int]
"""What each throw of one die adds."""


@dataclass(slots=True)
class Sum:
    """The terms of one try at a total, and a sentence for any dice that it left out."""

    total: int = 0
    text: str = ""
    ends_on_total: bool = True
    dropped: list[str] = field(default_factory=list)

    def add(self, amount: int, why: str) -> None:
        self._term(amount, f"{abs(amount)} {why}".rstrip(), negative=amount < 0)

    def add_dice(self, die: Die, chains: Sequence[Chain], why: str, sign: int = 1) -> None:
        """Add dice: each face of a few, the sum of many, or the successes among them."""
        throws = sum(map(len, chains))
        amount = sign * sum(map(sum, chains))
        if counts_successes(die):
            self.add(amount, why or _successes(amount))
        elif throws > _MOST_FACES_LISTED:
            self.add(amount, why or f"on {throws} dice")
        else:
            faces = _sum_text(chains[0]) if len(chains) == 1 else " + ".join(map(_one_die, chains))
            is_bracketed = (throws > 1 and (why or sign < 0)) or sign < 0 < amount
            words = f"({faces}) {why}" if is_bracketed else f"{faces} {why}"
            self._term(amount, words.rstrip(), negative=sign < 0)
            self.ends_on_total &= throws == 1

    def add_pool(self, handful: Handful, chains: Sequence[Chain], kept: set[int], why: str) -> None:
        """Add the dice that a pool keeps, a run of like dice at a time, and note the others."""
        first, dropped = 0, []
        for die, count in handful.runs:
            places, name = range(first, first + count), _name(die, count)
            first += count
            if counted := [chains[place] for place in places if place in kept]:
                unit = f"{_successes(sum(map(sum, counted)))} " if counts_successes(die) else ""
                self.add_dice(die, counted, why or unit + name, -1 if handful.subtracted else 1)
            others = [chains[place] for place in places if place not in kept]
            if others and not counts_successes(die):
                which = f" {name}" if len(handful.runs) > 1 else ""
                dropped.append(", ".join(map(_one_die, others)) + which)
        if len(chains) - len(kept) > _MOST_FACES_LISTED:
            dropped = [
                f"the {len(chains) - len(kept)} {'lowest' if handful.highest else 'highest'}"
            ]
        if dropped:
            self.dropped.append(f"Dropped: {' and '.join(dropped)}.")

    def raise_to(self, floor: int) -> None:
        if self.total < floor:
            self.total = floor
            self.text += f", raised to {_signed(floor)}"
            self.ends_on_total = True

    def _term(self, amount: int, words: str, *, negative: bool) -> None:
        self.total += amount
        if self.text:
            self.text += f" {'−' if negative else '+'} {words}"
            self.ends_on_total = False
        else:
            self.text = f"−{words}" if negative else words


def working(
    final: Sum | None, total: int, difficulty: int | None, others: list[int], said: list[Sentence]
) -> str:
    """Return it all, as in "3 + 5 + 4 + 6 on the Wild Die = 18 against 15.".

    `others` are the totals of the tries that do not stand. A roll against a goal shows no sum.
    """
    sentences = [each(total, difficulty) if callable(each) else each for each in said]
    if final:
        result = "" if final.ends_on_total else f" = {_signed(total)}"
        sentences = [
            f"{final.text or 0}{result}{_against(difficulty)}.",
            *sentences,
            *final.dropped,
        ]
    if others:
        tries = "try" if len(others) == 1 else "tries"
        sentences.append(f"The other {tries} came to {' and '.join(map(_signed, others))}.")
    return " ".join(filter(None, sentences))


def without_difficulty(text: str, difficulty: int | None) -> str:
    """Return only the sum of a roll's working, since the rule's sentences may tell the rest."""
    arithmetic, found, _ = text.partition(f"{_against(difficulty)}.")
    return f"{arithmetic}." if found else ""


def _against(difficulty: int | None) -> str:
    return "" if difficulty is None else f" against {_signed(difficulty)}"


def _name(die: Die, count: int) -> str:
    if die.role == "wild":
        return "on the Wild Die" if count == 1 else "on the Wild Dice"
    return f"on the d{die.sides}" if count == 1 else f"on {count}d{die.sides}"


def _successes(count: int) -> str:
    return "success" if abs(count) == 1 else "successes"


def _one_die(chain: Chain) -> str:
    return _sum_text(chain) if len(chain) == 1 else f"({_sum_text(chain)})"


def _sum_text(scores: Chain) -> str:
    return " + ".join(map(str, scores)).replace("-", "−")


def _signed(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"
