"""Drives real notebook hosts in headless Chromium, for tests and for scripts.

    with launch_chromium() as browser, JupyterLab(browser) as lab:
        notebook = lab.open("from wilddie_widget import WildDieWidget", "w = WildDieWidget(); w")
        notebook.widget.get_by_role("button", name="Roll", exact=True).click()
        notebook.wait_until("len(w.history) == 1")
        notebook.screenshot("roll.png")

A script needs `tests/` on PYTHONPATH. Tests get the hosts from `tests/browser/conftest.py`.
"""

from hosts.accessibility import accessibility_violations
from hosts.apps import Marimo, Voila
from hosts.chromium import launch_chromium
from hosts.jupyter import JupyterLab, Notebook7
from hosts.layout import layout_faults
from hosts.lite import JupyterLite

__all__ = [
    "JupyterLab",
    "JupyterLite",
    "Marimo",
    "Notebook7",
    "Voila",
    "accessibility_violations",
    "launch_chromium",
    "layout_faults",
]
