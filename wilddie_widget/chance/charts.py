"""The charts and captions that odds and simulations share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wilddie_widget.results import markup, svg
from wilddie_widget.results.drawing import Drawing
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.cards import Drawn
from wilddie_widget.rules.variant import deck_of, uses_cards

from .policy import Chooser

_FAINTEST_BAR = 1e-3  # of the tallest; anything lower would not cover a pixel


def describe(call: Call, chooser: Chooser, drawn: Drawn) -> str:
    """Return what was asked about, such as "5D against 15 in d20 Wild Die (automatic=True)"."""
    what = f"goal {call.code}" if call.goal is not None else call.code
    against = "" if call.difficulty is None else f" against {call.difficulty}"
    if call.opposition:
        against = f" against ({call.opposition.title})"
    settings = {**call.variant.options(), **call.declarations}
    deck = deck_of(call.variant)
    left = len(drawn.drawable(deck)) if uses_cards(call.variant) else len(deck.cards)
    parts = [
        f"{what}{against} in {with_settings(call.variant.title, settings)}",
        f"with {left} of {len(deck.cards)} cards" if left < len(deck.cards) else "",
        chooser.words,
    ]
    return ", ".join(filter(None, parts))


def with_settings(name: str, settings: Mapping[str, object]) -> str:
    """Return a name followed by any settings in brackets."""
    listed = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    return f"{name} ({listed})" if listed else name


def visible_totals(shares: Mapping[int, float], faintest: float = _FAINTEST_BAR) -> list[int]:
    """Return, in order, the totals whose bars would show in a chart."""
    least = max(shares.values()) * faintest
    return sorted(total for total, share in shares.items() if share >= least)


def histogram(
    bars: Iterable[tuple[int, bool | None, float]], difficulty: int | None, y_label: str, title: str
) -> Drawing:
    """Draw the share of each total, given by total and success. Failures are pale, and on top."""
    shares: defaultdict[int, float] = defaultdict(float)
    solid: defaultdict[int, float] = defaultdict(float)
    for total, success, share in bars:
        shares[total] += share
        solid[total] += 0 if success is False else share
    tallest = max(shares.values())
    visible = visible_totals(shares)
    x_label = "total of the roll" + (" (failures are pale)" if solid != shares else "")
    plot = svg.Plot((visible[0] - 1, visible[-1] + 1), (0, tallest * 1.05), x_label, y_label)
    marks = []
    for total in visible:
        tip = f"{total}: {markup.percent(shares[total])}"
        if solid[total]:
            marks.append(plot.bar(total, (0, solid[total]), tip))
        if solid[total] < shares[total]:
            marks.append(plot.bar(total, (solid[total], shares[total]), tip, pale=True))
    if difficulty is not None:
        marks.append(plot.divider(difficulty - 0.5, f"difficulty {difficulty}"))
    return plot.draw(marks, f"Totals of {title}")
