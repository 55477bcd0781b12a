"""The checkout's own files, and programs run on them."""

import os
import re
import subprocess
import tomllib
from pathlib import Path
from runpy import run_path

ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PYTHON_BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.DOTALL | re.MULTILINE)


def run(*command, cwd):
    """Return a program's output; if it fails, so does the test, with all that it printed."""
    variables = os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    variables.pop("PYTHONPATH", None)
    done = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python_samples(page):
    """Return each Python block of a Markdown page as (the number of lines before it, its code)."""
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, block.start(2)), re.sub(f"(?m)^{block[1]}", "", block[2]))
        for block in PYTHON_BLOCK.finditer(text)
    ]


def run_samples(python, samples, *, cwd):
    """Run samples as one script whose line numbers are those of their page."""
    script = ""
    for lines_before, code in samples:
        script += "\n" * (lines_before - script.count("\n")) + code
    (cwd / "samples.py").write_text(script, encoding="utf-8")
    # Warnings count as in pytest, but a sample may show one of ours on purpose.
    pytest_filters = PYPROJECT["tool"]["pytest"]["ini_options"]["filterwarnings"]
    options = [f"-W{each}" for each in [*pytest_filters, "default::UserWarning"]]
    run(python, *options, "samples.py", cwd=cwd)


def example_rule(file, name):
    """Return a class from examples/rules."""
    return run_path(ROOT / "examples" / "rules" / file)[name]
