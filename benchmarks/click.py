"""A click on Roll with 100,000 rolls at the table, beside a bare anywidget's, in JupyterLab."""

import sys
from pathlib import Path
from statistics import median

from timing import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosts import JupyterLab, launch_chromium

CLICKS = 60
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
OURS = """
from wilddie_widget import WildDieWidget

w = WildDieWidget(path={path!r}, seed=1, character="Ana", check="Blaster")
w.table.add_character("Ana", dict(Blaster="5D"), character_points=5)
w.table.roll_many(100_000, "Blaster", 15, character="Ana")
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
    const observer = new MutationObserver(() => {
        observer.disconnect();
        done((performance.now() - start) / 1000);
    });
    const changes = { subtree: true, childList: true, characterData: true };
    observer.observe(root.querySelector("[role=status]"), changes);
    const start = performance.now();
    root.querySelector("[type=submit]").click();
})"""


def main():
    with launch_chromium() as browser, JupyterLab(browser) as lab:
        config = lab.home / "JUPYTER_CONFIG_DIR"
        config.mkdir(exist_ok=True)
        (config / "jupyter_server_config.py").write_text(NO_DELAY)
        notebook = lab.open(*(OURS.format(path=path) for path in PATHS.values()), BARE)
        roots = [*map(notebook.widgets.nth, range(len(PATHS))), notebook.page.locator(".bare")]
        times = {root: [] for root in roots}
        for _ in range(CLICKS):
            for root, seconds in times.items():
                notebook.page.wait_for_timeout(PAUSE_MS)
                seconds.append(root.evaluate(SECONDS_TO_RESULT))
    *ours, bare = map(median, times.values())
    for where, seconds in zip(PATHS, ours, strict=True):
        report(f"Median click at 100,000 rolls {where}", seconds, "a bare anywidget", bare)


if __name__ == "__main__":
    main()
