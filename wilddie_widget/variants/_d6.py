"""What the variants of the D6 system have in common."""

from typing import Final

from wilddie_widget.rules import Declaration, Die, Event, Turn, Wound, WoundTrack, option

LADDER = {
    "Very Easy": 5,
    "Easy": 10,
    "Moderate": 15,
    "Difficult": 20,
    "Very Difficult": 25,
    "Heroic": 35,
}
EXTRA_ACTION = "-1D"
WOUNDS = WoundTrack(
    [
        Wound("stunned", "-1D", margin=0, rounds=2),
        Wound(
            "wounded",
            "-1D",
            margin=4,
            worsens={
                "wounded": "wounded_twice",
                "wounded_twice": "incapacitated",
                "incapacitated": "mortally_wounded",
            },
        ),
        Wound("wounded_twice", "-2D"),
        Wound("incapacitated", "out", margin=9, worsens={"incapacitated": "mortally_wounded"}),
        Wound("mortally_wounded", "out", margin=13),
        Wound("killed", "out", margin=16),
    ]
)
EXPLODING_D6 = Die(role="extra", explodes=True)
ON_WILD_DIE = "on the Wild Die"
WILD_EVENTS = {6: "wild_six", 1: "wild_one"}
EVENTS = tuple(Event(name, f"with a {face} {ON_WILD_DIE}") for face, name in WILD_EVENTS.items())

CHARACTER_POINT_CHOICE = {"character_point": "Roll one more die"}
POINTS_SUMMARY: Final = (
    ("base", "After the roll, a Character Point buys one more die, which explodes on a 6."),
    ("base", "Before the roll, a Force Point doubles the check. That rules out Character Points."),
)


def doubling(cost: str) -> Declaration:
    """Return the declaration that doubles a check for one point of the kind `cost`."""
    return Declaration("double", "Double the dice", cost=cost)


def character_point_limit() -> int:
    """Return the option that caps the Character Points spent on one roll."""
    return option(2, "Character Points a roll, at most", low=0, high=10)


def add_pips(turn: Turn) -> None:
    """Add the check's pips, named so that the arithmetic does not show them as one more die."""
    turn.add(turn.pips, "pip" if abs(turn.pips) == 1 else "pips")


def offer_character_points(turn: Turn, limit: int, *, doubled: bool) -> None:
    """Sell exploding dice, one Character Point each, until the player declines."""
    for _ in range(0 if doubled else limit):
        if not turn.spend("character_points", "character_point"):
            return
        turn.add_dice(1, EXPLODING_D6, "for a Character Point")
