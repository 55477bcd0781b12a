"""The Odds tab, and the chances on the Roll tab."""

import re
import xml.etree.ElementTree as ET

from hosts import accessibility_violations
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

# One step a frame, so that the page draws each.
DRAG = """async (slider, values) => {
    for (const value of values) {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
}"""
HOLD_REQUESTS = """
held = []
w._sync.answer = lambda *request: held.append((request[0]["name"], request))
"""


def chart(ui, name):
    return ui.root.get_by_role("slider", name=name)


def assert_fits_and_is_accessible(notebook):
    expect(notebook.widget.locator("[aria-busy=true]")).to_have_count(0)
    assert notebook.widget.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert accessibility_violations(notebook.widget) == []


def test_a_teacher_explores_and_simulates(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget(check='5D', difficulty=15, tab='odds'); w")
    ui = Controls(notebook.widget)
    expect(ui.root).to_contain_text("exactly 325/432")

    ui.field("Compare with").select_option(label="Plain dice")
    ui.field("Dice").fill("2")
    ui.field("Difficulty").fill("7")
    expect(ui.root).to_contain_text("exactly 7/12")
    totals = chart(ui, "Totals of 2D against 7")
    totals.press("ArrowRight")
    expect(totals).to_contain_text("Total 8")
    expect(totals).to_contain_text("Plain dice: 13.9% (5/36)")
    assert_fits_and_is_accessible(notebook)

    notebook.set_width(360)
    notebook.set_theme("dark")
    ui.button("By skill").click()
    chart(ui, "Success by skill").hover()
    expect(chart(ui, "Success by skill")).to_contain_text("Plain dice: ")
    assert_fits_and_is_accessible(notebook)
    ui.button("Table").click()
    expect(ui.root.locator("td[aria-current=true]")).to_contain_text("(58.3%)")
    assert_fits_and_is_accessible(notebook)

    ui.button("Simulate").click()
    ui.button("+ 1").evaluate("button => { for (let i = 0; i < 5; i++) button.click() }")
    for more in ("+ 10", "+ 100", "+ 10,000"):
        ui.button(more).click()
    expect(ui.root).to_contain_text("10,115 trials")
    chart(ui, "Running success rate").focus()
    expect(chart(ui, "Running success rate")).to_contain_text("95% band: ")
    assert_fits_and_is_accessible(notebook)
    ui.button("Reset").click()
    expect(ui.root).to_contain_text("Throw some trials")
    assert notebook.evaluate("[len(w.history), w.check, w.difficulty]") == [0, "2D", 7]

    # While no answer comes, a drag of 18 steps leaves one request of each kind waiting.
    ui.button("Totals").click()
    notebook.execute(HOLD_REQUESTS)
    ui.field("Dice").evaluate(DRAG, [*range(3, 21)])
    notebook.wait_until("w.check == '20D'")
    assert notebook.evaluate("sorted(name for name, _ in held)") == [
        "odds_sliders",
        "odds_totals",
        "pair_grid",
    ]
    notebook.execute("del w._sync.answer\nfor _, request in held: w._sync.answer(*request)")
    expect(chart(ui, "Totals of 20D against 7")).to_be_visible()
    assert notebook.errors == []


def test_a_teacher_shows_the_working_and_makes_a_handout(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget(check='5D', difficulty=15, tab='odds'); w")
    ui = Controls(notebook.widget)
    notebook.set_theme("dark")
    ui.button("Why").click()
    expect(ui.root).to_contain_text("1/20 × 252/7776 + 18/20 × 6054/7776 + 1/20 × 1 = 325/432")
    assert b"Wild Die shows 20" in ui.save_chart("Why", "SVG")[1]
    notebook.set_width(360)
    assert_fits_and_is_accessible(notebook)

    ui.switch_to("Plain dice")
    ui.button("Totals").click()
    ui.field("Dice").fill("2")
    ui.field("Difficulty").fill("7")
    chart(ui, "All 36 pairs at 2D against 7").press("ArrowDown")
    expect(ui.root).to_contain_text("2 and 1: Failure, total 3")
    expect(ui.root).to_contain_text("standard deviation 2.42")
    ui.root.get_by_text("Table of totals").click()
    expect(ui.root.get_by_role("row", name="10 3/36 8.3% 6/36 16.7%")).to_be_visible()
    assert_fits_and_is_accessible(notebook)

    name, content = ui.save_chart("Totals of", "SVG")
    picture = ET.fromstring(content)
    assert name == "totals-of-2d-against-7.svg"
    assert {"Totals of 2D against 7", "Plain dice: succeeds"} <= {*picture.itertext()}
    # The theme is dark, but a handout is ink on white.
    [label] = [each for each in picture.iter() if each.text == "difficulty 7"]
    assert label.get("fill") == "rgb(34, 32, 28)"
    content = ui.save_chart("Totals of", "PNG")[1]
    assert content.startswith(b"\x89PNG")
    assert int.from_bytes(content[16:20]) == 3 * int(picture.get("width"))

    ui.button("Simulate").click()
    ui.button("+ 100").click()
    expect(ui.root).to_contain_text("100 trials with a mean total")
    ui.button("mean total").click()
    chart(ui, "Running mean total").focus()
    # 7 ± 1.96 × 2.415 / 10
    expect(chart(ui, "Running mean total")).to_contain_text("95% band: 6.53 to 7.47")
    assert_fits_and_is_accessible(notebook)
    assert notebook.errors == []


def test_the_roll_tab_weighs_a_check_and_its_spends(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget(seed=7); w")
    ui = Controls(notebook.widget)
    ui.field("Check").fill("5D")
    expect(ui.root).to_contain_text("5D · 75.2% to succeed")
    expect(ui.root).to_contain_text("Double the dice: 99.9%")
    notebook.execute("w.roll('3D', 15, faces=[4, 4, 3], wild=7)")
    expect(ui.choice("Roll one more die")).to_contain_text("50.0% to succeed")

    ui.switch_to("Classic Wild Die")
    ui.field("Check").fill("200D")
    expect(ui.button("Calculate")).to_be_visible()
    ui.roll.click()
    expect(ui.status).to_contain_text("#2 ")
    ui.button("Calculate").first.click()
    expect(ui.root).to_contain_text("200D · 100% to succeed")

    ui.switch_to("Fading Suns 2d20")
    expect(ui.field("Goal")).to_have_value("12")
    notebook.execute("w.roll(12, faces=[11, 5])")
    expect(ui.choice("best")).to_contain_text("11 → 12")
    expect(ui.root).to_contain_text("The ring marks 11 and 5: Success, 3 VP")
    chart(ui, "All 400 pairs at goal 12").press("ArrowDown")
    expect(ui.root).to_contain_text("12 and 5: Critical, 8 VP")
    assert_fits_and_is_accessible(notebook)
    ui.field("Goal").fill("10")
    expect(chart(ui, "All 400 pairs at goal 10")).to_be_visible()

    ui.switch_to("Card chart")
    notebook.execute("w.roll('1D', faces=[], wild=6, card='AS')")
    expect(ui.root.get_by_role("row", name="Fate Point ▼ 7.7% 10.0%")).to_be_visible()
    assert notebook.errors == []


def test_a_class_guesses_first(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget('fading_suns_2d20', show_odds=False); w")
    ui = Controls(notebook.widget)
    ui.field("Goal").fill("10")
    expect(ui.root).to_contain_text("Goal 10")
    expect(ui.root).not_to_contain_text("%")
    ui.button("Reveal the odds").click()
    expect(ui.root).to_contain_text("75.0% to succeed")

    ui.open_tab("Odds")
    expect(ui.root).to_contain_text("exactly 3/4")
    ui.field("Goal").fill("5")
    for view in ("Why", "By skill", "Table", "Totals"):
        ui.button(view).click()
        expect(ui.root).not_to_contain_text("%")
    ui.button("Simulate").click()
    ui.button("+ 100").click()
    expect(ui.root).to_contain_text("100 trials")
    expect(ui.root).not_to_contain_text("exact")

    ui.field("Always show odds").check()
    expect(ui.root).to_contain_text("exact: 43.8%")
    expect(ui.root).to_contain_text("100 trials")
    notebook.wait_until("w.show_odds")
    assert notebook.errors == []


def test_any_dice_and_savage_worlds_are_played_and_explored(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget('dice', seed=7); w")
    ui, keyboard = Controls(notebook.widget), notebook.page.keyboard
    ui.field("Check").fill("d6")
    ui.field("Real dice").check()
    expect(ui.root).to_contain_text("Enter the d6")
    # The pad still asks for the d6, which must not take the 1 off a 17.
    with notebook.busy():
        ui.field("Check").fill("d20+d4")
        ui.field("Or type the faces").focus()
        keyboard.type("173")
    notebook.wait_until("w.last_roll")
    assert notebook.evaluate("w.last_roll['faces']") == "17 3"

    ui.open_tab("Odds")
    ui.field("Check").fill("d6")
    ui.field("Dice").fill("2")
    expect(chart(ui, "Totals of 2d6")).to_be_visible()
    expect(ui.field("Difficulty")).to_have_attribute("max", "12")
    ui.field("Difficulty").fill("7")
    expect(ui.root).to_contain_text("exactly 7/12")
    expect(ui.field("Compare with")).to_have_count(0)
    ui.field("Check").fill("100d20")
    ui.button("Simulate").click()
    expect(ui.field("Dice")).to_have_value("100")
    ui.button("+ 10,000").click()
    expect(ui.root).to_contain_text("10,000 trials")
    chart(ui, "Simulated totals").focus()
    expect(chart(ui, "Simulated totals")).to_contain_text(re.compile(r"Totals 1,0\d\d to .*exact"))
    assert_fits_and_is_accessible(notebook)

    ui.switch_to("Savage Worlds")
    ui.open_tab("Roll")
    expect(ui.root).to_contain_text("d8 · 81.3% to succeed")
    ui.click_faces(("Enter the d8, then the Wild Die", 2), ("Wild Die (d6)", 3))
    expect(ui.choice("Throw again")).to_contain_text("81.3% to succeed")
    ui.choice("Throw again").click()
    ui.click_faces(("one more d8", 8), ("The d8 explodes", 1), ("Wild Die (d6)", 4))
    expect(ui.status).to_contain_text("Success with a raise")

    ui.open_tab("Odds")
    ui.button("Table").click()
    ui.field("Die").press("Home")
    expect(ui.root.locator("td[aria-current=true]")).to_have_text("62.5%")
    ui.button("modifier").click()
    expect(ui.root.get_by_role("rowheader", name="d4-2")).to_be_visible()
    notebook.set_width(360)
    assert_fits_and_is_accessible(notebook)
    assert notebook.evaluate("[w.check, w.difficulty]") == ["d4", 4]
    assert notebook.errors == []
