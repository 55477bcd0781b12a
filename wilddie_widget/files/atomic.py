"""Replacing a file all at once, or not at all."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from wilddie_widget.browser import forget_if_deleted
from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.storage.disk import sync_folder

from .tables import is_sqlite


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only if the block ends well. Spares campaigns."""
    try:
        forget_if_deleted(path.expanduser())
        target = path.expanduser().resolve()
        _check_replaceable(target)
        draft = target.with_name(f".wilddie-{secrets.token_hex(4)}.tmp")
    except (OSError, ValueError, RuntimeError) as error:
        raise _cannot_write(path, error) from error
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _check_replaceable(target)  # a campaign may have been made there in the meantime
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _check_replaceable(target: Path) -> None:
    if not target.parent.is_dir():
        cause = f"there is no folder {shown(str(target.parent))}. Create it first"
    elif not target.exists():
        return
    elif not target.is_file():
        cause = "it is a folder or a device. Choose another name"
    elif is_sqlite(target):
        cause = "it is a campaign or another database. Choose another name"
    elif not os.access(target, os.R_OK | os.W_OK):
        cause = "it is read-only. Choose another name"
    else:
        return
    raise WildDieError(f"Cannot write {shown(target.name)}: {cause}.", field="path")


def _cannot_write(path: Path, error: Exception) -> WildDieError:
    cause = getattr(error, "strerror", None) or error
    hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
    return WildDieError(
        f"Cannot write {shown(str(path))}: {cause}.{hint} Any earlier file is unchanged.",
        field="path",
    )
