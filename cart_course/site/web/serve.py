"""Show the site in this folder, on this computer alone: python serve.py [PORT]

`python -m http.server` takes file types from the Windows registry, which may call a
script plain text. A browser then refuses to run it.
"""

import argparse
import contextlib
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
    }


class Server(ThreadingHTTPServer):
    # Elsewhere this frees the port as soon as the server stops. On Windows it would let
    # two servers share a port, with no error.
    allow_reuse_address = sys.platform != "win32"


def main() -> None:
    parser = argparse.ArgumentParser(description="Show the site in this folder.")
    parser.add_argument("port", nargs="?", type=int, default=8000, help="(8000)")
    port = parser.parse_args().port
    handler = partial(Handler, directory=str(Path(__file__).parent))
    try:
        server = Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used. Try another, such as 8001. ({error})")
    print(
        f"Open http://localhost:{server.server_port}, and stop with Ctrl+C.", flush=True
    )
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
