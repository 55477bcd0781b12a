"""Builds the front end whenever hatchling builds a wheel, editable ones included."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    """Runs `deno task build`. deno is a build requirement, so nobody needs Node."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:  # noqa: ARG002
        # deno.find_deno_bin() looks in the wrong place under pip's build isolation.
        deno = shutil.which("deno")
        if deno is None:
            raise RuntimeError(
                "deno builds the widget's JavaScript, and is not on PATH. "
                "Build with isolation (pip's default), or run `pip install deno` first."
            )
        subprocess.run([deno, "task", "build"], cwd=Path(self.root, "js"), check=True)
