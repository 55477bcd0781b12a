"""The built front end."""

from functools import cache
from pathlib import Path

from wilddie_widget.errors import WildDieError


@cache
def read_bundle(name: str) -> str:
    """Return a file's text. Given a path, anywidget would keep every widget alive to watch it."""
    try:
        return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        raise WildDieError(
            "The widget's front end has not been built. Install the package with pip, "
            "or run `deno task build` in js/."
        ) from None
