"""Voilà and marimo, which run a notebook themselves as its page opens."""

from textwrap import dedent

from hosts.notebooks import write_notebook
from hosts.server import ADDRESS, Host
from hosts.view import View


class Voila(Host):
    def open(self, *cells, files=(), **page_options):
        folder = self._new_folder(files)
        command = [
            "voila",
            write_notebook(folder, cells).name,
            "--no-browser",
            f"--Voila.ip={ADDRESS}",
            f"--token={self.token}",
            "--show_tracebacks=True",
        ]
        url = self._start(command, until=self._until_pages_close, cwd=folder)
        return self._show(View(self.browser, f"{url}/?token={self.token}", folder, **page_options))


class Marimo(Host):
    def open(self, *cells, files=(), **page_options):
        folder = self._new_folder(files)
        # marimo finds what a cell defines and uses in its code, not in its signature.
        lines = ["import marimo", "app = marimo.App()"]
        for cell in cells:
            body = [f"    {line}" for line in dedent(cell).strip().splitlines()]
            lines += ["@app.cell", "def _():", *body, "    return"]
        (folder / "notebook.py").write_text("\n".join(lines), encoding="utf-8")
        command = [
            "marimo",
            "run",
            "notebook.py",
            "--headless",
            f"--host={ADDRESS}",
            f"--token-password={self.token}",
        ]
        url = self._start(command, until=self._until_pages_close, cwd=folder)
        url += f"/?access_token={self.token}"
        return self._show(View(self.browser, url, folder, **page_options))
