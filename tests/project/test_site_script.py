"""`scripts/site`, short of a build: its folder, its notebooks and its server."""

import json
import subprocess
import sys
from importlib import import_module

import nbformat
import pytest
from checkout import ROOT
from hosts.notebooks import write_notebook


@pytest.fixture
def part(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return lambda name: import_module(f"lite.{name}")


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(folder.name)
    return folder


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def refusal(*arguments):
    command = [sys.executable, ROOT / "scripts" / "site", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode
    return done.stderr


def test_someone_elses_folder_is_refused_untouched(tmp_path):
    folder = fill(tmp_path / "marks", "index.html")
    assert "new or empty folder" in refusal(f"--output={folder}")
    assert "is a file" in refusal(f"--output={folder}/index.html/site")
    assert files(folder) == {"index.html": "marks"}


def test_a_second_build_removes_only_what_the_first_wrote(part, tmp_path):
    folder, site = part("folder"), fill(tmp_path / "site", ".git/HEAD")
    folder.check_folder(site)
    folder.publish(fill(tmp_path / "first", "index.html", "old/a.js", "files/old.ipynb"), site)
    fill(site, "CNAME", "files/mine.csv")
    folder.check_folder(site)
    folder.publish(fill(tmp_path / "second", "index.html"), site)
    assert files(site) == {
        ".git/HEAD": "site",
        "CNAME": "site",
        "files/mine.csv": "site",
        "index.html": "second",
        folder.MANIFEST: "index.html",
    }
    assert not (site / "old").exists()


def test_it_serves_on_loopback_and_says_when_the_port_is_taken(part, tmp_path):
    with part("serving").local_server(tmp_path, 0) as server:
        address, port = server.server_address
        assert address == "127.0.0.1"
        assert "Give --port another" in refusal("--serve", f"--port={port}", f"--output={tmp_path}")


def test_it_takes_the_lessons_and_leaves_out_the_answers(part, tmp_path, monkeypatch):
    wanted = ["lesson-1-a.ipynb", "lesson-2-b.ipynb", "play.ipynb"]
    monkeypatch.setattr(part("notebooks"), "EXAMPLES", tmp_path)
    fill(tmp_path, "teacher-answers.ipynb", "campaign.ipynb", *wanted)
    assert [path.name for path in part("notebooks").site_notebooks()] == wanted


def test_the_sites_notebooks_are_valid_and_name_its_kernel(part):
    notebooks = part("notebooks")
    for notebook in map(notebooks.for_the_site, notebooks.site_notebooks()):
        nbformat.validate(notebook)
        assert notebook["metadata"]["kernelspec"]["name"] == "python"


def test_a_cell_names_the_further_packages_that_it_needs(part, tmp_path):
    path = write_notebook(tmp_path, ["print(1)", "print(2)", "print(3)"])
    notebook = json.loads(path.read_bytes())

    def sources(packages):
        notebook["cells"][1]["metadata"] = {"site_packages": packages}
        path.write_text(json.dumps(notebook))
        return ["".join(cell["source"]) for cell in part("notebooks").for_the_site(path)["cells"]]

    first, second, third = sources(["scipy"])
    assert first.endswith('install(["wilddie-widget"])\n\nprint(1)')
    assert second.endswith('install(["scipy"])\n\nprint(2)')
    assert third == "print(3)"
    with pytest.raises(SystemExit, match="must be a list of names"):
        sources("scipy")
