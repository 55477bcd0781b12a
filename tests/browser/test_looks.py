"""The Roll, Party and Rules tabs: accessible in both themes, and whole at any width."""

from hosts import accessibility_violations
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

CROWDED_GAME = """
w = WildDieWidget("card_chart", path="a-long-name-" * 8 + ".wilddie", seed=7)
t, name = w.table, "Wolfeschlegelsteinhausenbergerdorff" * 2
t.add_character(name, {"X" * 100: "2D+1"}, luck_points=12, fate_points=1000, wyrd_points=1)
for number in range(29):
    t.add_character(f"Trooper of line {number}th", {"Dodge": "3D"})
t.roll_group("3D", 2, characters={name: 3})
t.roll("200D", 150, character=name, label="Y" * 200, faces=[4] * 199, wild=6, card="JH")
w.character = name
w
"""
# Whatever pokes out of the widget, unless an ellipsis cuts it short on purpose.
SPILLS = """root => {
    const edge = root.getBoundingClientRect();
    return [...root.querySelectorAll(":not(option, svg *, .wd-clip *, .wd-spoken *)")]
        .filter(part => {
            const box = part.getBoundingClientRect();
            return box.width && (box.left < edge.left || box.right > edge.right);
        })
        .map(part => part.outerHTML.slice(0, 120));
}"""


def visit_every_form(notebook, ui):
    """Yield with each tab on screen, and its forms open."""
    ui.open_tab("Roll")
    ui.field("Real dice").check()
    for opener in ("Group…", "Amend or note", "Closing draw"):
        ui.button(opener).click()
    ui.field("Check").fill("1D")
    ui.click_faces(("Wild Die", 6))
    expect(ui.button("Deal it for me")).to_be_visible()
    ui.field("Difficulty").click()
    yield
    notebook.page.keyboard.press("Escape")
    ui.field("Real dice").uncheck()
    ui.open_tab("Party")
    ui.button("Import…").click()
    ui.choice("Edit Wolfe").click()
    yield
    ui.open_tab("Rules")
    yield


def test_a_crowded_game_is_accessible_and_fits(lab):
    notebook = lab.open(IMPORTS, CROWDED_GAME)
    ui = Controls(notebook.widget)
    for _ in visit_every_form(notebook, ui):
        assert accessibility_violations(ui.root) == []
        for width in (360, 600, 820, 1400):
            notebook.set_width(width)
            assert ui.root.evaluate(SPILLS) == [], width
    notebook.set_theme("dark")
    expect(ui.root).to_have_css("background-color", "rgb(27, 28, 32)")
    for _ in visit_every_form(notebook, ui):
        assert accessibility_violations(ui.root) == []


def test_a_first_game_by_keyboard_and_without_motion(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget(seed=7); w", reduced_motion="reduce")
    ui, keyboard = Controls(notebook.widget), notebook.page.keyboard
    expect(ui.root).to_contain_text("Press Roll")
    assert accessibility_violations(ui.root) == []
    live_region = ui.status.element_handle()

    ui.field("Variant").focus()
    for _ in range(15):
        keyboard.press("Tab")
        if ui.roll.evaluate("button => button.matches(':focus')"):
            break
    keyboard.press("Space")
    expect(ui.status).to_contain_text("against 15")
    expect(ui.roll).to_be_focused()
    assert live_region.evaluate("region => region.isConnected")
    die = ui.root.get_by_role("img", name="d20 showing").locator("svg")
    expect(die).to_have_css("animation-name", "none")
    notebook.page.emulate_media(reduced_motion="no-preference")
    expect(die).to_have_css("animation-name", "wd-tumble")

    ui.root.get_by_role("tab", name="Roll").press("End")
    keyboard.press("ArrowLeft")
    expect(ui.root.get_by_role("tabpanel", name="Party")).to_contain_text("No characters yet")
    notebook.wait_until("w.tab == 'party'")
    assert accessibility_violations(ui.root) == []
