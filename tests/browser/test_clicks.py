"""A click acts on what was on the screen, once: in a second notebook, and with a busy kernel."""

from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

GAME = """
w = WildDieWidget(path="game.wilddie", seed=7, character="Ana")
for name in ("Ana", "Bo"):
    w.table.add_character(name, {"Dodge": "3D"}, character_points=2, force_points=2)
w
"""
# As a hand does that is already on its way when the view catches up.
PRESS_ONCE_RENAMED = """button => {
    const observer = new MutationObserver(() => (observer.disconnect(), button.click()));
    observer.observe(button, {attributeFilter: ["title"]});
}"""


def column(notebook, *names):
    return notebook.evaluate(f"[[row[name] for name in {names}] for row in w.history]")


def test_a_second_notebook_acts_only_on_what_it_shows(lab):
    first = lab.open(IMPORTS, GAME)
    path = first.folder / "game.wilddie"
    second = lab.open(IMPORTS, f"w = WildDieWidget(path={str(path)!r}); w")
    ui = Controls(second.widget)

    ui.roll.click()
    expect(ui.status).to_contain_text("#1 ")
    with second.busy():  # so that it cannot catch up before the click
        first.execute("w.roll('2D')")
        ui.button("Undo").click()
    expect(ui.alert).to_contain_text("Undo: The last step had become roll 2")
    expect(ui.status).to_contain_text("#2 ")
    ui.button("Got it").click()

    ui.button("Amend or note").click()
    ui.field("Note").fill("Mine")
    first.execute("w.undo(); w.roll('5D', character='Bo')")
    ui.field("Note").press("Enter")
    expect(ui.alert).to_contain_text("That roll, #2, had been voided or undone")
    assert column(first, "check", "note") == [["4D", ""], ["5D", ""]]
    expect(ui.field("Note")).to_have_value("Mine")
    ui.button("Cancel").click()

    ui.open_tab("Party")
    with second.busy():
        first.execute("w.table.new_session(); w.table.new_session()")
        ui.button("Start session 2").click()
    expect(ui.alert).to_contain_text("moved to session 3")
    assert first.evaluate("w.table.session") == 3

    second.page.mouse.move(0, 0)
    first.execute("w.table.new_session()")
    ui.button("Undo").evaluate(PRESS_ONCE_RENAMED)
    ui.root.hover()
    expect(ui.button("Start session 5")).to_be_enabled()
    assert first.evaluate("w.table.session") == 4
    ui.root.evaluate("root => root.getRootNode().activeElement.blur()")
    first.execute("w.table.new_session()")
    ui.field("Variant").focus()
    expect(ui.button("Start session 6")).to_be_visible()

    ui.choice("saved in game.wilddie").click()
    with second.busy():
        path.rename(path.with_name("moved.wilddie"))
        ui.button("Save a copy").click()
    expect(ui.root).to_contain_text("Play has not moved there")
    expect(ui.choice("not saved")).to_be_visible()
    assert second.evaluate("w.table.path.name") == "game.wilddie"
    assert second.errors == []


def test_clicks_that_wait_for_the_kernel(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)
    double, spend = ui.root.get_by_label("Double the dice"), ui.choice("Roll one more die")

    with notebook.busy():
        double.check()
        ui.field("Label").fill("All out")
        ui.roll.click()
        expect(double).not_to_be_checked()
        ui.choice("Bo").first.click()
        ui.roll.click()
    expect(ui.status).to_contain_text("#2 ")
    rows = column(notebook, "character", "code", "label", "force_points")
    assert rows == [["Ana", "8D", "All out", -1], ["Bo", "4D", "", 0]]

    # A spend between two rolls counts, since its roll still stands.
    ui.choice("Ana").first.click()
    with notebook.busy():
        ui.roll.click()
        spend.click()
        expect(spend).to_have_attribute("aria-busy", "true")
        ui.roll.click()
    expect(ui.status).to_contain_text("#4 ")
    assert column(notebook, "chosen") == [[""], ["character_point"], [""], [""]]

    # One that comes after its roller's next roll is refused, and later replies leave that said.
    with notebook.busy():
        ui.roll.click()
        spend.click()
        ui.roll.click()
    expect(ui.status).to_contain_text("#6 ")
    ui.roll.click()
    expect(ui.status).to_contain_text("#7 ")
    expect(ui.alert).to_contain_text("Roll 4 takes no more choices: Ana has rolled again")
    ui.button("Got it").click()

    ui.button("Group…").click()
    with notebook.busy():
        ui.button("Roll the group").click()
        expect(ui.root.get_by_text("Sent, and waiting")).to_be_visible()
        ui.open_tab("Party")
        for _ in range(2):
            ui.button("Start session 2").click(force=True)
        ui.open_tab("Roll")
        ui.button("Roll the group").click(force=True)
        ui.field("Title").press("Enter")
    expect(ui.root).to_contain_text("Session 2")
    assert notebook.evaluate("[len(w.history), w.table.session]") == [9, 2]
    expect(ui.alert).to_have_count(0)

    # A roll that is refused keeps its settings, and a form that has gone still has its say.
    ui.field("Check").fill("Dodg")
    double.check()
    ui.field("Label").fill("Kept")
    ui.roll.click()
    expect(ui.alert).to_contain_text("Did you mean")
    expect(double).to_be_checked()
    expect(ui.field("Label")).to_have_value("Kept")
    with notebook.busy():
        ui.roll.click()
        ui.open_tab("Rules")
    expect(ui.alert).to_contain_text("Roll for Ana: ")
    ui.button("Got it").click()

    ui.open_tab("Roll")
    with notebook.busy():
        ui.roll.click()
        ui.roll.click()
        ui.button("Undo").click()
        notebook.restart_kernel()
    expect(ui.alert).to_contain_text("Disconnected")
    expect(ui.alert).to_contain_text("unanswered: Roll (2 clicks), Undo")
    assert notebook.errors == []


