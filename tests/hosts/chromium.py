"""Finds and launches Chromium. Run as a script, installs one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Only a failing test waits this long; a busy machine must not fail a sound one.
PATIENCE_SECONDS = 60


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launch_chromium():
    """Yield the Chromium on PATH, or else Playwright's own."""
    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        with closing(browser):
            yield browser


def install_chromium():
    if not find_chromium() and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "-qq", "update"], check=False)
        subprocess.run(
            [
                "apt-get",
                "-qq",
                "install",
                "--no-install-recommends",
                "chromium",
                "fonts-liberation",
            ],
            env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
            stdout=subprocess.DEVNULL,
            check=False,
        )
    if not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install_chromium()
