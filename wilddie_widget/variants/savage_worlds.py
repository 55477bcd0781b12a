"""Savage Worlds, Adventure Edition: the other well-known Wild Die."""

from dataclasses import dataclass

from wilddie_widget.rules import (
    Checks,
    Declaration,
    Die,
    Outcome,
    Pool,
    Result,
    Turn,
    Variant,
    option,
)

WILD_DIE = Die(role="wild", explodes=True)
RAISE = 4


@dataclass(frozen=True)
class SavageWorlds(Variant):
    """A trait die and a d6 both explode, and the higher counts. A Benny throws them again."""

    benny_limit: int = option(2, "Bennies a roll, at most", low=0, high=10)

    name = "savage_worlds"
    title = "Savage Worlds"
    compare_with = "savage_worlds"
    takes = Checks(most=1, sides=(4, 6, 8, 10, 12), difficulty=4)
    points = ("bennies",)
    declarations = (Declaration("extra", "An Extra: no Wild Die"),)
    choices = {"benny": "Throw again"}
    outcomes = (Outcome("critical_failure", -2), Outcome("raise", 2, "Success with a raise"))
    summary = (
        ("base", "Throw the trait die and a d6, the Wild Die. Both explode; the higher counts."),
        ("base", "Add the modifier. A 4 succeeds, unless another difficulty is given."),
        ("base", "Every 4 over the difficulty is a raise."),
        ("base", "A 1 on both dice is a critical failure, which no Benny can undo."),
        ("base", "A Benny throws both dice again. The better total stands, or a critical failure."),
        ("ruling", "An Extra has no Wild Die, and so no critical failure."),
    )

    def play(self, turn: Turn, *, extra: bool) -> Result:
        """Throw, and again for each Benny, until the player is content or both dice show 1."""
        if extra:
            turn.say("An Extra has no Wild Die.")
        for bennies in range(self.benny_limit + 1):
            if bennies:
                if not turn.spend("bennies", "benny"):
                    break
                turn.start_over()
            trait = Die(turn.sides, role="extra" if bennies else "ordinary", explodes=True)
            turn.add_pool(Pool([trait] if extra else [trait, WILD_DIE], highest=1))
            turn.add(turn.pips, "as the modifier")
            if not extra and not turn.at_least(2 + turn.pips):
                turn.say("Both dice show 1.")
                return Result(False, "critical_failure")
            if bennies:
                turn.keep_better()

        if turn.succeeds(RAISE):
            turn.say(_raises)
            return Result(True, "raise")
        return Result(turn.succeeds())


def _raises(total: int, difficulty: int | None) -> str:
    raises = (total - (difficulty or 0)) // RAISE
    return f"That is {raises} raise{'s' * (raises > 1)}."