def test_a_double_click_is_one_click_and_quick_clicks_all_count(lab):
    notebook = lab.open(
        IMPORTS,
        """
        w = WildDieWidget("fading_suns_2d20", seed=7, character="Erian")
        w.table.add_character("Erian", wyrd_points=5)
        w
        """,
    )
    ui = Controls(notebook.widget)
    ui.root.get_by_label("Accent").select_option("up")
    ui.roll.dblclick()
    for _ in range(3):
        ui.roll.click()
    expect(ui.status).to_contain_text("#4 ")
    ui.button("Undo").dblclick(delay=200)
    notebook.wait_until("len(w.history) < 4")
    ui.field("Real dice").check()
    ui.button("Face 7").dblclick()
    expect(ui.status).to_contain_text("7 and 7")
    assert column(notebook, "wyrd_points") == [[-1], [0], [0], [0]]

    ui.button("Undo").focus()
    for left in (3, 3, 3):  # A key that is down already repeats.
        notebook.page.keyboard.down("Enter")
        expect(ui.button("Undo")).to_be_enabled()
        notebook.wait_until(f"len(w.history) == {left}")


def test_real_dice_that_wait_for_the_kernel(lab):
    notebook = lab.open(IMPORTS, GAME, "w.check = '1D'")
    ui = Controls(notebook.widget)
    double = ui.root.get_by_label("Double the dice")

    def enter(*faces):
        for face in faces:
            ui.button(f"Face {face}").click()

    ui.field("Real dice").check()
    double.check()
    expect(ui.root).to_contain_text("2 to go")
    with notebook.busy():
        enter(1, 2, 3)
        ui.roll.click()
        ui.choice("Bo").first.click()
        expect(double).not_to_be_checked()
        enter(4, 5, 6)
    expect(ui.status).to_contain_text("#2 ")
    rows = column(notebook, "character", "faces", "wild", "force_points")
    assert rows == [["Ana", "1 2", 3, -1], ["Bo", "4", 5, 0]]
    expect(ui.alert).to_contain_text("Roll for Bo: It was made, but what came after its last die")
    ui.button("Got it").click()

    with notebook.busy():
        enter(4)
        ui.choice("Ana").first.click()
    expect(ui.alert).to_contain_text("Roll for Bo: It needed more real dice")
    expect(ui.root.get_by_role("list", name="Entered so far")).to_have_count(0)
    assert notebook.evaluate("len(w.history)") == 2
    ui.button("Got it").click()

    # Faces that were typed ahead go with their own roll, whatever the form says by then.
    with notebook.busy():
        ui.field("Or type the faces").press_sequentially("317")
        ui.field("Difficulty").fill("3")
        ui.field("Label").fill("Next")
        ui.field("Or type the faces").press_sequentially("618")
        ui.field("Real dice").uncheck()
        ui.button("Undo").click()
        ui.open_tab("Party")
        ui.button("Start session 2").click()
    expect(ui.button("Start session 3")).to_be_visible()
    expect(ui.alert).to_contain_text("Undo: The last step had become roll 4")
    rows = column(notebook, "faces", "wild", "difficulty", "label", "session")
    assert rows[2:] == [["3", 17, 15, "", 1], ["6", 18, 3, "Next", 1]]
