"""The virtual environment that the scripts run in. Needs only the standard library."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - these scripts are a newcomer's first command
    sys.exit(f"wilddie-widget needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent.parent
BUNDLE = ROOT / "wilddie_widget" / "widget" / "static" / "widget.js"
DEVELOPMENT = ("--group=test", "--group=lint")


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


class Environment:
    """A virtual environment in the checkout, made on first use."""

    def __init__(self, name: str = ".venv", python: str = sys.executable) -> None:
        self.folder = ROOT / name
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.base_python = python

    def install(
        self, purpose: str, requirements: Sequence[str] = (), *, checkout: bool = True
    ) -> None:
        """Install the checkout and `requirements`, or exit. Needs no network if nothing changed."""
        stamp = self.folder / f"{purpose}.stamp"
        fingerprint = _fingerprint(requirements)
        if (
            (BUNDLE.exists() or not checkout)
            and stamp.exists()
            and stamp.read_text() == fingerprint
        ):
            return
        print(f"Installing into {self.folder}. The first time takes a few minutes.", flush=True)
        if not any(self.programs.glob("pip*")):
            _exit_on_failure(subprocess.call([self.base_python, "-m", "venv", self.folder]))
        pip_install = ("python", "-m", "pip", "install", "--quiet")
        _exit_on_failure(self.run(*pip_install, "pip>=25.1"))  # for --group
        editable = ["--editable=.[examples]"] if checkout else []
        _exit_on_failure(self.run(*pip_install, *editable, *requirements))
        stamp.write_text(fingerprint)

    def run(self, program: str, *arguments: str, cwd: Path = ROOT, **variables: str) -> int:
        """Run one of the environment's programs as if it were activated; return its exit status."""
        path = os.pathsep.join([str(self.programs), os.environ.get("PATH", os.defpath)])
        variables = os.environ | {"PATH": path} | variables
        command = [str(self.programs / program), *arguments]
        with subprocess.Popen(command, cwd=cwd, env=variables) as process:
            while True:
                try:
                    return process.wait()
                except KeyboardInterrupt:
                    # The program got the Ctrl+C too; Jupyter, for one, asks before it stops.
                    continue


def _fingerprint(requirements: Sequence[str]) -> str:
    """Digest all that an editable install does not follow by itself."""
    front_end = [
        path
        for path in sorted((ROOT / "js").rglob("*"))
        if path.is_file() and "node_modules" not in path.relative_to(ROOT).parts
    ]
    digest = hashlib.sha256(repr((ROOT, requirements)).encode())
    for path in [ROOT / "pyproject.toml", *front_end]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _exit_on_failure(status: int) -> None:
    if status:
        sys.exit("Setting up failed; the cause is printed above.")
