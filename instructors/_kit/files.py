"""Where the instructor's files are, and what they may be called."""

import re
from pathlib import Path

INSTRUCTORS = Path(__file__).resolve().parents[1]
STILLS = INSTRUCTORS / "outlines/stills"  # of the figures that move, for slides


def safe_name(text: str) -> str:
    """Text as the name of a file, on any system."""
    name = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", text).strip(". ")
    return name.encode(errors="replace")[-150:].decode(errors="ignore") or "_"
