"""The site's own server, on Windows as far as Linux can imitate it."""

import socket
import subprocess
import sys

from cart_course.site.project import WEB

AS_ON_WINDOWS = """
import argparse, http.server, pathlib, pkgutil, runpy, shutil, sys
sys.platform = "win32"
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_on_windows_a_port_is_not_shared():
    # Linux lets two sockets share a port as Windows does, until one of them listens.
    with socket.socket() as other:
        other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        other.bind(("127.0.0.1", 0))
        port = str(other.getsockname()[1])
        command = [sys.executable, "-c", AS_ON_WINDOWS, WEB / "serve.py", port]
        done = subprocess.run(command, capture_output=True, timeout=30)
    assert b"Try another" in done.stderr
