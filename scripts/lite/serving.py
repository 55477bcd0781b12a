"""Showing a site on this computer alone."""

import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ADDRESS = "127.0.0.1"


class _Files(SimpleHTTPRequestHandler):
    # Windows may call a script plain text, which a browser will not run.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def log_message(self, *_: Any) -> None:
        """Keep the address on the screen."""


def local_server(site: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer((ADDRESS, port), partial(_Files, directory=site))
    except OSError as error:
        sys.exit(f"Cannot use port {port}: {error.strerror}. Give --port another.")


def serve(server: ThreadingHTTPServer, page: str) -> None:
    url = f"http://{ADDRESS}:{server.server_port}/{page}"
    print(f"Serving {url}\nCtrl+C stops it.", flush=True)
    with server, suppress(KeyboardInterrupt):
        webbrowser.open(url)
        server.serve_forever()
