"""Give the playground the patterns, lists and limits that the Python defines.

Each constant of these modules reaches the page under the name that it has here.
"""

import json
import re
from types import ModuleType
from typing import Any

from cart._input import spelling, stray_rows, targets

from ..own_data import columns, files, folds, models, plan

MODULES = [spelling, stray_rows, targets, files, columns, folds, models, plan]

# Python's \w takes in the letters of every alphabet, and JavaScript's only a to z.
LETTER = r"[\p{L}\p{N}_]"
IN_JAVASCRIPT = {
    "(?P<": "(?<",
    r"[\d\W]": r"[^\p{L}_]",
    r"\W": r"[^\p{L}\p{N}_]",
    r"\b": f"(?:(?<={LETTER})(?!{LETTER})|(?<!{LETTER})(?={LETTER}))",
}


def as_pattern(pattern: re.Pattern[str]) -> str:
    """Two regular expressions: one for `fullmatch`, and one for `search`."""
    source = pattern.pattern
    for in_python, in_javascript in IN_JAVASCRIPT.items():
        source = source.replace(in_python, in_javascript)
    flags = "iu" if pattern.flags & re.IGNORECASE else "u"
    whole, part = (
        f'new RegExp({json.dumps(form)}, "{flags}")'
        for form in (f"^(?:{source})$", source)
    )
    return f"{{whole: {whole}, part: {part}}}"


def as_javascript(value: Any) -> str:
    if isinstance(value, re.Pattern):
        return as_pattern(value)
    if isinstance(value, dict):
        entries = (f"{json.dumps(k)}: {as_javascript(v)}" for k, v in value.items())
        return f"{{{', '.join(entries)}}}"
    return json.dumps(value)


def constants_of(module: ModuleType) -> dict[str, Any]:
    plain = re.Pattern, dict, list, tuple, str, int, float
    return {
        name: value
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, plain)
    }


def rules_module() -> str:
    rules = {m.__name__.rpartition(".")[2]: constants_of(m) for m in MODULES}
    return f"export default {as_javascript(rules)};\n"
