"""Start Firefox or WebKit with Selenium, so that no request leaves this machine."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

LOOPBACK = "127.0.0.1"
PATIENCE = 100  # seconds: only a failure waits this long, and a busy machine is slow

# geckodriver turns off updates, telemetry and the like. These go further.
FIREFOX_SETTINGS = {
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


def installed(*names):
    for path in filter(None, map(shutil.which, names)):
        return path
    raise RuntimeError(f"{names[0]} is not on the PATH. See docs/site.md.")


def environment(home, **variables):
    """With this, all that a browser writes is kept in `home`."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
    } | variables


@contextmanager
def dead_end():
    """A proxy for every other host: a port that refuses each connection."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{held.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": [LOOPBACK]})


def firefox(home, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(installed("firefox-esr", "firefox"))
    options.add_argument("--headless")
    options.proxy = proxy
    for setting in FIREFOX_SETTINGS.items():
        options.set_preference(*setting)
    # Without this variable, a release of Firefox ignores `services.settings.server`.
    variables = environment(home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
    service = webdriver.FirefoxService(installed("geckodriver"), env=variables)
    return webdriver.Firefox(options, service)


@contextmanager
def webkit(home, proxy):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    # Xvfb picks a free number, and writes it to its standard output.
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], stdout=subprocess.PIPE
    ) as screen:
        try:
            display = f":{int(screen.stdout.readline())}"
            options = webdriver.WebKitGTKOptions()
            options.proxy = proxy
            variables = environment(home, DISPLAY=display, **WEBKIT_SETTINGS)
            program = installed("WebKitWebDriver")
            service = webdriver.WebKitGTKService(program, env=variables)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


ENGINES = {"firefox": firefox, "webkit": webkit}
