"""A roll's arithmetic, in words."""

from .dice import Die

_MOST_FACES_LISTED = 10


class Working:
    """Collects the terms of a sum and the sentences that follow it."""

    def __init__(self) -> None:
        self._sum = ""
        self._ends_on_total = True
        self.sentences: list[str] = []

    def add(self, amount: int, why: str) -> None:
        """Note a number added."""
        self._term(f"{abs(amount)} {why}".rstrip(), negative=amount < 0)

    def add_dice(self, die: Die, scores: list[int], why: str) -> None:
        """Note dice added: each face of a few, the sum of many, or the successes among them."""
        amount = sum(scores)
        if die.success_on is not None:
            noun = "success" if abs(amount) == 1 else "successes"
            self._term(f"{abs(amount)} {why or noun}", negative=amount < 0)
        elif len(scores) > _MOST_FACES_LISTED:
            self._term(f"{abs(amount)} {why or f'on {len(scores)} dice'}", negative=amount < 0)
        else:
            faces = " + ".join(map(str, scores)).replace("-", "−")
            several = len(scores) > 1
            self._term(f"({faces}) {why}" if why and several else f"{faces} {why}".rstrip())
            self._ends_on_total &= not several

    def raised(self, floor: int) -> None:
        """Note that the sum so far was lifted to a floor."""
        self._sum += f", raised to {_number(floor)}"
        self._ends_on_total = True

    def text(self, total: int, difficulty: int | None, *, with_sum: bool) -> str:
        """Return it all, as in "3 + 5 + 4 + 6 on the Wild Die = 18 against 15."."""
        if not with_sum:
            return " ".join(self.sentences)
        result = "" if self._ends_on_total else f" = {_number(total)}"
        against = "" if difficulty is None else f" against {_number(difficulty)}"
        return " ".join([f"{self._sum or 0}{result}{against}.", *self.sentences])

    def _term(self, words: str, *, negative: bool = False) -> None:
        if self._sum:
            self._sum += f" {'−' if negative else '+'} {words}"
            self._ends_on_total = False
        else:
            self._sum = f"−{words}" if negative else words


def _number(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"
