"""The widget in each host, and what is left of it where there is no kernel."""

import sys

import ipywidgets
import pytest
from checkout import run
from hosts.notebooks import write_notebook
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls

NAMED_IMPORT = "from wilddie_widget import WildDieWidget"  # marimo refuses a star
WIDGET = "WildDieWidget('d20_wild', seed=7, difficulty=5)"
# 1 + 2 and a Wild Die of 3, then 4 + 5 + 6 and a 2.
TWO_ROLLS = """
w.roll("3D", 10, label="Climb", faces=[1, 2], wild=3)
w.roll("4D", 15, label="Rapier", faces=[4, 5, 6], wild=2);
"""
CLASSIC = "w = WildDieWidget('d6_classic'); w"


def play_a_roll_and_a_choice(view):
    ui = Controls(view.widget)
    ui.roll.click()
    expect(ui.status).to_contain_text("#1 ")
    ui.choice("Roll one more die").click()
    expect(ui.status).to_contain_text("for a Character Point")
    return ui


def expect_the_two_rolls(place):
    expect(place).to_contain_text("= 17")
    expect(place.get_by_role("row").filter(has_text="Rapier")).to_contain_text("success")
    expect(place.get_by_role("row").filter(has_text="Climb")).to_contain_text("failure")


@pytest.mark.parametrize("host", ["lab", "notebook7"])
def test_a_roll_and_a_choice_reach_the_kernel(host, request):
    notebook = request.getfixturevalue(host).open(IMPORTS, f"w = {WIDGET}; w")
    play_a_roll_and_a_choice(notebook)
    assert notebook.evaluate("[row['chosen'] for row in w.history]") == ["character_point"]


def test_voila_plays_and_an_observer_follows(voila):
    observer = """
        from ipywidgets import Label, dlink
        label = Label()
        dlink((w, "last_roll"), (label, "value"), lambda row: row["chosen"] if row else "")
        label
    """
    view = voila.open(IMPORTS, f"w = {WIDGET}; w", observer)
    play_a_roll_and_a_choice(view)
    expect(view.page.get_by_text("character_point", exact=True)).to_be_visible()


@pytest.mark.skipif(
    ipywidgets.__version__.startswith("7.7."), reason="marimo cannot make ipywidgets 7.7's Layout"
)
def test_marimo_plays_and_reruns_a_dependent_cell(marimo):
    view = marimo.open(
        f"import marimo as mo\n{NAMED_IMPORT}",
        f"dice = mo.ui.anywidget({WIDGET})\ndice",
        "mo.plain_text(f\"chosen: {[row['chosen'] for row in dice.history]}\")",
    )
    expect(view.page.get_by_text("chosen: []")).to_be_visible()
    ui = play_a_roll_and_a_choice(view)
    expect(view.page.get_by_text("chosen: ['character_point']")).to_be_visible()
    ui.roll.click()
    expect(view.page.get_by_text("chosen: ['character_point', '']")).to_be_visible()


def test_a_saved_notebook_shows_the_rolls_without_its_kernel(lab):
    notebook = lab.open(IMPORTS, CLASSIC, TWO_ROLLS)
    expect(Controls(notebook.widget).status).to_contain_text("Rapier")
    saved = notebook.save()
    lab.close_pages()

    reopened = lab.open_file(saved, run=False)
    expect_the_two_rolls(reopened.output(1))


def test_an_html_export_shows_the_rolls_offline(browser, tmp_path):
    path = write_notebook(tmp_path, [IMPORTS, CLASSIC, TWO_ROLLS])
    export = ("--execute", "--to=html", "--ExecutePreprocessor.store_widget_state=False")
    run(sys.executable, "-m", "nbconvert", *export, path, cwd=tmp_path)

    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.with_suffix(".html").as_uri())
        expect_the_two_rolls(page.locator(".jp-OutputArea").first)
