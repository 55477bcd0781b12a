"""The example notebooks run as a user gets them."""

import json
import shutil
import sys

import pytest
from checkout import ROOT, run

EXAMPLES = ROOT / "examples"

pytestmark = pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.name
)


def test_is_stored_without_outputs_and_with_a_kernel(path):
    notebook = json.loads(path.read_bytes())
    assert notebook["metadata"]["kernelspec"]["name"] == "python3"
    assert "widgets" not in notebook["metadata"]
    for cell in notebook["cells"]:
        assert not cell.get("outputs")
        assert cell.get("execution_count") is None


def test_runs(path, tmp_path):
    played = shutil.ignore_patterns("*.wilddie")
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples", ignore=played)
    execute = ("-m", "nbconvert", "--execute", "--to=notebook", "--stdout", path.name)
    notebook = json.loads(run(sys.executable, *execute, cwd=folder))

    # An Output widget catches what is raised inside it, so the run above would not fail.
    saved = notebook["metadata"].get("widgets", {}).values()
    models = [model["state"] for each in saved for model in each["state"].values()]
    outputs = [output for model in models for output in model.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
