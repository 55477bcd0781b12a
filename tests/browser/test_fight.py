"""Four heroes against six troopers, by mouse, with the players looking on."""

from hosts import accessibility_violations, layout_faults
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

HEROES = ["Zoë", "Oren", "Thannik", "Brakk"]
CAMPAIGN = f"""
t = Table(path="ambush.wilddie", seed=7)
traits = dict(Perception="3D", Blaster="5D", Dodge="4D", Strength="4D", Rifle="5D")
for name in {HEROES}:
    t.add_character(name, traits, character_points=3)
traits = dict(Perception="3D", Blaster="4D", Dodge="3D", Strength="2D", Rifle="4D", Treachery="9D")
t.add_character("Trooper", traits, npc=True)
w = WildDieWidget(t)
w
"""


class Gm(Controls):
    """Plays what the table calls for. Only the first use of each check has to pick it."""

    def __init__(self, notebook):
        super().__init__(notebook.widget)
        self.notebook = notebook
        self.picks = 0

    def press(self, button):
        """Click, and wait for the step to be shown."""
        revision = self.notebook.evaluate("w.revision")
        button.click()
        self.notebook.wait_until(f"w._drawn == w.revision > {revision}")
        expect(self.root.locator("[aria-busy=true]")).to_have_count(0)

    def last(self):
        return self.notebook.evaluate("w.last_roll")

    def ensure(self, field, trait):
        if self.field(field).input_value() != trait:
            self.picks += 1
            self.pick(field, trait)

    def start(self):
        self.open_tab("Party")
        self.button("Start a fight…").click()
        self.pick("Initiative", "Perception")
        self.field("Trooper").fill("6")
        self.press(self.button("Start the fight"))

    def open_screen(self):
        with self.notebook.page.expect_popup() as opened:
            self.button("Players' screen").click()
        return opened.value

    def attack(self, target):
        self.ensure("Check", "Blaster")
        self.button(f"Target {target}").click()
        self.ensure("Defence", "Dodge")
        expect(self.root).to_contain_text("% to hit")
        self.press(self.roll)
        if self.last()["success"]:
            self.ensure("Damage", "Rifle")
            self.ensure(f"{target} resists with", "Strength")
            self.press(self.button("Roll damage"))
            if self.last()["effect"]:
                self.press(self.button(f"Apply to {target}"))

    def play_round(self):
        number = self.notebook.evaluate("t.fight.round")
        while self.notebook.evaluate("t.fight.round") == number:
            name, order, held = self.notebook.evaluate(
                "[t.fight.turn, t.fight.order, t.conditions]"
            )
            expect(self.field("Who")).to_have_value(name)
            able = [each for each in order if "out" not in held.get(each, {}).values()]
            foes = [each for each in able if (each in HEROES) != (name in HEROES)]
            if name == "Zoë":
                self.press(self.button("2 actions"))
            for target in foes[: 2 if name == "Zoë" else 1]:
                self.attack(target)
            self.press(self.choice("Next "))


