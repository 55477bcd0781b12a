"""Photographs the widget in JupyterLab for the manual. `scripts/screenshots` runs this."""

import sys

from checkout import ROOT
from hosts import JupyterLab, launch_chromium
from PIL import Image
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

from wilddie_widget import odds

IMAGES = ROOT / "docs" / "images"
WIDTH = 1040
TELEVISION = {"width": WIDTH, "height": WIDTH * 9 // 16}
PAGE = {
    "viewport": {"width": 1400, "height": 2800},  # or the longest tab is cut off
    "device_scale_factor": 1.5,
    "reduced_motion": "reduce",
}
PARTY = """
def party(variant, file):
    t = Table(variant, path=f"{file}.wilddie", seed=7)
    for name, dexterity, blaster, dodge, strength, points in [
        ("Zoë Marr", "3D+2", "5D+1", "4D", "2D", 5),
        ("Oren Tal", "2D+1", "3D", "3D", "4D", 7),
        ("Thannik", "3D", "5D", "3D+2", "3D", 4),
    ]:
        traits = {"Dexterity": dexterity, "Blaster": blaster, "Dodge": dodge, "Strength": strength}
        t.add_character(name, traits, character_points=points, force_points=1)
    return t
"""
FIGHT = """
t = party("d20_wild", "ambush")
t.add_character("Trooper", dict(Dexterity="2D", Blaster="4D", Dodge="3D", Strength="2D"), npc=True)
t.start_fight("Dexterity", characters={"Zoë Marr": 1, "Oren Tal": 1, "Thannik": 1, "Trooper": 5})
soak = t.roll("Strength + 1D", character="Trooper 2", faces=[2, 1, 3], wild=9)
hit = t.roll("5D", soak, character="Zoë Marr", damage=True, faces=[3, 4, 2, 5, 2], wild=4)
t.wound("Trooper 2", hit.effect)
t.wound("Oren Tal", "wounded")
t.wound("Trooper 4", "stunned")
while t.fight.turn != "Zoë Marr":
    t.next_turn()
t.set_conditions("Zoë Marr", {"2 actions": "-1D"}, rounds=1)
t.roll("Dodge", character="Trooper 3", faces=[4, 2, 3], wild=12)
WildDieWidget(t, check="Blaster")
"""
# Each scene's cell, and words that show only once it is fully drawn.
SCENES = {
    "roll": (
        """
        t = party("d20_wild", "frontier")
        t.roll("Dodge", "Easy", character="Oren Tal", label="Dive for cover")
        t.roll("Blaster - 1D", "Moderate", character="Thannik", label="Long shot")
        t.roll("Blaster", "Difficult", character="Zoë Marr", label="Shoot the lock")
        WildDieWidget(t, check="Blaster", difficulty=20, character="Zoë Marr")
        """,
        "to succeed",
    ),
    "cards": (
        """
        t = party("card_chart", "smugglers")
        t.award("Thannik", fate_points=2)
        t.award("Zoë Marr", fate_points=1)
        t.roll("Dexterity", "Easy", character="Zoë Marr", label="Pick the lock")
        t.roll("Strength", "Moderate", character="Oren Tal", label="Force the hatch")
        t.roll("Dodge", "Moderate", character="Oren Tal", label="Dive for cover")
        t.roll("Dodge", "Easy", character="Zoë Marr", label="Run for the ship")
        t.roll("Blaster", "Moderate", character="Thannik", label="Covering fire",
               faces=[2, 5, 3, 4], wild=6, card="JH")
        WildDieWidget(t, check="Blaster", difficulty="Moderate", character="Thannik")
        """,
        "to succeed",
    ),
    "odds": (
        "WildDieWidget('d20_wild', seed=7, check='5D', difficulty=15, tab='odds')",
        "exactly 325/432",
    ),
    "history": (
        """
        t = party("hero_points", "season")
        for _ in range(15):
            for check, difficulty in [("Blaster", 15), ("Dodge", 10), ("Strength", 10)]:
                t.roll_group(check, difficulty)
        WildDieWidget(t, tab="history")
        """,
        "Luck by character",
    ),
    "fight": (FIGHT, "Roll damage"),
    "screen": (FIGHT, "Roll damage"),
    "party": ('WildDieWidget(party("d20_wild", "campaign"), tab="party")', "Thannik"),
}


def shoot(ui):
    ui.button("Target Trooper 3").click()
    ui.pick("Defence", "Dodge")
    ui.roll.click()
    ui.field("Damage").fill("5D")
    ui.pick("Trooper 3 resists with", "Strength")
    ui.button("Target Trooper 1").click()


def photograph(lab, name):
    cell, drawn = SCENES[name]
    notebook = lab.open(IMPORTS, PARTY, cell, **PAGE)
    notebook.set_width(WIDTH)
    if cell == FIGHT:
        shoot(Controls(notebook.widget))
    expect(notebook.widget).to_contain_text(drawn)
    expect(notebook.widget.locator("[aria-busy=true]")).to_have_count(0)
    path = IMAGES / f"{name}.png"
    if name == "screen":
        with notebook.page.expect_popup() as opened:
            notebook.widget.get_by_role("button", name="Players' screen").click()
        opened.value.set_viewport_size(TELEVISION)
        expect(opened.value.locator("main")).to_contain_text("Round 1")
        opened.value.screenshot(path=path, animations="disabled")
    else:
        notebook.screenshot(path)
    lab.close_pages()
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)


def main(names):
    if unknown := set(names) - SCENES.keys():
        sys.exit(f"There is no picture {unknown.pop()!r}; choose from {', '.join(SCENES)}.")
    odds("d20_wild", "5D", 15).explain().save(IMAGES / "why.svg")
    with launch_chromium() as browser, JupyterLab(browser) as lab:
        for name in names:
            photograph(lab, name)


if __name__ == "__main__":
    main(sys.argv[1:] or list(SCENES))
