"""One roll under another rule, by mouse."""

from hosts import accessibility_violations, layout_faults
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

GAME = """
w = WildDieWidget(seed=7, check="5D")
w.table.add_character("Ana", force_points=1)
w
"""
PLAYED = "[(row['variant'], row['check'], row['difficulty']) for row in w.history]"


def test_the_form_follows_the_rule_for_one_roll(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)
    rule, double = ui.field("Variant"), ui.root.get_by_label("Double the dice")

    def expect_the_usual_form():
        expect(rule).to_have_value("d20_wild")
        expect(ui.root).not_to_contain_text("then back to")
        expect(ui.field("Check")).to_have_value("5D")
        expect(ui.field("Difficulty")).to_have_value("15")
        expect(double).to_be_checked()

    ui.choice("Ana").click()
    double.check()
    rule.select_option("once:fading_suns_2d20")
    expect(ui.field("Goal")).to_have_value("12")
    ui.pick("Goal", "10")
    expect(ui.root).to_contain_text("75.0%")
    assert accessibility_violations(ui.root) == []

    ui.open_tab("Odds")
    expect(ui.root.get_by_role("slider", name="Dice", exact=True)).to_be_visible()
    ui.open_tab("Roll")
    accent = ui.root.get_by_label("Accent (")
    accent.select_option("up")
    ui.roll.click()
    expect(ui.alert).to_contain_text("“Accent” costs a Wyrd Point")
    expect(accent).to_have_value("up")
    accent.select_option(index=0)
    ui.roll.dblclick()
    expect(ui.status).to_contain_text("under Fading Suns 2d20")
    expect_the_usual_form()

    rule.select_option("once:hero_points")
    ui.field("Check").fill("2D")
    ui.pick("Difficulty", "Very Easy")
    ui.field("Real dice").check()
    ui.click_faces(("d6", 4), ("Wild Die (d6)", 6))
    ui.choice("Ordinary").click()
    expect(ui.status).to_contain_text("+2 Hero Points")
    expect_the_usual_form()
    ui.field("Real dice").uncheck()

    rule.select_option("once:card_chart")
    expect(ui.field("Wild Dice")).to_be_visible()
    ui.button("Group…").click()
    ui.button("Roll the group").click()
    expect_the_usual_form()

    rule.select_option("once:hero_points")
    ui.button("Never mind").click()
    expect_the_usual_form()

    with notebook.busy():
        rule.select_option("once:hero_points")
        ui.roll.click()
        expect_the_usual_form()
        ui.roll.click()
    expect(ui.status).to_contain_text("#5 ")
    assert notebook.evaluate(PLAYED) == [
        ["fading_suns_2d20", "10", None],
        ["hero_points", "2D", 5],
        ["card_chart", "5D", None],
        ["hero_points", "5D", 15],
        ["d20_wild", "5D", 15],
    ]

    # An opposed check may cross rules, and is over for both forms once it is answered.
    ui.button("Use as difficulty").click()
    rule.select_option("once:hero_points")
    expect(ui.root).to_contain_text("vs Ana")
    ui.roll.click()
    expect(ui.status).to_contain_text("#6 ")
    expect(ui.field("Difficulty")).to_have_value("15")
    assert notebook.evaluate("w.history[5]['difficulty'] == w.history[4]['total']")
    assert notebook.evaluate("[w.variant, w.check]") == ["d20_wild", "5D"]
    assert notebook.errors == []


def test_a_refused_check_is_one_click_from_a_rule_that_takes_it(lab):
    notebook = lab.open(IMPORTS, GAME)
    ui = Controls(notebook.widget)
    offer = ui.button("Roll with Any dice")

    ui.field("Check").fill("d20+5")
    ui.roll.click()
    expect(ui.alert).not_to_contain_text("variant=")
    offer.dblclick()
    expect(ui.status).to_contain_text("under Any dice")
    expect(ui.root.get_by_role("img", name="d20 showing")).to_have_count(1)
    expect(ui.alert).to_have_count(0)

    notebook.set_window(400)
    ui.field("Check").fill("d100")
    ui.field("Real dice").check()
    offer.click()
    expect(ui.button("Face 100")).to_be_visible()
    assert (layout_faults(ui.root), accessibility_violations(ui.root)) == ([], [])
    ui.button("Face 73").click()
    expect(ui.root.get_by_role("img", name="d100 showing 73")).to_be_visible()
    assert notebook.evaluate(PLAYED) == [["dice", "d20+5", 15], ["dice", "d100", 15]]
    assert notebook.evaluate("w.variant") == "d20_wild"
    assert notebook.errors == []


def test_a_declaration_and_the_keyboard_go_where_they_are_meant(lab):
    game = 'w = WildDieWidget("savage_worlds"); [*map(w.table.add_character, ["Thug", "Rosa"])]; w'
    notebook = lab.open(IMPORTS, game)
    ui = Controls(notebook.widget)
    extra = ui.root.get_by_role("checkbox", name="An Extra")
    extra.check()
    ui.choice("Thug").click()
    ui.roll.click()
    expect(ui.status).to_contain_text("An Extra has no Wild Die")
    ui.choice("Rosa").click()
    expect(extra).not_to_be_checked()

    ui.field("Real dice").check()
    ui.field("Check").fill("d20+5")
    ui.button("Roll with Any dice").click()
    expect(ui.field("Or type the faces")).to_be_focused()
    ui.root.page.keyboard.type("17")
    expect(ui.status).to_contain_text("17 on the d20 + 5 = 22")
