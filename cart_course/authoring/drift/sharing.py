"""Find the names that one cell takes from another, and see that they keep their values.

After Run All, a cell gives the same result again only if each name that it takes is
bound by one cell alone, and no other cell changes the object. A name that every cell
binds before reading it, such as `ax`, is free for all of them.
"""

import ast
import symtable
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
FINGERPRINT_FILE = str(Path(__file__).with_name("fingerprint.py"))


def globals_in(node: ast.AST) -> set[str]:
    """The global names that a function, a class or an expression reads."""
    code = ast.unparse(node)
    if isinstance(node, ast.expr):
        # From Python 3.12, a bare comprehension's own variables would count as global.
        code = f"lambda: ({code})"
    tables, found = [symtable.symtable(code, "cell", "exec")], set()
    for table in tables:
        tables += table.get_children()
        symbols = table.get_symbols()
        found |= {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
    return found


class Names(ast.NodeVisitor):
    """What a cell binds and takes, found by reading it in the order that it runs.

    A function reads its globals when it is called, which may be in a later cell. So
    the cells of a notebook share `needs`, which holds those of each function.
    """

    def __init__(self, source: str, needs: dict[str, set[str]]) -> None:
        self.needs = needs
        self.binds: dict[str, str] = {}  # what each name imports, if anything
        self.defines: set[str] = set()  # its functions and classes
        self.takes: set[str] = set()
        self.surely_bound: set[str] = set()
        self.visit(ast.parse(source))

    def bind(self, name: str, imported: str = "") -> None:
        self.binds[name] = imported
        self.surely_bound.add(name)

    def read(self, names: Iterable[str]) -> None:
        reached = [*names]
        for name in reached:
            reached += self.needs.get(name, set()) - {*reached}
        self.takes |= {*reached} - self.surely_bound

    def visit_all(self, *nodes: ast.AST) -> None:
        for node in nodes:
            self.visit(node)

    def visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, ast.Load()):
                self.read([name])
            case ast.Name(name):
                self.needs.pop(name, None)
                self.bind(name)
            case ast.Import(aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    self.bind(alias.asname or top, alias.name if alias.asname else top)
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    self.bind(alias.asname or alias.name, f"{module}.{alias.name}")
            case ast.FunctionDef(name) | ast.ClassDef(name):
                self.needs[name] = globals_in(node)
                self.defines.add(name)
                self.bind(name)
            case _ if isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
                self.read(globals_in(node))
            case ast.Assign(targets, value):
                self.visit_all(value, *targets)
                has_lambda = any(isinstance(n, ast.Lambda) for n in ast.walk(value))
                if has_lambda and isinstance(targets[0], ast.Name):
                    self.needs[targets[0].id] = globals_in(value)
            case ast.AugAssign(ast.Name(name) as target, _, value):
                self.read([name])
                self.visit_all(value, target)
            case ast.For(target, values, body, otherwise):
                self.visit_all(values, target, *body, *otherwise)
            case ast.If(test, body, otherwise):
                self.visit(test)
                before = {*self.surely_bound}
                self.visit_all(*body)
                after_body, self.surely_bound = self.surely_bound, before
                self.visit_all(*otherwise)
                self.surely_bound &= after_body
            case _:
                self.generic_visit(node)


def rebound_names(sources: dict[str, str]) -> dict[str, list[str]]:
    """Each name that several cells bind, if a cell takes it or it is a function's.

    A reader may call any function from a cell of their own. Importing the same thing
    again changes nothing, so it does not count. Cells are known by their ids.
    """
    needs: dict[str, set[str]] = {}
    binders: dict[str, dict[str, str]] = defaultdict(dict)
    shared = set()
    for cell_id, source in sources.items():
        names = Names(source, needs)
        shared |= names.takes | names.defines
        for name, imported in names.binds.items():
            binders[name].setdefault(imported or cell_id, cell_id)
    return {n: [*binders[n].values()] for n in sorted(shared) if len(binders[n]) > 1}


class Watch:
    """Asks a kernel for fingerprints of what a cell takes, before and after it runs."""

    def __init__(self, kernel_client: Any) -> None:
        self.client = kernel_client
        self.needs: dict[str, set[str]] = {}
        self.made: set[str] = set()
        load = f"__import__('runpy').run_path({FINGERPRINT_FILE!r})"
        self.client.execute(f"_fingerprint = {load}['fingerprint']", silent=True)

    def fingerprints(self, names: set[str]) -> dict[str, str]:
        if not names:
            return {}
        asked = {name: f"_fingerprint({name})" for name in names}
        reply = self.client.execute(
            "", silent=True, user_expressions=asked, reply=True, timeout=60
        )
        found = {}
        for name, answer in reply["content"]["user_expressions"].items():
            if answer["status"] != "ok":
                raise RuntimeError(f"{name} has no fingerprint: {answer['evalue']}")
            found[name] = answer["data"]["text/plain"]
        return found

    @contextmanager
    def over(self, source: str) -> Iterator[list[str]]:
        """Run a cell in the block. The list then has the names that it changed."""
        names = Names(source, self.needs)
        taken = names.takes & self.made
        before = self.fingerprints(taken)
        changed: list[str] = []
        yield changed
        after = self.fingerprints(taken)
        changed += [name for name in sorted(taken) if before[name] != after[name]]
        self.made |= {name for name in names.surely_bound if not names.binds[name]}
