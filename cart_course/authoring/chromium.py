"""Start the Chromium that is installed, with its own background traffic off.

Some pages need a server too, and `serving` gives them one on this machine.
"""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# The first is Chromium without its interface, which runs the tests much sooner.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium(*more_flags: str) -> Iterator[Any]:
    from playwright.sync_api import sync_playwright  # which only some commands install

    found = filter(None, [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)])
    if not (path := next(found, None)):
        raise SystemExit("Install Chromium, or put its path in CHROMIUM.")
    with sync_playwright() as playwright:
        flags = [*FLAGS, *more_flags]
        yield playwright.chromium.launch(executable_path=path, args=flags)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def serving(folder: Path, kind: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """Serve a folder on a free port, and give its address."""
    handler = partial(kind, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
