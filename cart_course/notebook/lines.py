"""Read the lines that a learner has put in order, and say what is wrong with them.

Nothing here runs the code. A reply quotes its line, since the page shows no numbers.
"""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise

STEP = 4  # spaces in one level of indentation
NAME_ERROR = re.compile(r"raised (?:Name|UnboundLocal)Error: [^']*'(\w+)'")
EMPTY_BLOCK = "This line ends in a colon, so it needs a more indented line below it:"
TOO_DEEP = (
    "This line is indented too far for its place. It belongs below a line that has "
    "a colon at its end, and one level less of indentation:"
)
LONE_ELSE = "An if and its own lines must come directly before this line:"


def lines_of(code: str) -> list[str]:
    """Without comments and blank lines."""
    lines = (line.partition("#")[0].rstrip() for line in code.strip().splitlines())
    return [line for line in lines if line]


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def quote(line: str, code: str) -> str:
    """Show a line below a sentence. Two lines may differ only in their indentation."""
    twins = [other for other in lines_of(code) if other.strip() == line.strip()]
    which = ""
    if any(indent(twin) > indent(line) for twin in twins):
        which = "   (the less indented one)"
    elif any(indent(twin) < indent(line) for twin in twins):
        which = "   (the more indented one)"
    elif len(twins) > 1:
        which = "   (one of its copies)"
    return f"\n    {line.strip()}{which}"


def is_lone_else(line: str, above: list[str]) -> bool:
    outer = [other for other in above if indent(other) <= indent(line)]
    if line.strip() != "else:" or not outer:
        return False
    is_if = outer[-1].lstrip().startswith(("if ", "elif "))
    return not is_if or indent(outer[-1]) != indent(line)


def layout_faults(code: str) -> Iterator[str]:
    """The lines that break the rules of indentation, from the top."""
    lines = lines_of(code)
    for place, (above, line) in enumerate(pairwise(lines), 1):
        opens_block = above.endswith(":")
        if is_lone_else(line, lines[:place]):
            yield LONE_ELSE + quote(line, code)
        elif opens_block and indent(line) <= indent(above):
            yield EMPTY_BLOCK + quote(above, code)
        elif indent(line) > indent(above) + STEP * opens_block:
            yield TOO_DEEP + quote(line, code)
    if lines[-1].endswith(":"):
        yield EMPTY_BLOCK + quote(lines[-1], code)


def why_unreadable(code: str, error: SyntaxError) -> str:
    line = (error.text or "").strip()
    pythons_reason = f"Python cannot read this line ({error.msg}):\n    {line}"
    if isinstance(error, IndentationError) or line == "else:":
        return next(layout_faults(code), pythons_reason)
    return pythons_reason  # it was retyped, and not only moved


def line_of(node: ast.stmt | ast.expr, code: str) -> str:
    return quote(code.strip().splitlines()[node.lineno - 1], code)


def early_return(code: str) -> str:
    """Say which line a return cuts off, if one does."""
    for node in ast.walk(ast.parse(code.strip())):
        block = getattr(node, "body", None)
        for first, second in pairwise(block if isinstance(block, list) else []):
            if isinstance(first, ast.Return):
                return (
                    f"This line ends the function:{line_of(first, code)}\n"
                    f"So the line below it never runs:{line_of(second, code)}"
                )
    return ""


def first_places(code: str) -> tuple[dict[str, ast.Name], dict[str, ast.Name]]:
    """Where each name is first made, and where each is first used."""
    nodes = [*ast.walk(ast.parse(code.strip()))]
    # `total += 1` makes nothing new: it uses a total that is already there.
    updated = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    arguments = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names = [n for n in nodes if isinstance(n, ast.Name) and n.id not in arguments]
    made: dict[str, ast.Name] = {}
    used: dict[str, ast.Name] = {}
    for name in sorted(names, key=lambda name: name.lineno):
        is_made = isinstance(name.ctx, ast.Store) and name not in updated
        (made if is_made else used).setdefault(name.id, name)
    return made, used


def made_too_late(code: str) -> list[str]:
    made, used = first_places(code)
    return [n for n in used if n in made and made[n].lineno > used[n].lineno]


def missing_name(code: str, failure: str) -> str:
    """If a call failed for want of a name, say which line was to make it."""
    made, used = first_places(code)
    found = NAME_ERROR.search(failure)
    if not found or (name := found[1]) not in used:
        return ""
    uses = f'This line uses "{name}":{line_of(used[name], code)}\n'
    if name not in made:
        return f"{uses}But none of your lines makes it."
    if name in made_too_late(code):
        return f"{uses}But it is made later, by this line:{line_of(made[name], code)}"
    return ""


def unused_name(code: str) -> str:
    made, used = first_places(code)
    for name, place in made.items():
        if name not in used and name != "_":
            missing = f'A line is missing. This one makes "{name}", but none uses it:'
            return missing + line_of(place, code)
    return ""


def spare_line(code: str, distractors: Collection[str]) -> str:
    """Of a function that works, a line that it could do without, if it has one."""
    lines = lines_of(code)
    for place, line in enumerate(lines):
        if line not in distractors and line not in lines[:place]:
            continue
        rest = "\n".join(lines[:place] + lines[place + 1 :])
        # A loop may make a value once before it, and again at the end of each round.
        with suppress(SyntaxError):
            if not made_too_late(rest):
                return line
    return ""
