"""What all hosts share: a server on the loopback address, with folders of its own."""

import itertools
import os
import secrets
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from hosts.chromium import PATIENCE_SECONDS

ADDRESS = "127.0.0.1"
# Neither read nor touch the settings of whoever runs the tests.
PRIVATE_FOLDERS = (
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "XDG_CONFIG_HOME",
    "XDG_STATE_HOME",
)


class Server:
    """`python -m <command>`, running until `close()`."""

    def __init__(self, command, *, home, cwd):
        self.port = _free_port()
        self.log = home / f"server-{self.port}.log"
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        folders = {name: str(home / name) for name in PRIVATE_FOLDERS}
        with self.log.open("wb") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", *command, f"--port={self.port}"],
                cwd=cwd,
                env=os.environ | folders | {"PATH": path, "MARIMO_SKIP_UPDATE_CHECK": "1"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def url(self):
        """Wait until the server listens, and say where."""
        deadline = time.monotonic() + 2 * PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((ADDRESS, self.port)):
                return f"http://{ADDRESS}:{self.port}"
            time.sleep(0.1)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text(errors='replace')}")

    def close(self):
        if self.process.poll() is not None:
            return
        for process in [*self.process.children(recursive=True), self.process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


class Host:
    """A context manager that opens notebooks, each in a new folder under `root`."""

    def __init__(self, browser):
        self.browser = browser
        self.token = secrets.token_hex()
        self._numbers = itertools.count(1)
        self._until_exit = ExitStack()
        self._until_pages_close = ExitStack()

    def __enter__(self):
        home = tempfile.TemporaryDirectory(prefix="wilddie-host-", ignore_cleanup_errors=True)
        self.home = Path(self._until_exit.enter_context(home))
        self.root = self.home / "notebooks"
        self.root.mkdir()
        return self

    def __exit__(self, *exception):
        with self._until_exit:
            self.close_pages()

    def close_pages(self):
        """Close every page that was opened, and stop its kernel."""
        self._until_pages_close.close()

    def _new_folder(self, files):
        folder = self.root / f"notebook-{next(self._numbers)}"
        folder.mkdir()
        for file in map(Path, files):
            (folder / file.name).write_bytes(file.read_bytes())
        return folder

    def _start(self, command, *, until, cwd):
        server = Server(command, home=self.home, cwd=cwd)
        until.callback(server.close)
        return server.url()

    def _show(self, view):
        self._until_pages_close.callback(view.close)
        return view


def _free_port():
    with socket.socket() as probe:
        probe.bind((ADDRESS, 0))
        return probe.getsockname()[1]
