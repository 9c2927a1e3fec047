"""The site on a computer with no make."""

import re
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from cart_course.site.project import WEB

# As on Windows, when another program has changed the registry.
WITH_WRONG_TYPES = """
import mimetypes, runpy, sys
for suffix in (".js", ".svg", ".css"):
    mimetypes.add_type("text/plain", suffix)
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_the_server_names_scripts_rightly_whatever_the_system_says(tmp_path):
    types = {"a.js": "text/javascript", "a.svg": "image/svg+xml", "a.css": "text/css"}
    script = shutil.copy(WEB / "serve.py", tmp_path)
    command = [sys.executable, "-c", WITH_WRONG_TYPES, script, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":(\d+)", server.stdout.readline())[1]
            for name, kind in types.items():
                (tmp_path / name).touch()
                address = f"http://127.0.0.1:{port}/{name}"
                with build_opener(ProxyHandler({})).open(address) as response:
                    assert response.headers["Content-Type"] == kind
            second = subprocess.run([*command[:-1], port], capture_output=True)
            assert b"Try another" in second.stderr
        finally:
            server.terminate()
