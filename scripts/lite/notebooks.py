"""Which notebooks a site has, and the lines that it adds to each."""

import json
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from environment import ROOT

EXAMPLES = ROOT / "examples"
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# Not %pip: in a copy that a student hands in, that would ask PyPI for a stranger's package.
_SETUP = """\
import sys

if sys.platform == "emscripten":  # fetches what this cell needs, which takes a moment
    import piplite

    await piplite.install({packages})

"""


def site_notebooks() -> list[Path]:
    return [*sorted(EXAMPLES.glob("lesson-*.ipynb")), EXAMPLES / "play.ipynb"]


def link_to(notebook: Path) -> str:
    return f"notebooks/index.html?path={quote(notebook.name)}"


def for_the_site(path: Path) -> dict[str, Any]:
    """Return a notebook whose first code installs the widget, and each cell its `site_packages`."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        cells, metadata = notebook["cells"], notebook["metadata"]
    except (ValueError, LookupError, TypeError):
        sys.exit(f"{path} is not a notebook. Save it again from Jupyter, or move it away.")
    metadata["kernelspec"] = _KERNEL  # or a dialog may ask the student to pick one
    # Not in a cell of its own, which a student who runs one cell at a time might pass over.
    wanted = ["wilddie-widget"]
    for cell in cells:
        source = "".join(cell["source"])
        wanted += _further_packages(cell, path)
        if wanted and cell["cell_type"] == "code" and not source.startswith("%%"):
            cell["source"], wanted = _SETUP.format(packages=json.dumps(wanted)) + source, []
    return notebook


def _further_packages(cell: dict[str, Any], path: Path) -> list[str]:
    names = cell.get("metadata", {}).get("site_packages", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        sys.exit(f'In {path}, site_packages must be a list of names, such as ["scipy"].')
    return names
