"""The JupyterLite site: its size, the wait for a first roll, and a step in a campaign file."""

import sys
import time
from pathlib import Path

from timing import duration

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosts import JupyterLite, launch_chromium
from widget_driver import Controls

STEP = "min(__import__('timeit').repeat(lambda: t.roll('5D', 15), number=1, repeat=7))"


def megabytes(paths):
    return f"{sum(path.stat().st_size for path in paths if path.is_file()) / 1e6:.0f} MB"


def main():
    with launch_chromium() as browser, JupyterLite(browser) as lite:
        print("The site:", megabytes(lite.site.rglob("*")))
        started = time.perf_counter()
        notebook = lite.open_file("play.ipynb")
        ui = Controls(notebook.widget)
        ui.roll.click()
        ui.status.get_by_text("#1").wait_for()
        print("From the link to a first roll:", duration(time.perf_counter() - started))
        fetched = {lite.root / path[1:].partition("?")[0] for path in lite.fetched}
        pyodide = {path for path in fetched if path.parent == lite.root / "pyodide"}
        print(f"Fetched: {megabytes(fetched)}, of which Pyodide is {megabytes(pyodide)}")

        notebook.execute("from wilddie_widget import Table")
        for rolls in (1, 1000, 10_000):
            notebook.execute(f"t = Table(path='{rolls}.wilddie'); t.roll_many({rolls}, '5D', 15)")
            print(f"A roll in a file of {rolls:,}:", duration(notebook.evaluate(STEP)))


if __name__ == "__main__":
    main()