def test_a_fight_of_three_rounds_with_a_restart(lab):
    notebook = lab.open(IMPORTS, CAMPAIGN, reduced_motion="reduce")
    gm = Gm(notebook)
    at_peace = gm.root.locator("button, input, select").count()
    gm.start()
    window = gm.open_screen()
    screen = window.locator("main")
    expect(screen.get_by_role("list", name="Round 1").get_by_role("listitem")).to_have_count(10)
    gm.play_round()
    assert gm.picks <= 3 + len(HEROES) + 2  # each sheet's attack, and the other three checks once

    fight = notebook.evaluate("[t.fight.order, t.fight.turn, t.conditions]")
    notebook.restart_kernel()
    notebook.run_all()
    assert notebook.evaluate("[t.fight.order, t.fight.turn, t.conditions]") == fight
    expect(gm.field("Check")).to_have_value("Blaster")
    gm.picks = 0
    gm.field("Roll Perception anew each round").check()
    gm.play_round()
    assert gm.picks == 0
    expect(screen).to_contain_text("Round 3")
    gm.play_round()

    rows = notebook.evaluate("t.history")
    assert {row["check"] for row in rows} == {"Perception", "Blaster", "Dodge", "Strength", "Rifle"}
    shots = [row for row in rows if row["check"] == "Blaster"]
    assert all("2 actions −1D" in row["working"] for row in shots if row["character"] == "Zoë")
    assert len({row["opposes"] for row in shots}) < len(shots)  # dodges were used again
    fallen = [name for name, held in fight[2].items() if "out" in held.values()]
    assert fallen
    assert sum(row["check"] == "Perception" and row["character"] in fallen for row in rows) == len(
        fallen
    )
    expect(screen.get_by_role("listitem").filter(has_text=fallen[0])).to_have_class("wd-out")

    expect(window.locator("button, input, select, a")).to_have_count(0)
    expect(screen).not_to_contain_text("Treachery")
    assert accessibility_violations(gm.root) == accessibility_violations(screen) == []
    for width in (400, 1280):
        notebook.set_window(width)
        assert layout_faults(gm.root) == []

    window.close()
    gm.press(gm.button("End the fight"))
    gm.press(gm.button("Undo"))
    expect(gm.root).to_contain_text("Round 4")
    notebook.execute("t.end_fight(); t.new_session(); w.character = 'Zoë'")
    notebook.execute(
        "for name, held in t.conditions.items(): t.set_conditions(name, dict.fromkeys(held))"
    )
    expect(gm.root.locator("button, input, select")).to_have_count(at_peace + gm.lines().count())
    assert notebook.errors == []


def test_real_dice_a_hidden_defence_and_a_volley(lab):
    notebook = lab.open(IMPORTS, CAMPAIGN, reduced_motion="reduce")
    gm, keyboard = Gm(notebook), notebook.page.keyboard
    pad = gm.root.get_by_role("group", name="Enter dice")

    def enter(whose, faces):
        expect(pad).to_contain_text(whose)
        pad.get_by_role("textbox").click()
        keyboard.type(faces)

    notebook.execute("t.set_traits('Brakk', {'Perception': None})")
    gm.field("Real dice").check()
    gm.button("Group…").click()
    gm.button("Start a fight instead…").click()
    gm.pick("Initiative", "Perception")
    gm.field("Trooper").fill("3")
    gm.button("Start the fight").click()
    expect(gm.alert).to_contain_text("Brakk: There is no trait")
    gm.button("Roll without Brakk").click()
    enter("Zoë · Perception", "66620")
    enter("Oren · Perception", "11117")
    expect(pad).to_contain_text("Thannik · Perception")
    gm.press(gm.button("Throw these for me"))
    expect(gm.root).to_contain_text("Zoë’s turn")

    window = gm.open_screen()
    screen = window.locator("main")
    gm.pick("Check", "Blaster")
    gm.button("Target Trooper 2").click()
    gm.pick("Defence", "Dodge")
    gm.pick("Defence", "Dodge + 1D")
    gm.field("Hide the defence").check()
    enter("Trooper 2 · Dodge + 1D", "333417" + "4444417")
    expect(gm.status).to_contain_text("Success by 7")
    expect(screen).to_contain_text("4 + 4 + 4 + 4 + 4 = 20.")
    expect(screen).not_to_contain_text("Dodge")

    gm.field("Real dice").uncheck()
    gm.pick("Damage", "Rifle")
    gm.button("Roll damage").click()
    expect(gm.root.get_by_label("Damage roll")).to_contain_text("Pick what Trooper 2 resists with")
    expect(gm.root.locator("[aria-invalid=true]")).to_have_count(1)
    gm.field("Real dice").check()
    gm.pick("Trooper 2 resists with", "Strength")
    gm.button("Roll damage").click()
    enter("Trooper 2 · Strength", "5517")
    enter("Zoë · Rifle", "3333117")
    expect(gm.status).to_contain_text("Stunned (margin +3)")
    gm.choice("Roll one more die").click()
    enter("one more d6", "2")
    expect(gm.status).to_contain_text("Wounded (margin +5)")
    expect(screen).not_to_contain_text("margin")
    gm.button("Apply to Trooper 2").dblclick()
    expect(screen.get_by_role("listitem").filter(has_text="Trooper 2")).to_contain_text("Wounded")
    gm.lines().filter(has_text="Resistance").click()
    gm.press(gm.button("Reveal"))
    expect(screen).to_contain_text("Trooper 2 · Resistance")

    gm.field("Real dice").uncheck()
    gm.button("Target Trooper 3").click()
    gm.button("Add a condition to Trooper 3").click()
    gm.press(gm.button("Killed"))
    expect(gm.field("Target")).to_have_value("")
    gm.field("Who").select_option("Trooper 1")
    gm.field("Hidden").uncheck()
    gm.button("Target Oren").click()
    gm.button("Group…").click()
    expect(gm.field("Trooper 3 (out)")).not_to_be_checked()
    gm.field("Trooper 3 (out)").check()
    gm.press(gm.button("Roll the group"))
    expect(gm.root).to_contain_text("Trooper 3 is left out: Killed.")
    rows = notebook.evaluate("t.history[-3:]")
    assert [(row["character"], row["code"]) for row in rows] == [
        ("Oren", "4D"),
        ("Trooper 1", "4D"),
        ("Trooper 2", "3D"),
    ]
    gm.press(gm.button("Remove Wounded −1D from Trooper 2"))
    assert notebook.evaluate("[*t.conditions]") == ["Trooper 3"]

    window.close()
    notebook.page.evaluate("window.open = () => null")
    gm.button("Players' screen").click()
    expect(gm.alert).to_contain_text("blocked the players' window")
    assert notebook.errors == []


