"""A form sends what it shows, and keeps what was typed into it."""

from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

GAME = """
w = WildDieWidget(seed=7, character="Ana")
t = w.table
for name in ("Ana", "Bo"):
    t.add_character(name, {"Dodge": "3D", "Lore": "2D"}, character_points=2, force_points=1)
w
"""


def test_no_form_keeps_a_stale_value(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)

    ui.root.get_by_label("Double the dice").check()
    ui.field("Label").fill("Mine")
    ui.button("Group…").click()
    ui.button("Roll the group").click()
    expect(ui.lines("Group order")).to_have_count(2)
    rows = notebook.evaluate("[[r['code'], r['label'], r['force_points']] for r in w.history]")
    assert rows == [["4D", "", 0]] * 2
    ui.root.get_by_label("Double the dice").uncheck()

    ui.lines("Group order").filter(has_text="Ana").click()
    expect(ui.status).to_contain_text("#1 ")
    ui.roll.click()
    expect(ui.status).to_contain_text("#3 ")
    ui.button("Void").click()
    expect(ui.root).to_contain_text("Last: voiding roll 3")
    notebook.execute("pass")
    expect(ui.status).to_contain_text("is first")

    for taken_back in ("Void", "Undo"):
        notebook.execute("t.roll('1D', character='Bo', faces=[3], wild=7)")
        ui.button("Use as difficulty").click()
        expect(ui.field("Difficulty")).to_have_value("3")
        ui.button(taken_back).click()
        expect(ui.field("Difficulty")).to_have_value("15")

    notebook.execute("theirs = t.roll('1D', character='Bo', faces=[3], wild=7)")
    ui.button("Use as difficulty").click()
    ui.roll.click()
    expect(ui.status).to_contain_text("against 3")
    ui.button("Amend or note").click()
    ui.field("Note").fill("Close")
    notebook.execute("t.choose('character_point', roll=theirs, wild=2)")
    ui.button("Judge it again").click()
    expect(ui.field("New difficulty")).to_have_value("5")
    ui.button("Save").click()
    expect(ui.status).to_contain_text("Close")
    assert notebook.evaluate("w.last_roll['difficulty']") == 5

    ui.field("Check").fill("1D")
    ui.field("Real dice").check()
    for drop in (lambda: notebook.page.keyboard.press("Escape"), ui.button("Take back").click):
        ui.click_faces(("Enter the d6, then", 4))
        expect(ui.root).to_contain_text("What does the Wild Die (d20) show?")
        ui.field("Or type the faces").press("2")
        drop()
        expect(ui.root).to_contain_text("Enter the d6, then")
        expect(ui.field("Or type the faces")).to_have_value("")
        notebook.execute("pass")
        expect(ui.root.get_by_role("list", name="Entered so far")).to_have_count(0)

    ui.switch_to("Card chart")
    ui.button("Closing draw").click()
    ui.button("Draw").click()
    expect(ui.root).to_contain_text("Draw a card")
    ui.field("Who draws").select_option("Bo")
    ui.field("A pip would go to").select_option("Lore")
    ui.button("King of spades").click()
    expect(ui.status).to_contain_text("+1 pip to Lore")
    assert notebook.evaluate("t.characters['Bo'].traits['Lore']") == "2D+1"
    assert notebook.errors == []


def test_what_was_typed_is_kept_and_goes_only_where_it_was_meant(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)
    notebook.execute("t.roll('3D')")

    ui.button("Amend or note").click()
    notebook.page.keyboard.type("One ")
    notebook.execute("t.roll('3D', character='Bo')")
    expect(ui.status).to_contain_text("#2 ")
    notebook.page.keyboard.type("note\n")
    notebook.wait_until("[row['note'] for row in w.history] == ['One note', '']")

    ui.root.get_by_label("Double the dice").check()
    ui.field("Label").fill("For Ana")
    ui.open_tab("Party")
    ui.button("Lore 2D").last.click()
    expect(ui.status).to_contain_text("#3 · Bo · Lore (2D)")

    ui.open_tab("Rules")
    limit = ui.root.get_by_label("Character Points a roll")
    limit.fill("")
    limit.press("Tab")
    expect(limit).to_have_value("2")
    assert notebook.evaluate("t.variant.character_point_limit") == 2

    for tab, opener, field in (
        ("Roll", "+ Add", "Trait 1"),
        ("Roll", "Group…", "Title"),
        ("Roll", "Amend or note", "Note"),
        ("Party", "+ Add a character", "Name"),
        ("Party", "Import…", "Or paste spreadsheet cells or stat blocks"),
        ("Party", "Edit Bo", "Value 2"),
    ):
        ui.open_tab(tab)
        ui.button(opener).click()
        ui.field(field).fill("Half")
        ui.open_tab("Rules")
        ui.open_tab(tab)
        expect(ui.field(field)).to_have_value("Half")
        ui.button("Cancel").click()
        ui.button(opener).click()
        expect(ui.field(field)).not_to_have_value("Half")
        ui.button("Cancel").click()


def test_a_gm_tracks_further_points_by_mouse(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)
    ui.root.get_by_role("tab", name="Party").click()
    ui.button("Track points…").click()
    ui.field("Name of the points").fill("Total")
    ui.button("Track").click()
    expect(ui.root).to_contain_text("cannot be a kind of points")
    ui.field("Name of the points").fill("Dark Side Points")
    ui.button("Track").click()
    ui.button("Dark Side Points of Ana: award one").click()
    notebook.wait_until("t.characters['Ana'].points['dark_side_points'] == 1")
    ui.root.get_by_role("tab", name="Roll").click()
    expect(ui.root.get_by_role("img", name="Dark Side Points: 1")).to_be_visible()
