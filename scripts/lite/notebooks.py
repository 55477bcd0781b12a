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

if sys.platform == "emscripten":  # fetches the dice, which takes a moment
    import piplite

    await piplite.install({packages})

"""


def site_notebooks() -> list[Path]:
    return [*sorted(EXAMPLES.glob("lesson-*.ipynb")), EXAMPLES / "play.ipynb"]


def link_to(notebook: Path) -> str:
    return f"notebooks/index.html?path={quote(notebook.name)}"


def for_the_site(path: Path) -> dict[str, Any]:
    """Return a notebook that installs the widget and its `site_packages` before its first code."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        cells, metadata = notebook["cells"], notebook["metadata"]
    except (ValueError, LookupError, TypeError):
        sys.exit(f"{path} is not a notebook. Save it again from Jupyter, or move it away.")
    further = metadata.get("site_packages", [])
    if not isinstance(further, list) or not all(isinstance(name, str) for name in further):
        sys.exit(f'In {path}, site_packages must be a list of names, such as ["scipy"].')
    metadata["kernelspec"] = _KERNEL  # or a dialog may ask the student to pick one
    # Not in a cell of its own, which a student who runs one cell at a time might pass over.
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and not source.startswith("%%"):
            packages = json.dumps(["wilddie-widget", *further])
            cell["source"] = _SETUP.format(packages=packages) + source
            break
    return notebook