def test_who_fires_in_a_volley_and_what_is_left_to_settle(lab):
    notebook = lab.open(IMPORTS, CAMPAIGN, reduced_motion="reduce")
    gm = Gm(notebook)

    def volley(shooter, target):
        gm.field("Who").select_option(shooter)
        gm.field("Check").fill("Blaster + 90")
        gm.field("Target").select_option(target)
        gm.field("Difficulty").fill("5")
        gm.button("Group…").click()
        count = notebook.evaluate("len(t.history)")
        gm.press(gm.button("Roll the group"))
        return {row["character"] for row in notebook.evaluate(f"t.history[{count}:]")}

    notebook.execute("t.set_conditions('Zoë', {'Quick': 90})")
    notebook.execute("t.start_fight('Perception', characters=['Zoë', 'Oren', 'Trooper'])")
    gm.button("Add to the fight…").click()
    gm.root.get_by_label("Newcomers").get_by_label("Trooper").fill("2")
    gm.press(gm.button("Add them"))
    assert volley("Trooper 1", "Oren") == {"Trooper", "Trooper 1", "Trooper 2"}
    assert volley("Zoë", "Trooper 1") == {"Zoë", "Oren"}
    assert volley("Zoë", "Trooper 2") == {"Zoë"}  # Oren has acted.
    gm.field("Who").select_option("Oren")
    gm.field("Target").select_option("Trooper 1")
    gm.button("Group…").click()
    expect(gm.field("Zoë (has acted)")).not_to_be_checked()  # though it is still her turn
    gm.button("Cancel").click()

    gm.press(gm.button("Next round"))
    expect(gm.root).to_contain_text("Round 2 · 6 hits to settle")
    expect(gm.button("End the fight, with hits unsettled")).to_be_visible()
    gm.choice("To settle").click()
    gm.button("Skip the damage").dblclick()
    expect(gm.root).to_contain_text("Round 2 · 5 hits to settle")

    notebook.execute("t.end_fight(); secret = t.roll('9D', character='Trooper', hidden=True)")
    gm.button("Use as difficulty").click()
    notebook.execute("w.character = 'Oren'")
    total, warning = notebook.evaluate("secret.total"), gm.root.get_by_role("note")
    gm.field("Difficulty").fill(f"{total} + 5")
    expect(warning).to_contain_text("the players will see it")
    gm.field("Difficulty").fill(f"{total}")
    expect(warning).to_have_count(0)
    gm.button("Group…").click()
    gm.press(gm.button("Roll the group"))
    assert (
        notebook.evaluate("[row['opposes'] == secret.id for row in t.history[-5:]]") == [True] * 5
    )
    assert notebook.errors == []
