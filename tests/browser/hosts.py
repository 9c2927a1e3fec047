"""The site behind nginx, in a teacher's own folder, as a university would serve it."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from built import SITE

FOLDER = "~teacher/trees"
# Chromium is told that this name means 127.0.0.1, but it trusts it no more for that.
UNIVERSITY = "university.test"
# Debian's own settings, but for the port and the files that only root may write.
SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 768; }}
http {{
    sendfile on;
    tcp_nopush on;
    types_hash_max_size 2048;
    {types}
    default_type application/octet-stream;
    gzip on;
    access_log off;
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        root www;
        index index.html;
        location / {{ try_files $uri $uri/ =404; }}
    }}
}}
"""
STOCK = "include /etc/nginx/mime.types;"
# An old server, which knows neither WebAssembly nor JSON, and compresses everything.
OLD = """
    types { text/html html; text/css css; application/x-javascript js;
            image/png png; image/svg+xml svg; }
    gzip_types *;
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def nginx(folder, types, host="127.0.0.1"):
    """Serve the site, with nginx's own files in the folder, and give its address."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    assert program, "Install nginx."
    link = folder / "www" / FOLDER
    link.parent.mkdir(parents=True)
    link.symlink_to(SITE)
    port = free_port()
    (folder / "nginx.conf").write_text(SETTINGS.format(types=types, port=port))
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as server:
        try:
            while not (folder / "nginx.pid").exists():  # written once it is listening
                assert server.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.02)
            yield f"http://{host}:{port}/{FOLDER}"
        finally:
            server.terminate()
