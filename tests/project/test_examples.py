"""The example notebooks run as a user gets them."""

import json
import shutil
import sys

import pytest
from checkout import ROOT, run
from icepool_rules import classic, d20_wild

EXAMPLES = ROOT / "examples"

each_example = pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.name
)


@each_example
def test_is_stored_without_outputs_and_with_a_kernel(path):
    notebook = json.loads(path.read_bytes())
    assert notebook["metadata"]["kernelspec"]["name"] == "python3"
    assert "widgets" not in notebook["metadata"]
    for cell in notebook["cells"]:
        assert not cell.get("outputs")
        assert cell.get("execution_count") is None


def executed(path, tmp_path):
    played = shutil.ignore_patterns("*.wilddie")
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples", ignore=played)
    execute = ("-m", "nbconvert", "--execute", "--to=notebook", "--stdout", path.name)
    return json.loads(run(sys.executable, *execute, cwd=folder))


def test_the_teachers_figures(tmp_path):
    cells = executed(EXAMPLES / "teacher-answers.ipynb", tmp_path)["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    gain = d20_wild(9).probability(">=", 25) - classic(9).probability(">=", 25)
    assert f"{float(100 * gain):+.2f} percentage points, at 9D" in printed
    assert "9: 25 of 216 ways\n10: 27 of 216 ways" in printed  # as Galileo counted
    assert "1,043 rolls of each, or about 52 evenings" in printed  # 2 × 1,043 / 40


@each_example
def test_runs(path, tmp_path):
    notebook = executed(path, tmp_path)

    # An Output widget catches what is raised inside it, so the run above would not fail.
    saved = notebook["metadata"].get("widgets", {}).values()
    models = [model["state"] for each in saved for model in each["state"].values()]
    outputs = [output for model in models for output in model.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
