"""The tabs: accessible in both themes, and whole at any width."""

from hosts import accessibility_violations, layout_faults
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


ORDINARY_GAME = """
w = WildDieWidget("card_chart", path="industrious-sorcery.wilddie", seed=7, character="Wilhelmina")
t = w.table
for name in ("Wilhelmina", "Stormtrooper", "Zoë Marr"):
    t.add_character(name, {"Investigation": "4D+1", "Thaumaturgy": "3D"}, luck_points=9)
    t.roll_many(40, "Investigation", 3, character=name)
t.roll_group("Investigation", 3, characters={"Stormtrooper": 2, "Zoë Marr": 1}, label="Initiative")
t.roll("Thaumaturgy", 2, character="Zoë Marr", faces=[3, 4], wild=1, card=t.deck.cards[0])
t.variant = "hero_points"
t.amend(t.roll("Thaumaturgy", 5, character="Stormtrooper", faces=[3, 4], wild=6), note="Unnoticed")
t.variant = "card_chart"
t.roll("Investigation + Thaumaturgy", 12, character="Wilhelmina", label="Interrogating a spy")
t.choose("use_luck")
w
"""
WINDOWS = [(360, False), (400, False), (600, False), (900, False), (1280, True), (1280, False)]


def visit_every_view(notebook, ui):
    """Yield the name of each view of an ordinary game, with it on screen."""
    ui.field("Real dice").check()
    for opener in ("Group…", "Amend or note", "Closing draw"):
        ui.button(opener).click()
    ui.button("Draw").click()
    expect(ui.button("Deal it for me")).to_be_visible()
    yield "Roll"
    ui.open_tab("History")
    ui.lines("Past rolls").first.click()
    expect(ui.root.get_by_role("group", name="Luck by character")).to_be_visible()
    yield "History"
    ui.open_tab("Party")
    ui.button("Edit Wilhelmina").click()
    yield "Party"
    for variant in ("card_chart", "fading_suns_2d20"):
        notebook.execute(f"w.variant = {variant!r}")
        ui.open_tab("Rules")
        yield f"Rules of {variant}"
        ui.open_tab("Odds")
        for view in ("Totals", "Table"):
            ui.button(view).click()
            expect(ui.root.get_by_role("table").first).to_be_visible()
            yield f"{view} of {variant}"
    notebook.execute("t.roll(12, character='Wilhelmina', faces=[20, 15])")
    ui.open_tab("Roll")
    expect(ui.root.get_by_role("slider", name="All 400 pairs")).to_be_visible()
    yield "Roll against a goal"


def test_no_word_breaks_and_nothing_overlaps_in_a_real_window(lab):
    notebook = lab.open(IMPORTS, ORDINARY_GAME, reduced_motion="reduce")
    ui, faults = Controls(notebook.widget), {}
    for view in visit_every_view(notebook, ui):
        for width, file_browser in WINDOWS:
            notebook.set_window(width, file_browser=file_browser)
            faults[view, width, file_browser] = layout_faults(ui.root)
    assert {where: found for where, found in faults.items() if found} == {}
