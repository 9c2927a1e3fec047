"""Start Firefox or WebKit, and send it WebDriver's commands.

WebKit takes them over HTTP. Firefox takes the same commands over a socket, in its
Marionette protocol. Selenium would need geckodriver to translate, and Debian has none.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

LOOPBACK = "127.0.0.1"
PATIENCE = 300  # seconds: only a failure waits this long, and a busy machine is slow
TIMEOUTS = {"pageLoad": 1000 * PATIENCE, "script": 1000 * PATIENCE}

# Each command by Marionette's name for it, with its method and path over HTTP.
ROUTES = {
    "Navigate": "POST url",
    "Refresh": "POST refresh",
    "ExecuteScript": "POST execute/sync",
    "PerformActions": "POST actions",
    "ElementSendKeys": "POST element/{id}/value",
    "SetWindowRect": "POST window/rect",
    "TakeScreenshot": "GET screenshot",
}

# Marionette turns off updates, telemetry and the like. These go further.
FIREFOX_SETTINGS = {
    "marionette.port": 0,  # any free one
    "network.proxy.type": 1,  # the proxy that `firefox` names
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # nor DNS over HTTPS
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "media.gmp-manager.updateEnabled": False,
    "dom.push.connection.enabled": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,  # spare processes take time to start
    "javascript.options.wasm_optimizingjit": False,  # see WEBKIT_SETTINGS
    "layout.frame_rate": 25,  # each frame is drawn with no graphics card
}
WEBKIT_SETTINGS = {
    # Python runs for a moment, and optimising its WebAssembly would double the work.
    "JSC_useOMGJIT": "0",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # a virtual screen has no graphics card
}


class BrowserError(Exception):
    """The browser refused a command."""


def wait_until(look, what):
    """The first true value that `look` gives."""
    began = time.monotonic()
    while not (found := look()):
        if (waited := time.monotonic() - began) > PATIENCE:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}.")
        time.sleep(min(0.05 + waited / 5, 1))  # asking often slows a long job down
    return found


def installed(*names, package):
    for path in filter(None, map(shutil.which, names)):
        return path
    raise RuntimeError(f"{names[0]} is not on the PATH. On Debian, install {package}.")


@contextmanager
def running(command, home, **variables):
    """Run a program and its children, with all that they write kept in `home`."""
    usual = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    environment = usual | variables
    with (home / "log.txt").open("ab") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )

    def when_ready(look):
        def look_if_alive():
            if process.poll() is not None:
                said = (home / "log.txt").read_text(errors="replace")
                raise RuntimeError(f"{command[0]} stopped:\n{said}")
            return look()

        return wait_until(look_if_alive, f"{command[0]} to start")

    try:
        yield when_ready
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def closed_port():
    """A port that refuses every connection, and that nothing else can take."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def text_of(path):
    return path.read_text().strip() if path.exists() else ""


class Marionette:
    """Each message is its length in bytes, a colon, and some JSON."""

    def __init__(self, connection):
        self.connection, self.replies = connection, connection.makefile("rb")
        self.receive()  # a greeting
        self.send("NewSession", timeouts=TIMEOUTS)

    def receive(self):
        length = b""
        while (byte := self.replies.read(1)) != b":":
            if not byte:
                raise ConnectionError("Firefox closed the connection.")
            length += byte
        return json.loads(self.replies.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.connection.sendall(b"%d:%b" % (len(message), message))
        _, _, error, result = self.receive()
        if error:
            raise BrowserError(f"{error['error']}: {error['message']}")
        return (result or {}).get("value")


class WebDriver:
    def __init__(self, port, capabilities):
        self.port = port
        wanted = {"alwaysMatch": {"timeouts": TIMEOUTS, **capabilities}}
        self.session = self.ask("POST", "/session", capabilities=wanted)["sessionId"]

    def ask(self, method, path, **parameters):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=2 * PATIENCE)
        body = json.dumps(parameters) if method == "POST" else None
        connection.request(method, path, body)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise BrowserError(f"{value['error']}: {value['message']}")
        return value

    def send(self, command, **parameters):
        method, path = ROUTES[command].format(**parameters).split()
        return self.ask(method, f"/session/{self.session}/{path}", **parameters)


@contextmanager
def firefox(home, proxy_port):
    """Every request, unless it is for this machine, goes to the proxy's port."""
    program = installed("firefox-esr", "firefox", package="firefox-esr")
    settings = dict(FIREFOX_SETTINGS)
    for scheme in ("http", "ssl"):
        settings[f"network.proxy.{scheme}"] = LOOPBACK
        settings[f"network.proxy.{scheme}_port"] = proxy_port
    (profile := home / "profile").mkdir()
    lines = [f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items()]
    (profile / "user.js").write_text("".join(lines))

    command = [program, "--headless", "--marionette", "--profile", profile]
    # Without this variable, a release of Firefox ignores `services.settings.server`.
    with running(command, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as when_ready:
        port = int(when_ready(lambda: text_of(profile / "MarionetteActivePort")))
        with socket.create_connection((LOOPBACK, port), 2 * PATIENCE) as connection:
            yield Marionette(connection)


@contextmanager
def virtual_screen(home):
    """WebKitGTK has no headless mode. This gives the name of a display for it."""
    program = installed("Xvfb", package="xvfb")
    (folder := home / "screen").mkdir()
    # Xvfb picks a free number, and writes it on a line to its standard output.
    command = [program, "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with running([*command, "-nolisten", "tcp"], folder) as when_ready:
        log = folder / "log.txt"
        [number] = when_ready(lambda: [*filter(str.isdigit, text_of(log).split("\n"))])
        yield f":{number}"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def webkit(home, proxy_port):
    """Every request, unless it is for this machine, goes to the proxy's port."""
    program = installed("WebKitWebDriver", package="webkit2gtk-driver")
    proxy = {"proxyType": "manual", "noProxy": [LOOPBACK]}
    proxy |= dict.fromkeys(["httpProxy", "sslProxy"], f"{LOOPBACK}:{proxy_port}")
    with virtual_screen(home) as display:
        with closed_port() as port:
            command = [program, f"--port={port}", f"--host={LOOPBACK}"]
        with running(command, home, DISPLAY=display, **WEBKIT_SETTINGS) as when_ready:
            when_ready(lambda: is_listening(port))
            yield WebDriver(port, {"proxy": proxy})


ENGINES = {"firefox": firefox, "webkit": webkit}
