"""The site's address, for the commands that run outside a build of the site."""

import os
from pathlib import Path

from .manifest import read_yaml

LOCAL = "http://localhost:8000"  # where `make serve` shows the site


def configured_address(top: Path) -> str:
    """The site's address in `_config.yml` or COURSE_ADDRESS, or an empty string."""
    path = top / "_config.yml"
    settings = read_yaml(path) if path.exists() else {}
    address = settings.get("sphinx", {}).get("config", {}).get("course_address")
    return str(address or os.environ.get("COURSE_ADDRESS", "")).strip().rstrip("/")
