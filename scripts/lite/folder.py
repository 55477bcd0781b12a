"""The folder that a site goes into. A build removes only files that an earlier one wrote."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

MANIFEST = ".wilddie-site"


def check_folder(output: Path) -> None:
    """Exit unless the folder is new, holds an earlier build, or has only hidden files like .git."""
    nearest = next(path for path in (output, *output.parents) if path.exists())
    if not nearest.is_dir():
        sys.exit(f"{nearest} is a file. Give --output a folder.")
    if not (output / MANIFEST).is_file() and any(output.glob("[!.]*")):
        sys.exit(
            f"{output} holds files that this script did not write, and was left as it is. "
            "Give --output a new or empty folder."
        )


def publish(built: Path, output: Path) -> None:
    """Put a finished site in the place of the earlier one."""
    manifest = output / MANIFEST
    names = sorted(path.relative_to(built).as_posix() for path in built.rglob("*"))
    try:
        output.mkdir(parents=True, exist_ok=True)
        earlier = manifest.read_text("utf-8").splitlines() if manifest.exists() else []
        for name in sorted({*earlier} - {*names}, reverse=True):
            _remove(output / name, output)
        manifest.write_text("\n".join(names), "utf-8")
        shutil.copytree(built, output, dirs_exist_ok=True)
    except OSError as error:
        sys.exit(f"Cannot write the site ({error}). Mend that, or give --output another folder.")


def _remove(path: Path, output: Path) -> None:
    if not path.resolve().is_relative_to(output):
        return
    if path.is_dir():
        with suppress(OSError):  # it holds someone else's files
            path.rmdir()
    else:
        path.unlink(missing_ok=True)
