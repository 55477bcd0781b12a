import pytest

from wilddie_widget.results import HISTORY_COLUMNS, Rows, history_row
from wilddie_widget.rules.call import make_call
from wilddie_widget.rules.playing import play
from wilddie_widget.rules.sources import SeededSource
from wilddie_widget.variants.registry import BUILT_IN, resolve_variant

NAMES = ["007", "NA", "=1+1", "'quoted", "'=1", "李", "Zoë", "TRUE", "1-2", "#N/A", "@x", "1e5"]
LABELS = ["two\nlines", "a\r\nb\rc", ' "x", y; ', "a;=1+1", "-1D", "_x0041_ \x07", "<b>**x**</b>"]


@pytest.fixture
def history():
    """Rolls of every variant, with names and labels that spreadsheets like to change."""
    variants = [*map(resolve_variant, BUILT_IN), resolve_variant("d20_wild", {"automatic": True})]
    rows = []
    for number in range(1, 37):
        variant = variants[number % len(variants)]
        difficulty = None if variant.uses_goal or number % 5 == 0 else 12
        call = make_call(variant, "12-2" if variant.uses_goal else "1D+2", difficulty)
        known = {
            "id": 2 * number,
            "time": f"2026-03-04T19:{number:02}:00+00:00",
            "session": 1 + number // 20,
            "character": NAMES[number % len(NAMES)],
            "label": LABELS[number % len(LABELS)],
        }
        rows.append(history_row(call, play(call, SeededSource(1, number)), **known))
    return Rows(rows, HISTORY_COLUMNS)
