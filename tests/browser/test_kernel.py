"""What JupyterLab does to a widget, and how ours holds up."""

import ipywidgets
from playwright.sync_api import expect
from widget_driver import IMPORTS, Controls


def test_no_click_key_or_update_is_lost(lab):
    notebook = lab.open(IMPORTS, "w = WildDieWidget(seed=7); w", "w")
    ui, twin = Controls(notebook.widgets.nth(0)), Controls(notebook.widgets.nth(1))

    ui.roll.evaluate("button => { for (let i = 0; i < 20; i++) button.click() }")
    expect(twin.status).to_contain_text("#20 ")
    expect(ui.status).to_contain_text("#20 ")

    typed = "2D + 1D + 1D + 1D+2"
    ui.field("Check").clear()
    ui.field("Check").press_sequentially(typed)
    notebook.wait_until(f"w.check == {typed!r}")
    expect(twin.field("Check")).to_have_value(typed)

    # The second choice removes the focused button, which must not hand the keys to the notebook.
    for spent in ("−1 Character Point", "−2 Character Points"):
        ui.choice("Roll one more die").press("Enter")
        expect(ui.status).to_contain_text(spent)
        expect(ui.root.locator(":focus")).to_have_count(1)
        notebook.page.keyboard.type("dd")
    expect(notebook.cells).to_have_count(3)

    notebook.execute("for _ in range(4000): w.roll('1D')")
    expect(ui.status).to_contain_text("#4020 ")

    with notebook.busy():
        ui.roll.click()
        expect(ui.alert).to_contain_text("Waiting for the kernel")
    expect(ui.status).to_contain_text("#4021 ")
    expect(ui.alert).to_have_count(0)

    stand_ins = notebook.page.get_by_text("Roll 4021 ·")
    expect(stand_ins).to_have_count(2)
    expect(stand_ins.first).to_be_hidden()

    ui.choice("not saved").click()
    ui.field("File name").press("Enter")
    expect(twin.root).to_contain_text("saved in campaign.wilddie")
    expect(ui.alert).to_contain_text('WildDieWidget(path="campaign.wilddie")')
    assert (notebook.folder / "campaign.wilddie").exists()
    assert notebook.errors == []


def test_it_is_a_good_ipywidget(lab):
    notebook = lab.open(
        IMPORTS,
        """
        import ipywidgets

        w = WildDieWidget(seed=7)
        slider = ipywidgets.IntSlider(15, max=40)
        text = ipywidgets.Text("4D", description="Linked")
        ipywidgets.jslink((slider, "value"), (w, "difficulty"))
        ipywidgets.jslink((text, "value"), (w, "check"))
        plot = ipywidgets.Output(layout={"min_width": "200px"})

        @plot.capture(clear_output=True, wait=True)
        def redraw(change):
            print(f"Plot of {len(w.history)}")

        w.observe(redraw, "last_roll")
        ipywidgets.VBox([slider, text, ipywidgets.HBox([w, plot])])
        """,
    )
    ui, page = Controls(notebook.widget), notebook.page
    handle = "[role=slider], .ui-slider-handle"  # it has no role in ipywidgets 7
    page.locator(".widget-slider").locator(handle).press("ArrowRight")
    page.get_by_label("Linked").fill("6D")
    expect(ui.field("Difficulty")).to_have_value("16")
    ui.roll.click()
    expect(ui.status).to_contain_text("against 16")
    expect(ui.status).to_contain_text("6D")
    ui.field("Difficulty").fill("25")
    notebook.wait_until("slider.value == w.difficulty == 25")

    plot, box = page.get_by_text("Plot of 1", exact=True), ui.root.bounding_box()
    assert box["width"] > 500
    assert plot.bounding_box()["x"] >= box["x"] + box["width"]

    notebook.execute("w.observe(lambda change: 1 / 0, 'last_roll')")
    ui.roll.click()
    expect(ui.alert).to_contain_text("ZeroDivisionError")
    expect(ui.status).to_contain_text("#2 ")


def test_twenty_widgets_play_apart_and_close(lab):
    cell = f"{IMPORTS}\nmany.append(WildDieWidget()); many[-1]"
    notebook = lab.open(*[cell] * 20, run=False)
    notebook.execute("many = []")
    # One by one, since anywidget gives each 2 s to start, and a burst would time the machine.
    for count in range(1, 21):
        notebook.command("notebook:run-cell-and-select-next")
        expect(notebook.widgets).to_have_count(count)
    for place in (0, 19):
        Controls(notebook.widgets.nth(place)).roll.click()
    notebook.wait_until("[len(w.history) for w in many] == [1, *[0] * 18, 1]")
    assert notebook.errors == []
    notebook.execute("for w in many: w.close()")
    expect(notebook.widgets).to_have_count(0)
    # The front end of ipywidgets 7 throws when any anywidget closes, even a bare one.
    known = "AnyView.remove" if ipywidgets.__version__.startswith("7.") else None
    assert [error for error in notebook.errors if not (known and known in error)] == []
