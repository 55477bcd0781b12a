"""A chart and a deck with jokers, which the widget knows only as data."""

from checkout import ROOT
from hosts import accessibility_violations, layout_faults
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls


def test_jokers_are_picked_typed_and_marked(lab):
    notebook = lab.open(
        IMPORTS,
        (ROOT / "examples/rules/wild_jokers.py").read_text("utf-8"),
        'w = WildDieWidget(WildJokers(), check="1D"); w',
    )
    ui = Controls(notebook.widget)
    marked = ui.root.get_by_role("table", name="Card chart").locator("[aria-current=true]")
    expect(ui.root).to_contain_text("42 in the deck")

    ui.field("Real dice").check()
    ui.click_faces(("Wild Die", 6))
    ui.button("Red joker").click()
    expect(ui.status).to_contain_text("Red joker: three more successes")
    expect(marked).to_have_text("+3 successes")

    ui.click_faces(("Wild Die", 1))
    expect(ui.button("Red joker")).to_be_disabled()
    notebook.set_window(400)
    assert (layout_faults(ui.root), accessibility_violations(ui.root)) == ([], [])
    ui.field("Or type the card").press_sequentially("xb")
    expect(marked).to_have_text("−3 successes")
    expect(ui.root).to_contain_text("40 in the deck")
    assert notebook.errors == []
