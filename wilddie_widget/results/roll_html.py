"""How a roll shows where there is no widget: plain SVG dice and a few lines."""

from collections.abc import Sequence
from html import escape

from wilddie_widget.rules.dice import ThrownDie, as_counted

from . import markup
from .die_shapes import SHAPES, SPOTS, TOKEN
from .drawing import text
from .wording import Wording

_FILL_AND_INK = {
    "ordinary": ("#fffdf8", "#1f1e1b"),
    "wild": ("#c2410c", "#ffffff"),
    "extra": ("#fde3d3", "#7c2d12"),
}
_MANY_DICE = 24


def roll_html(words: Wording, thrown: Sequence[ThrownDie], choices: Sequence[str]) -> str:
    """Return who rolled, the dice, the result and its arithmetic."""
    row, size = words.row, 28 if len(thrown) > _MANY_DICE else 48
    who = [f"Roll {row['id']}", row["character"], row["label"], row["check"]]
    result = [" ".join(words.figure).strip(), words.headline]
    still_open = f"Open choices: {', '.join(choices)}" if choices else ""
    return markup.panel(
        markup.notes([" · ".join(filter(None, who))]),
        f"<div>{''.join(_die(*each, size) for each in as_counted(thrown, words.count_as))}</div>",
        markup.heading(" · ".join(filter(None, result))),
        markup.notes([*filter(None, [words.working, words.consequences, row["note"], still_open])]),
    )


def _die(die: ThrownDie, change: str, size: int) -> str:
    faded = ' opacity=".45"' if die.mark in {"dropped", "misses"} else ""
    caption = "★ wild" if die.role == "wild" else change or die.mark.replace("misses", "")
    label = " ".join(filter(None, [die.role, f"d{die.sides}:", str(die.face), die.mark, change]))
    return (
        f'<svg role="img" aria-label="{escape(label)}" width="{size}" viewBox="-3 -3 54 68" '
        f'style="margin-right:4px"><g{faded}>{_picture(die)}</g>'
        f"{text(24, 62, caption, size=11)}</svg>"
    )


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
