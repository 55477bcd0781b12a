"""The README and the manual: their samples run, and their links lead somewhere."""

import re
import sys

import pytest
from checkout import ROOT, python_samples, run_samples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
RELATIVE_LINK = re.compile(r'(?:\]\(|src="|href=")(?![a-z]+:)([^)"\s]+)')


def prose(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """Return the anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if python_samples(page)], ids=lambda page: page.name
)
def test_samples_run_in_an_empty_folder(page, tmp_path):
    run_samples(sys.executable, python_samples(page), cwd=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    links = RELATIVE_LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page)))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    listed = {link.partition("#")[0] for link in RELATIVE_LINK.findall(prose(PAGES[0]))}
    assert {f"docs/{page.name}" for page in PAGES[1:]} - listed == set()
