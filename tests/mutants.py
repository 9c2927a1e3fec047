"""Change a solution in small ways, one at a time, to test the tests that judge it."""

import ast
from collections import Counter
from typing import NamedTuple

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
PAIRS = "min max, argmin argmax, minimum maximum, any all, floor ceil, sum mean, "
PAIRS += "log log2, zeros ones, median mean, left right"
NAMES = [pair.split() for pair in PAIRS.split(", ")]
MOST_STEPS = 100  # of a while loop, of which no solution needs half


class Mutant(NamedTuple):
    change: str  # such as "a < b -> a <= b"
    code: str


class Budgeted(ast.NodeTransformer):
    """Make a loop fail after so many steps. A clock would differ from run to run."""

    def visit_While(self, loop):
        self.generic_visit(loop)
        template = f"for _step in range({MOST_STEPS}): pass\nelse: raise TimeoutError"
        [counted] = ast.parse(template).body
        counted.body = [ast.If(loop.test, loop.body, [*loop.orelse, ast.Break()])]
        return counted


def budgeted(source):
    return ast.unparse(Budgeted().visit(ast.parse(source)))


def but(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def by_one(node):
    return [ast.BinOp(node, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub())]


def swaps(items):
    """The list with each pair of neighbours swapped."""
    for i in range(len(items) - 1):
        yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]


def opposites(name):
    return [b if name == a else a for a, b in NAMES if name in (a, b)]


def variants(node):
    """What could stand in this node's place, after a slip."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.BinOp(left, op, right):
            yield from (but(node, op=new()) for new in OPERATORS.get(type(op), []))
            if isinstance(op, ast.Sub | ast.Div):
                yield but(node, left=right, right=left)
        case ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(node, op=new()) for new in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for new in OPERATORS[type(op)]:
                    yield but(node, ops=[*ops[:i], new(), *ops[i + 1 :]])
        case ast.Call(ast.Name("range"), [*start, stop]):
            yield from (but(node, args=[*start, new]) for new in by_one(stop))
        case ast.Call(ast.Name("len")):
            yield from by_one(node)
        case ast.Call(function, arguments):
            field = "attr" if isinstance(function, ast.Attribute) else "id"
            name = getattr(function, field, None)
            if name not in ("min", "max"):  # where the order means nothing
                yield from (but(node, args=new) for new in swaps(arguments))
            for other in opposites(name):
                yield but(node, func=but(function, **{field: other}))
        case ast.Name("left" | "right" as side, ast.Load()):
            yield but(node, id=opposites(side)[0])
        case ast.Attribute(attr="left" | "right" as side):
            yield but(node, attr=opposites(side)[0])


def is_print(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def places(node):
    """Each node below this one, as its parent, a field and an index or None."""
    for field, value in ast.iter_fields(node):
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, child in children:
            if isinstance(child, ast.AST) and not is_print(child):
                yield node, field, index, child
                yield from places(child)


def put(parent, field, index, child):
    if index is None:
        setattr(parent, field, child)
    else:
        getattr(parent, field)[index] = child


def mutants(source):
    """Every mutant of the source, apart from what it prints."""
    tree = ast.parse(source)
    seen = Counter()
    for parent, field, index, node in list(places(tree)):
        # A number or a name alone would not say where it is.
        is_bare = isinstance(node, ast.Constant | ast.Name)
        for new in list(variants(node)):
            before = first_line(parent if is_bare else node)
            put(parent, field, index, new)
            change = f"{before} -> {first_line(parent if is_bare else new)}"
            code = budgeted(ast.unparse(tree))
            put(parent, field, index, node)
            seen[change] += 1
            yield Mutant(change + f" #{seen[change]}" * (seen[change] > 1), code)


def first_line(node):
    return ast.unparse(node).splitlines()[0]


def survivors(source, is_accepted):
    """The changes that go unnoticed. The source itself must be accepted."""
    assert is_accepted(budgeted(source)), "The solution is refused."
    tried = list(mutants(source))
    assert tried, "The solution has nothing to change."
    return {mutant.change for mutant in tried if is_accepted(mutant.code)}
