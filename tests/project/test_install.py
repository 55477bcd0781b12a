"""The package installs outside the checkout, with nothing but what it declares. Needs a network."""

import json
import os
import shutil
import sys
import venv
from pathlib import Path

import pytest
from checkout import ROOT, python_samples, run, run_samples

PIP = (sys.executable, "-m", "pip", "--python")
RUN_CELLS = """
import json, pathlib
from IPython import InteractiveShell

for cell in json.loads(pathlib.Path("cells.json").read_bytes()):
    ran = InteractiveShell.instance().run_cell(cell)
    ran.raise_error()
    getattr(ran.result, "_repr_html_", str)()
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the files as they stand, committed or not, without any ignored one."""
    copy = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", *author, "commit", "--no-gpg-sign", "--message=Snapshot", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def sources(repository):
    run(sys.executable, "-m", "build", "--sdist", "--wheel", cwd=repository)
    return {
        "wheel": next(repository.glob("dist/*.whl")),
        "sdist": next(repository.glob("dist/*.tar.gz")),
        "git": f"git+{repository.as_uri()}",
    }


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@pytest.fixture
def python(bare_python, tmp_path):
    """A Python without the package. Its dependencies stay from one test to the next."""
    yield bare_python
    run(*PIP, bare_python, "uninstall", "--yes", "wilddie-widget", cwd=tmp_path)


def test_the_lessons_need_nothing_but_the_package(sources, python, tmp_path):
    run(*PIP, python, "install", "--no-compile", sources["wheel"], cwd=tmp_path)
    lessons = sorted(ROOT.glob("examples/lesson-*.ipynb"))
    assert len(lessons) == 6
    for notebook in [*lessons, ROOT / "examples/teacher-answers.ipynb"]:
        cells = json.loads(notebook.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        (tmp_path / "cells.json").write_text(json.dumps(code), encoding="utf-8")
        run(python, "-c", RUN_CELLS, cwd=tmp_path)


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_the_readme_example_runs_after_installing(kind, sources, python, tmp_path):
    run(*PIP, python, "install", "--no-compile", sources[kind], cwd=tmp_path)

    run_samples(python, python_samples(ROOT / "README.md")[:1], cwd=tmp_path)

    locate = "import wilddie_widget; print(*wilddie_widget.__path__)"
    package = Path(run(python, "-c", locate, cwd=tmp_path).strip())
    assert package.resolve().is_relative_to(python.parents[1].resolve())
    assert (package / "py.typed").exists()
    bundle = {file.name: file.read_bytes() for file in (package / "widget/static").iterdir()}
    assert bundle.keys() == {"widget.js", "widget.css"}
    assert sum(map(len, bundle.values())) < 150_000
    assert b"Copyright (c) 2015-present Jason Miller" in bundle["widget.js"]  # Preact's licence
