"""JupyterLab and Notebook 7, driven through the application object that both expose."""

import ast
import json
import time
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from textwrap import dedent

from hosts.chromium import PATIENCE_SECONDS
from hosts.notebooks import write_notebook
from hosts.server import ADDRESS, Host
from hosts.view import View

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
    # Otherwise cells outside the viewport are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


class Notebook(View):
    """An open notebook and its kernel."""

    def run_all(self):
        """Run every cell and wait for the last; a cell that raises fails the test."""
        self.command("notebook:run-all-cells")
        tracebacks = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not self._error_outputs(), "\n".join(tracebacks.all_inner_texts())

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    @contextmanager
    def busy(self, widget="w"):
        """Keep a widget's clicks waiting. Holding its table does so with or without subshells."""
        flag = self.folder / "busy"
        code = f"""with {widget}._context.store.lock:
            flag = __import__("pathlib").Path("busy"); flag.touch()
            while flag.exists(): __import__("time").sleep(0.02)"""
        self.page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", code)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not flag.exists():
            assert time.monotonic() < deadline, "the kernel never became busy"
            self.page.wait_for_timeout(20)
        try:
            yield
        finally:
            flag.unlink()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.sessionContext?.session?.kernel?.connectionStatus === "connected";
            }"""
        )
        self.execute("pass")

    def execute(self, code):
        """Run statements in the kernel, outside any cell."""
        self._request(dedent(code), {})

    def evaluate(self, expression):
        """Return the value of an expression in the kernel; it must convert to JSON."""
        wanted = {"value": f"__import__('json').dumps({expression})"}
        value = _checked(self._request("", wanted)["user_expressions"]["value"])
        return json.loads(ast.literal_eval(value["data"]["text/plain"]))

    def wait_until(self, expression):
        """Wait for an expression to be true in the kernel, which a click may not have reached."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 2
        while not self.evaluate(f"bool({expression})"):
            assert time.monotonic() < deadline, f"never became true: {expression}"
            self.page.wait_for_timeout(50)

    def command(self, name, **arguments):
        """Run a command of the application, such as `notebook:run-cell`, to its end."""
        self.page.evaluate(
            "async (call) => { await window.jupyterapp.commands.execute(...call); }",
            [name, arguments],
        )

    @property
    def cells(self):
        return self.page.locator(".jp-Notebook .jp-Cell")

    def output(self, cell_index):
        return self.cells.nth(cell_index).locator(".jp-OutputArea").first

    def save(self):
        """Save the notebook, and return its path."""
        self.page.evaluate(f"{PANEL}.context.save()")
        return self.folder / Path(self.page.evaluate(f"{PANEL}.context.path")).name

    def set_theme(self, theme):
        """Switch to "light" or "dark"."""
        name = f"JupyterLab {theme.title()}"
        if self.page.locator("body").get_attribute("data-jp-theme-name") != name:
            self.command("apputils:change-theme", theme=name)
            self.page.locator(f"body[data-jp-theme-name='{name}']").wait_for(state="attached")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def set_width(self, pixels):
        """Give every output exactly this much room, up to 1,400 px."""
        self.page.add_style_tag(
            content=f""".jp-Cell-outputArea > .jp-OutputArea-child > .jp-OutputArea-output {{
                flex: none; display: block; box-sizing: content-box; width: {pixels}px;
            }}"""
        )

    def set_window(self, pixels, *, file_browser=False):
        """Give the whole window this width, as a phone or a laptop would."""
        self.page.set_viewport_size({"width": pixels, "height": self.page.viewport_size["height"]})
        side = "activateById('filebrowser')" if file_browser else "collapseLeft()"
        self.page.evaluate(f"window.jupyterapp.shell.{side}")
        self.page.wait_for_function(f"{PANEL}.node.getBoundingClientRect().right <= innerWidth")
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def reload(self):
        self.page.reload(wait_until="domcontentloaded")
        self.wait_for_kernel()

    def close(self):
        self.page.evaluate(f"{PANEL}?.sessionContext?.shutdown()")
        super().close()

    def _request(self, code, expressions):
        request = {"code": code, "user_expressions": expressions, "store_history": False}
        send = f"async (request) => (await {KERNEL}.requestExecute(request).done).content"
        return _checked(self.page.evaluate(send, request | {"stop_on_error": False}))

    def _error_outputs(self):
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return [output for output in outputs if output["output_type"] == "error"]


class JupyterHost(Host):
    """One Jupyter server, started when the first notebook is opened."""

    command: tuple[str, ...]
    route: str

    def open(self, *cells, files=(), run=True, **page_options):
        """Open a new notebook of these code cells beside copies of `files`, and run it.

        `page_options` go to Playwright's `new_page`, such as `reduced_motion="reduce"`.
        """
        return self._open(write_notebook(self._new_folder(files), cells), run, page_options)

    def open_file(self, path, *, files=(), run=True, **page_options):
        """Open a copy of an existing notebook, and run it."""
        return self._open(self._new_folder([path, *files]) / Path(path).name, run, page_options)

    def _open(self, path, run, page_options):
        server = self._url
        self._reset_settings()
        route = self.route.format(folder=path.parent.name, file=path.name)
        url = f"{server}/{route}?token={self.token}"
        notebook = self._show(Notebook(self.browser, url, path.parent, **page_options))
        notebook.wait_for_kernel()
        self._arrange(notebook)
        if run:
            notebook.run_all()
        return notebook

    @cached_property
    def _url(self):
        command = [
            *self.command,
            "--no-browser",
            "--allow-root",
            f"--ip={ADDRESS}",
            "--ServerApp.port_retries=0",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        return self._start(command, until=self._until_exit, cwd=self.root)

    def _reset_settings(self):
        light = {"apputils-extension/themes": {"theme": "JupyterLab Light"}}
        for plugin, settings in (SETTINGS | light).items():
            path = self.home / f"JUPYTERLAB_SETTINGS_DIR/@jupyterlab/{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings))

    def _arrange(self, notebook):
        """Make the page ready for use."""


class JupyterLab(JupyterHost):
    command = ("jupyterlab", "--LabApp.expose_app_in_browser=True")
    # A workspace for each notebook, or JupyterLab reopens the earlier ones.
    route = "lab/workspaces/{folder}/tree/{folder}/{file}"

    def _arrange(self, notebook):
        notebook.page.locator("#jupyterlab-splash").wait_for(state="detached")
        notebook.page.evaluate("window.jupyterapp.shell.collapseLeft()")


class Notebook7(JupyterHost):
    command = ("notebook", "--JupyterNotebookApp.expose_app_in_browser=True")
    route = "notebooks/{folder}/{file}"


def _checked(reply):
    assert reply["status"] == "ok", "\n".join(reply.get("traceback", [reply["status"]]))
    return reply
