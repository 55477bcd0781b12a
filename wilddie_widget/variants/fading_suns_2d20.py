"""2d20 for Fading Suns, by WRyan000 and Samhaine."""

from dataclasses import dataclass
from typing import NamedTuple

from wilddie_widget.errors import WildDieError
from wilddie_widget.rules import Declaration, Event, Result, Turn, option

from ._fading_suns import BASE_SUMMARY, BOTCH_FACE, D20, RollsUnderGoal, failure, success

ACCENT_INITIATIVE = -3
ACCENTED_BOTCH = {"up": "harsher_botch", "down": "milder_botch"}
NUDGES = {"first_up": (0, 1), "first_down": (0, -1), "second_up": (1, 1), "second_down": (1, -1)}


class Reading(NamedTuple):
    """A row of the table: its outcome, why it fits, and the face kept if it is a success."""

    outcome: str
    why: str
    kept: int | None = None


@dataclass(frozen=True)
class FadingSuns2d20(RollsUnderGoal):
    """Two d20s against the goal, with accents and the Wyrd nudge."""

    strict_accent: bool = option(False, "Accenting up, any failed die fails the roll")
    book_accents: bool = option(False, "Accents pay by the rulebook's bands")
    nudge_after_accent: bool = option(False, "An accented roll may be nudged")

    name = "fading_suns_2d20"
    title = "Fading Suns 2d20"
    compare_with = "fading_suns_1d20"
    points = ("wyrd_points",)
    declarations = (
        Declaration("accent", "Accent", None, values=("up", "down"), cost="wyrd_points"),
        Declaration("reactive", "Reactive roll"),
    )
    events = (
        Event("harsher_botch", "made harsher by the accent"),
        Event("milder_botch", "made milder by the accent"),
    )
    choices = {nudge: nudge.replace("_", " die ").capitalize() for nudge in NUDGES}
    summary = (
        ("rule", "Roll two d20s and keep the highest that succeeds."),
        *BASE_SUMMARY,
        ("rule", "The goal with another success is a critical. The goal twice is a blessed one."),
        ("rule", "A 20 beside a success taints it, and beside a failure is a botch."),
        ("rule", "Two 20s are a terrible botch."),
        ("rule", "An accent, declared before the roll, costs a Wyrd Point and 3 initiative."),
        ("rule", "An accented success earns a victory point for every 2 on the die, not every 3."),
        ("rule", "Accenting up keeps the higher die, even if it fails. Down keeps the lower."),
        ("ruling", "A 20, or the goal itself, keeps its meaning on an accented roll."),
        ("rule", "After the roll, a Wyrd Point moves one die by one."),
        ("ruling", "An accent uses up the roll's one Wyrd Point, so it cannot be nudged."),
    )

    def play(self, turn: Turn, *, accent: str | None, reactive: bool) -> Result:
        """Throw both dice, offer the nudge, and read the table."""
        if accent and reactive:
            raise WildDieError(
                "A reactive roll cannot be accented. Leave out one of the two.", field="accent"
            )
        fell = [turn.throw(D20), turn.throw(D20)]
        faces = _offer_nudge(turn, fell) if self.nudge_after_accent or not accent else fell
        outcome, why, kept = self._read(faces, turn.goal, accent)

        turn.say(f"{faces[0]} and {faces[1]} against a goal of {turn.goal}: {why}.")
        for place, face in enumerate(fell):
            is_kept = kept is not None and place == faces.index(kept)
            if is_kept or not self._succeeds(faces[place], turn.goal):
                turn.mark("kept" if is_kept else "misses", "ordinary", face)
            elif fell[0] == fell[1] and faces != fell:  # or it would take its nudged twin's mark
                turn.mark("scores", "ordinary", face)
        if kept is None:
            result = failure(outcome)
        else:
            result = success(turn, outcome, kept, self._victory_points(kept, accent))
        if not accent:
            return result
        effect = ACCENTED_BOTCH[accent] if outcome.endswith("botch") else ""
        return result._replace(effect=effect, initiative_modifier=ACCENT_INITIATIVE)

    def _read(self, faces: list[int], goal: int, accent: str | None) -> Reading:
        """Take the first row of the table that fits."""
        low, high = sorted(faces)
        goal_face = self._goal_face(goal)
        if low == BOTCH_FACE:
            return Reading("terrible_botch", "two 20s")
        if not self._succeeds(low, goal):
            if high == BOTCH_FACE:
                return Reading("embarrassing_botch", "a 20 and a failure")
            return Reading("failure", "both fail")

        if not self._succeeds(high, goal):
            is_special = high == BOTCH_FACE or low == goal_face
            if accent == "up" and (self.strict_accent or not is_special):
                return Reading("failure", "accenting up keeps the die that fails")
            if high == BOTCH_FACE:
                return Reading("tainted_success", "a success beside a 20", low)
            return Reading("success", "one succeeds", low)

        if low == goal_face:
            return Reading("blessed_critical", "the best face twice", low)
        kept, which = (low, "lower") if accent == "down" else (high, "higher")
        if high == goal_face:
            return Reading("critical", "the best face and another success", kept)
        return Reading("success", f"both succeed, and the {which} is kept", kept)

    def _victory_points(self, face: int, accent: str | None) -> int:
        if not accent:
            return face // 3
        if self.book_accents:
            return (face - 1) // (2 if accent == "up" else 4)
        return face // 2


def _offer_nudge(turn: Turn, fell: list[int]) -> list[int]:
    labels = {
        nudge: f"{fell[place]} → {fell[place] + step}"
        for nudge, (place, step) in NUDGES.items()
        if 1 <= fell[place] + step <= D20.sides
    }
    if (nudge := turn.spend("wyrd_points", *labels, labels=labels)) is None:
        return fell
    turn.say(f"Wyrd moves the {labels[nudge].replace('→', 'to')}.")
    moved, step = NUDGES[nudge]
    faces = [face + step * (place == moved) for place, face in enumerate(fell)]
    turn.count_as(*faces)
    return faces
