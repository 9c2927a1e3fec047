"""Tell code that is still as a chapter gave it, so that no reply gives its bug away."""

import inspect
from typing import Any
from zlib import crc32

# A test gives the new fingerprint when a chapter's code changes.
STARTERS = {
    "two-bugs": "d05768f8",
    "candidates": "a302823b",
    "order-grow": "50483f27",
    "order-predict": "e2cb692f",
    "phantom-gain": "9e7b554c",
    "flattering-folds": "f141ee44",
    "within-one-error": "0a88a317",
    "broken-bootstrap": "b115f34a",
    "order-forest": "6d499aa1",
    "spreading-shuffle": "bb794489",
    "forgetful-booster": "8cae16d7",
    "order-boosting": "2963334f",
    "filling-in": "909b1e22",
    "whole-groups": "67e08a5a",
    "track-record": "adad44aa",
    "lonely-bins": "00a2f841",
    "lingering-row": "aabec05d",
    "crowded-leaf": "aecb9952",
}


def fingerprint(answer: Any) -> str:
    """Of a function's source, or of some text. Spaces do not count."""
    try:
        text = answer if isinstance(answer, str) else inspect.getsource(answer)
    except (OSError, TypeError):
        return ""
    return f"{crc32(''.join(text.split()).encode(errors='replace')):08x}"


def is_untouched(exercise: str, answer: Any) -> bool:
    return exercise in STARTERS and STARTERS[exercise] == fingerprint(answer)
