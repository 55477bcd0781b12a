"""A click on Roll with 100,000 rolls at the table, beside a bare anywidget's, in JupyterLab.

A `check` is a roll in a fight of twenty, who all have a wound. An `attack` there is on the next
target, whose Dodge is rolled with it. Name scenes to run only those.
"""

import sys
from pathlib import Path
from statistics import median

from timing import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosts import JupyterLab, launch_chromium

CLICKS = 60
TROOPERS = 16
PATHS = {"in memory": None, "in a file": "campaign.wilddie"}
PAUSE_MS = 450  # Lets the dice settle, as between two clicks of a person.

# Without this, 40 ms of TCP delay in every round trip would hide the difference.
NO_DELAY = """
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler as Handler

def open_without_delay(self, *args, _open=Handler.open, **keywords):
    self.set_nodelay(True)
    return _open(self, *args, **keywords)

Handler.open = open_without_delay
"""
IMPORT = "from wilddie_widget import WildDieWidget"
OURS = """
w = WildDieWidget(path={path!r}, seed=1, character="Ana", check="Blaster")
w.table.add_character("Ana", dict(Blaster="5D"), character_points=5)
w.table.roll_many(100_000, "Blaster", 15, character="Ana")
w
"""
FIGHT = """
w = WildDieWidget(path={path!r}, seed=1)
t, traits = w.table, dict(Perception="3D", Blaster="5D", Dodge="3D")
for name in ("Ana", "Bo", "Cy", "Di"):
    t.add_character(name, traits, character_points=5)
t.add_character("Trooper", traits, npc=True)
t.roll_many(100_000, "Blaster", 15, character="Ana")
for name in t.start_fight("Perception", characters=dict(Ana=1, Bo=1, Cy=1, Di=1, Trooper=16)).order:
    t.roll("Blaster", t.roll("Dodge", character=name), character=name.replace("Ana", "Bo"))
    t.wound(name, "wounded")
w.character, w.check = "Ana", "Blaster"
w
"""
BARE = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<div class="bare"><button type="submit">Add</button><p role="status">';
        el.querySelector("button").onclick = () => model.send({});
        model.on("change:count", () => el.querySelector("p").textContent = model.get("count"));
    } }"""
    count = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda widget, *_: setattr(widget, "count", widget.count + 1))
bare
'''
SECONDS_TO_RESULT = """root => new Promise(done => {
    const status = root.querySelector("[role=status]"), before = status.textContent;
    const observer = new MutationObserver(() => {
        if (status.textContent === before) return;
        observer.disconnect();
        done((performance.now() - start) / 1000);
    });
    observer.observe(status, { subtree: true, childList: true, characterData: true });
    const start = performance.now();
    root.querySelector("[type=submit]").click();
})"""


def aim(root, click):
    """Pick a target who has not dodged in this round."""
    if click % TROOPERS == 0:
        while root.get_by_role("button", name="Next turn").count():
            root.get_by_role("button", name="Next turn").click()
            root.page.wait_for_timeout(100)
        root.get_by_role("button", name="Next round").click()
        root.page.wait_for_timeout(PAUSE_MS)
        root.get_by_label("Who").select_option("Ana")
    root.get_by_role("button", name=f"Target Trooper {click % TROOPERS + 1}", exact=True).click()
    root.get_by_label("Defence", exact=True).fill("Dodge")
    root.get_by_label("Defence", exact=True).blur()


def measure(lab, cell, before_click):
    """Return the median click for each of `PATHS`, and then that of the bare widget."""
    notebook = lab.open(IMPORT, *(cell.format(path=path) for path in PATHS.values()), BARE)
    ours = [*map(notebook.widgets.nth, range(len(PATHS)))]
    times = {root: [] for root in (*ours, notebook.page.locator(".bare"))}
    for click in range(CLICKS):
        for root, seconds in times.items():
            if before_click and root in ours:
                before_click(root, click)
            notebook.page.wait_for_timeout(PAUSE_MS)
            seconds.append(root.evaluate(SECONDS_TO_RESULT))
    lab.close_pages()
    return map(median, times.values())


def main(names):
    scenes = {"roll": (OURS, None), "check": (FIGHT, None), "attack": (FIGHT, aim)}
    with launch_chromium() as browser, JupyterLab(browser) as lab:
        config = lab.home / "JUPYTER_CONFIG_DIR"
        config.mkdir(exist_ok=True)
        (config / "jupyter_server_config.py").write_text(NO_DELAY)
        for name in names or scenes:
            *ours, bare = measure(lab, *scenes[name])
            for where, seconds in zip(PATHS, ours, strict=True):
                report(f"Median {name} at 100,000 rolls {where}", seconds, "a bare anywidget", bare)


if __name__ == "__main__":
    main(sys.argv[1:])
