"""The package's shape: which part may import which, and what importing it costs."""

import ast
import sys
from importlib.util import resolve_name

import pytest
from checkout import ROOT, run

PACKAGE = ROOT / "wilddie_widget"
# A part may import itself and those before it.
LAYERS = [
    "errors",
    "limits",
    "progress",
    "inputs",
    "rules",
    "variants",
    "results",
    "chance",
    "history",
    "files",
    "storage",
    "table",
    "logs",
    "analysis",
    "widget",
]
HEAVY = {"matplotlib", "narwhals", "openpyxl", "pandas", "polars", "pyarrow", "scipy", "tqdm"}


def imported_names(module):
    """Yield the full name of all that a module imports, inside functions and for typing too."""
    package = ".".join(module.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


def imports_of(layer):
    modules = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    return [
        (module.relative_to(PACKAGE).as_posix(), name.split("."))
        for module in modules
        for name in imported_names(module)
    ]


def test_every_part_has_its_place_among_the_layers():
    parts = {module.relative_to(PACKAGE).parts[0] for module in PACKAGE.rglob("*.py")}
    assert {part.removesuffix(".py") for part in parts} == {"__init__", *LAYERS}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_up_only(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    wrong = [
        f"{module} imports {'.'.join(name)}"
        for module, name in imports_of(layer)
        if name[0] == PACKAGE.name and (len(name) == 1 or name[1] not in allowed)
    ]
    assert wrong == []


def test_only_the_widget_imports_widget_libraries():
    libraries = {"anywidget", "ipywidgets", "traitlets"}
    users = {layer for layer in LAYERS for _, name in imports_of(layer) if name[0] in libraries}
    assert users == {"widget"}


def test_importing_and_rolling_load_no_heavy_library(tmp_path):
    program = """
import sys
from wilddie_widget import *
WildDieWidget().roll("5D", 15)
print(*sys.modules)
"""
    loaded = set(run(sys.executable, "-c", program, cwd=tmp_path).split())
    assert "wilddie_widget" in loaded
    assert loaded & HEAVY == set()
