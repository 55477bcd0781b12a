"""Builds a site in the folder that is given, using its parent as scratch space."""

import json
import sys
from pathlib import Path

from .notebooks import for_the_site, site_notebooks
from .wheels import gather_wheels, run_module

# The page's halves of these come from the very wheels that the kernel installs.
EXTENSIONS = ("anywidget", "jupyterlab_widgets")
PAGE_SETTINGS = {
    "appName": "Wild Die",
    # Otherwise a name that the site lacks is asked of PyPI, where anyone may have taken it.
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    },
}


def build(site: Path) -> None:
    source = site.with_name("source")
    for notebook in site_notebooks():
        _write(source / "files" / notebook.name, for_the_site(notebook))
    print("Building the widget, and fetching what it needs.", flush=True)
    gather_wheels(source / "pypi")
    extensions = [str(next(source.glob(f"pypi/{name}-*.whl"))) for name in EXTENSIONS]
    _write(
        source / "jupyter-lite.json",
        {"jupyter-lite-schema-version": 0, "jupyter-config-data": PAGE_SETTINGS},
    )
    _write(
        source / "jupyter_lite_config.json",
        {"LiteBuildConfig": {"federated_extensions": extensions, "no_sourcemaps": True}},
    )
    print("Building the site.", flush=True)
    run_module("jupyterlite_core", "build", f"--output-dir={site}", cwd=source)
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out some files


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=1), encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
