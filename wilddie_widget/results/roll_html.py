"""How a roll shows where there is no widget: plain SVG dice and a few lines."""

from collections.abc import Sequence
from html import escape
from itertools import cycle

from wilddie_widget.rules.dice import ThrownDie, as_counted

from . import markup
from .die_shapes import SHAPES, SPOTS, TOKEN
from .drawing import WIDTH, Drawing, caption, text
from .wording import Wording

_FILL_AND_INK = {
    "ordinary": ("#fffdf8", "#1f1e1b"),
    "wild": ("#c2410c", "#ffffff"),
    "extra": ("#fde3d3", "#7c2d12"),
}
_MANY_DICE = 24
_ACROSS, _DOWN = 54, 68
_DICE_A_ROW = WIDTH // _ACROSS


def roll_html(words: Wording, thrown: Sequence[ThrownDie], choices: Sequence[str]) -> str:
    """Return who rolled, the dice, the result and its arithmetic."""
    size = 28 if len(thrown) > _MANY_DICE else 48
    dice = "".join(
        f'<svg role="img" aria-label="{escape(_label(*each))}" width="{size}" '
        f'viewBox="-3 -3 {_ACROSS} {_DOWN}" style="margin-right:4px">{_die(*each)}</svg>'
        for each in as_counted(thrown, words.count_as)
    )
    still_open = f"Open choices: {', '.join(choices)}" if choices else ""
    return markup.panel(
        markup.notes([_who(words)]),
        f"<div>{dice}</div>",
        markup.heading(_result(words)),
        markup.notes([*filter(None, [*_remarks(words), still_open])]),
    )


def roll_handout(words: Wording, thrown: Sequence[ThrownDie]) -> tuple[str, list[Drawing]]:
    """Return the same as a title and drawings."""
    dice = [
        f'<g transform="translate({_ACROSS * place + 3} 3)">{_die(*each)}</g>'
        for place, each in zip(cycle(range(_DICE_A_ROW)), as_counted(thrown, words.count_as))
    ]
    starts = range(0, len(dice), _DICE_A_ROW)
    rows = [Drawing("", _DOWN, "".join(dice[start : start + _DICE_A_ROW])) for start in starts]
    result = caption(_result(words), size=14, bold=True)
    return _who(words), [*rows, result, *map(caption, filter(None, _remarks(words)))]


def _who(words: Wording) -> str:
    row = words.row
    return " · ".join(
        filter(None, [f"Roll {row['id']}", row["character"], row["label"], row["check"]])
    )


def _result(words: Wording) -> str:
    return " · ".join(filter(None, [" ".join(words.figure).strip(), words.headline]))


def _remarks(words: Wording) -> list[str]:
    return [words.working, words.consequences, words.row["note"]]


def _label(die: ThrownDie, change: str) -> str:
    return " ".join(filter(None, [die.role, f"d{die.sides}:", str(die.face), die.mark, change]))


def _die(die: ThrownDie, change: str) -> str:
    faded = ' opacity=".45"' if die.mark in {"dropped", "misses"} else ""
    words = "★ wild" if die.role == "wild" else change or die.mark.replace("misses", "")
    return f"<g{faded}>{_picture(die)}</g>{text(24, 62, words, size=11)}"


def _picture(die: ThrownDie) -> str:
    fill, ink = _FILL_AND_INK[die.role]
    shape = SHAPES.get(die.sides, TOKEN)
    body = f'<path d="{shape.body}" fill="{fill}" stroke="#8a8578" stroke-linejoin="round"/>'
    if die.sides == len(SPOTS):
        return f'{body}<path d="{SPOTS[die.face - 1]}" fill="{ink}"/>'
    sides = f'<text x="24" y="40" font-size="12">d{die.sides}</text>' if shape is TOKEN else ""
    return (
        f'{body}<path d="{shape.front}{shape.edges}" fill="none" stroke="{ink}" opacity=".3" '
        f'stroke-linejoin="round"/><g fill="{ink}" text-anchor="middle"><text x="24" '
        f'y="{shape.baseline}" font-size="{shape.size}" font-weight="700">{die.face}</text>'
        f"{sides}</g>"
    )
