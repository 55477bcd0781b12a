"""What differs where Python itself runs in a browser, as in JupyterLite."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

IN_BROWSER: bool = sys.platform == "emscripten"
DRIVE = "/drive"


def with_nulls(message: Any) -> Any:
    """Return plain data for the page. JupyterLite's kernel would drop each key that holds None."""
    if not _in_jupyterlite():
        return message
    null = import_module("pyodide.ffi").jsnull

    def converted(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: converted(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [*map(converted, value)]
        return null if value is None else value

    return converted(message)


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


def _is_gone(path: Path) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NOFOLLOW))
    except FileNotFoundError:
        return True
    return False
