"""Any dice, in the usual notation."""

from dataclasses import dataclass

from wilddie_widget.rules import Checks, Result, Turn, Variant


@dataclass(frozen=True)
class Dice(Variant):
    """The dice as they are written, with no Wild Die, events or choices."""

    name = "dice"
    title = "Any dice"
    compare_with = "dice"
    takes = Checks(notation=True)
    summary = (
        ("base", "Add dice and numbers: d20+5, 2d6, d4+d8, d%. Meet the difficulty to succeed."),
        ("base", "kh and kl keep the highest or lowest, dh and dl drop them: 2d20kh1, 4d6dl1."),
        ("base", "With !, a die is thrown again and added while it shows its top face: 3d6!."),
        ("base", "With >= or <=, each die that shows such a face counts as one: 8d10>=7."),
        ("ruling", "To keep or drop, an exploding die's whole chain is one die: 3d6!kh2."),
    )

    def play(self, turn: Turn) -> Result:
        """Add each term."""
        for pool in turn.pools:
            turn.add_pool(pool)
        turn.add(turn.pips)
        return Result(turn.succeeds())
