"""What differs where Python itself runs in a browser, as in JupyterLite."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

IN_BROWSER: bool = sys.platform == "emscripten"
DRIVE = "/drive"


def for_the_page(data: Any) -> Any:
    """Return plain data to send. JupyterLite's kernel would drop each key that holds None."""
    return _replaced(data, None, _null()) if _in_jupyterlite() else data


def from_the_page(data: Any) -> Any:
    """Return plain data that came. JupyterLite's kernel gives its own object for null."""
    return _replaced(data, _null(), None) if _in_jupyterlite() else data


def is_lost_at_reload(path: Path) -> bool:
    """JupyterLite's kernel has only its memory outside the drive, which needs a service worker."""
    return _in_jupyterlite() and not path.is_relative_to(DRIVE)


def forget_if_deleted(path: Path) -> None:
    """Call this before asking anything about a user's path.

    JupyterLite's kernel remembers a file that the page has deleted, and then waits for ever for its
    `stat`. Opening it does fail, and unlinking it makes the kernel forget.
    """
    with suppress(OSError, ValueError):
        while IN_BROWSER and _is_gone(path):
            path.unlink()  # It remembers every file that had this name, and raises after the last.


def _in_jupyterlite() -> bool:
    return "pyodide_kernel" in sys.modules


def _null() -> object:
    return import_module("pyodide.ffi").jsnull


def _replaced(data: Any, old: object, new: object) -> Any:
    if isinstance(data, dict):
        return {key: _replaced(each, old, new) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [_replaced(each, old, new) for each in data]
    return new if data is old else data


def _is_gone(path: Path) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NOFOLLOW))
    except FileNotFoundError:
        return True
    return False
