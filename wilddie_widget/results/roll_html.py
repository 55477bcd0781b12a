"""How a roll shows where there is no widget: plain SVG dice and a few lines."""

from collections.abc import Sequence
from html import escape

from wilddie_widget.rules.dice import ThrownDie, as_counted

from . import markup, svg
from .wording import Wording

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 by 3 grid
_FILL_AND_INK = {
    "ordinary": ("#fffdf8", "#1f1e1b"),
    "wild": ("#c2410c", "#ffffff"),
    "extra": ("#fde3d3", "#7c2d12"),
}
_MANY_DICE = 24


def roll_html(words: Wording, thrown: Sequence[ThrownDie], choices: Sequence[str]) -> str:
    """Return who rolled, the dice, the result and its arithmetic."""
    row, size = words.row, 24 if len(thrown) > _MANY_DICE else 44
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
    fill, ink = _FILL_AND_INK[die.role]
    paint = f'fill="{fill}" stroke="#8a8578"'
    if die.sides == len(_PIPS):
        shape = f'<rect x="2" y="2" width="40" height="40" rx="9" {paint}/>' + "".join(
            f'<circle cx="{12 + cell % 3 * 10}" cy="{12 + cell // 3 * 10}" r="3.6" fill="{ink}"/>'
            for cell in map(int, _PIPS[die.face])
        )
    else:
        shape = (
            f'<path d="M22 1l19 10.5v21L22 43 3 32.5v-21z" {paint}/>'
            f'<text x="22" y="28" font-size="17" font-weight="700" text-anchor="middle" '
            f'fill="{ink}">{die.face}</text>'
        )
    faded = ' opacity=".45"' if die.mark in {"dropped", "misses"} else ""
    caption = "★ wild" if die.role == "wild" else change or die.mark.replace("misses", "")
    label = " ".join(filter(None, [die.role, f"d{die.sides}:", str(die.face), die.mark, change]))
    return (
        f'<svg role="img" aria-label="{escape(label)}" width="{size}" viewBox="0 0 44 58" '
        f'style="margin-right:5px"><g{faded}>{shape}</g>{svg.text(22, 55, caption, size=10)}</svg>'
    )
