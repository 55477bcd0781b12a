"""The JupyterLite site that `scripts/site` builds, under a sub-path and with no internet."""

import json
import re
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from checkout import ROOT, run

from hosts.chromium import PATIENCE_SECONDS
from hosts.jupyter import Notebook
from hosts.pyodide import assemble_pyodide
from hosts.server import ADDRESS, Host
from hosts.view import VIEWPORT

SUB_PATH = "year-9/dice"
CHROMIUMS_OWN = "content-autofill.googleapis.com:443"  # for any page that has a text field
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"


class LiteNotebook(Notebook):
    def evaluate(self, expression):
        # This kernel ignores user_expressions.
        send = """async (code) => {
            const {kernel} = window.jupyterapp.shell.currentWidget.sessionContext.session;
            const future = kernel.requestExecute({code, store_history: false});
            let printed = "";
            future.onIOPub = ({content}) => {
                if (content.name === "stdout") printed += content.text;
            };
            return {reply: (await future.done).content, printed};
        }"""
        done = self.page.evaluate(send, f"print(__import__('json').dumps({expression}))")
        assert done["reply"]["status"] == "ok", "\n".join(done["reply"]["traceback"])
        return json.loads(done["printed"])


class _Requests(SimpleHTTPRequestHandler):
    """Serves the site. It is the browser's proxy too, so it hears of workers' requests as well."""

    def do_GET(self):
        if self.path.startswith("/"):
            self.server.fetched.append(self.path)
            super().do_GET()
        else:
            self.refuse()

    def refuse(self):
        if self.path != CHROMIUMS_OWN:
            self.server.outside.append(self.path)
        self.send_error(403)

    do_CONNECT = do_POST = do_HEAD = do_OPTIONS = refuse  # noqa: N815

    def log_message(self, *_):
        pass


class JupyterLite(Host):
    """`fetched` lists the paths that were asked for, and `outside` any request for elsewhere.

    Pages are tabs of one browser profile, which has its own files, until `close_pages`.
    """

    def __enter__(self):
        super().__enter__()
        self.site = self.root / SUB_PATH
        run(sys.executable, ROOT / "scripts" / "site", f"--output={self.site}", cwd=self.home)
        server = ThreadingHTTPServer((ADDRESS, 0), partial(_Requests, directory=self.root))
        self.fetched = server.fetched = []
        self.outside = server.outside = []
        Thread(target=server.serve_forever, daemon=True).start()
        self._until_exit.callback(server.server_close)
        self._until_exit.callback(server.shutdown)
        self.address = f"{ADDRESS}:{server.server_port}"
        self._profile = None
        self._use_own_pyodide()
        return self

    def open_file(self, name, *, app="notebooks", run=True):
        """Follow the link to one of the site's notebooks, and run it."""
        url = f"http://{self.address}/{SUB_PATH}/{app}/index.html?path={name}"
        notebook = LiteNotebook(self, url, None)
        notebook.wait_for_kernel()
        if run:
            notebook.run_all()
        return notebook

    def new_page(self, **_):
        if self._profile is None:
            proxy = {"server": f"http://{self.address}", "bypass": self.address}
            self._profile = self.browser.new_context(viewport=VIEWPORT, proxy=proxy)
            self._profile.set_default_timeout(PATIENCE_SECONDS * 1000)
            self._until_pages_close.callback(self._forget_profile)
        return self._profile.new_page()

    def _forget_profile(self):
        self._profile.close()
        self._profile = None

    def _use_own_pyodide(self):
        schema = next(self.site.glob("extensions/**/kernel.v0.schema.json")).read_text("utf-8")
        assemble_pyodide(re.search(r"/pyodide/v([\d.]+)/", schema)[1], self.root / "pyodide")
        file = self.site / "jupyter-lite.json"
        config = json.loads(file.read_bytes())
        page = config["jupyter-config-data"]
        page["exposeAppInBrowser"] = True
        page["litePluginSettings"][KERNEL_PLUGIN]["pyodideUrl"] = "/pyodide/pyodide.mjs"
        file.write_text(json.dumps(config))
