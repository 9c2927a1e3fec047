"""Change a solution in small ways, one at a time, to test the tests that judge it.

A slip changes the text, as a slip of the pen would. A change of sign or of count is
right on some inputs, so it shows whether the tests' cases vary enough.
"""

import ast
from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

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
    code: str | None  # None if it is the solution itself, on every case that is tried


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


def first_line(node):
    return ast.unparse(node).splitlines()[0]


def numbered(change, seen):
    seen[change] += 1
    return change + f" #{seen[change]}" * (seen[change] > 1)


def slips(source):
    """Every slip in the source, apart from what it prints."""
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
            yield Mutant(numbered(change, seen), code)


# What a change of sign or of count calls, as it runs.

SIGNS = {"abs": abs, "clip": lambda value: value * (value > 0)}
RETURNED_SIGNS = SIGNS | {"minus": lambda value: -value}
NOTED = defaultdict(list)  # by site, the numbers that the solution had there


def is_numeric(value):
    is_numpy = isinstance(value, np.ndarray | np.generic)
    return value.dtype.kind in "if" if is_numpy else type(value) in (int, float)


def each_number(change, value):
    if type(value) in (list, tuple):
        return type(value)(each_number(change, item) for item in value)
    return change(value) if is_numeric(value) else value


def noting(site, value):
    NOTED[site].append(value)
    return value


def noting_signs(site, value):
    each_number(lambda number: noting(site, np.any(number < 0)), value)
    return value


def with_sign(name, value):
    return each_number(RETURNED_SIGNS[name], value)


def with_count(recount, count):
    return recount(count)


def first_items(recount, items):
    items = list(items)
    return items[: recount(len(items))]


def mean_with_count(recount, values, **axis):
    total = np.sum(values, **axis)
    return total / recount(np.size(values) // max(np.size(total), 1))


def noter(site):
    return partial(noting, site)


def constant(count):
    return lambda _: count


# Where those changes can be made.

HERE = f"__import__({__name__!r})"


class Site(NamedTuple):
    name: str  # a variable, "f()" for what f returns, or else the code
    helper: str  # the function above that makes the change
    place: tuple

    def change(self, helper, how):
        """Pass the value through a helper. `how` is the code of its first argument."""
        parent, field, index, _ = self.place
        node = getattr(parent, field)
        node = node if index is None else node[index]
        call = ast.parse(f"{HERE}.{helper}({how})", mode="eval").body
        if helper == "mean_with_count":
            call.args += node.args or [node.func.value]
            call.keywords = node.keywords
        else:
            call.args.append(node)
        put(parent, field, index, call)


def with_arguments_assigned(source):
    """Start each function with `x = x`, so an argument changes as any variable does."""
    tree = ast.parse(source)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            lines = [f"{given.arg} = {given.arg}" for given in function.args.args]
            function.body[:0] = ast.parse("\n".join(lines)).body
    return tree


def count_sites(place):
    parent, field, _, node = place
    match node:
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(attr="shape")):
            yield Site(first_line(node), "with_count", place)
        case ast.Call(ast.Attribute(attr="mean")):
            yield Site(f"count of {first_line(node)}", "mean_with_count", place)
        case ast.Name(name, ast.Load()) if first_line(parent) == f"{name} = {name}":
            yield Site(name, "with_count", place)
    if field == "iter" and not isinstance(node, ast.Tuple | ast.List):
        yield Site(f"count of {first_line(node)}", "first_items", place)


def sign_sites(place, function):
    match place:
        case _, _, _, ast.Constant() | ast.Call(ast.Attribute(attr="empty")):
            pass  # an empty array holds whatever was in that memory
        case ast.Return(), _, _, _:
            yield Site(f"{function.name}()", "with_sign", place)
        case ast.Assign([target]) | ast.AugAssign(target), "value", _, _:
            yield Site(first_line(target).strip("()"), "with_sign", place)
        case _, _, _, ast.BinOp(_, ast.Sub(), right) as difference:
            if not isinstance(right, ast.Constant):
                yield Site(first_line(difference), "with_sign", place)


def sites_in(tree):
    """Only a function has cases that could vary, so code outside one has no sites."""
    found = {}
    for function in ast.walk(tree):  # so an inner function has the last word
        if isinstance(function, ast.FunctionDef):
            for place in places(function):
                found[id(place[-1])] = *count_sites(place), *sign_sites(place, function)
    return [site for sites in found.values() for site in sites]


def noting_everything(source):
    """The solution, made to note its numbers at every site."""
    tree = with_arguments_assigned(source)
    # A mean is rebuilt from its parts, so those must be changed before it is.
    sites = list(enumerate(sites_in(tree)))
    for i, site in sorted(sites[::-1], key=lambda pair: pair[1].helper == "with_sign"):
        if site.helper == "with_sign":
            site.change("noting_signs", i)
        else:
            site.change(site.helper, f"{HERE}.noter({i})")
    return budgeted(ast.unparse(tree))


def changed_at(source, i, how):
    tree = with_arguments_assigned(source)
    site = sites_in(tree)[i]
    site.change(site.helper, how)
    return budgeted(ast.unparse(tree))


def signs_and_counts(source, noted):
    """A count becomes the one that the first case has, or the one that most have."""
    seen = Counter()
    for i, site in enumerate(sites_in(with_arguments_assigned(source))):
        if not (values := noted.get(i)):
            continue
        if site.helper == "with_sign":
            is_returned = isinstance(site.place[0], ast.Return)
            for sign in RETURNED_SIGNS if is_returned else SIGNS:
                is_idle = sign in SIGNS and not any(values)
                code = None if is_idle else changed_at(source, i, repr(sign))
                yield Mutant(numbered(f"{sign}({site.name})", seen), code)
        elif all(is_numeric(n) and isinstance(n, int | np.integer) for n in values):
            change = numbered(f"{site.name} -> a constant", seen)
            if site.helper == "first_items":  # the longest loop's count stops none
                values = [n for n in values if n < max(values)] or values
            [(usual, _)] = Counter(values).most_common(1)
            for count in sorted({values[0], usual}):
                yield Mutant(change, changed_at(source, i, f"{HERE}.constant({count})"))


def mutants(source, is_accepted):
    """Every mutant of the source, which must itself be accepted."""
    NOTED.clear()
    assert is_accepted(noting_everything(source)), "The solution is refused."
    return [*slips(source), *signs_and_counts(source, dict(NOTED))]


def survivors(source, is_accepted):
    """The changes that go unnoticed."""
    tried = mutants(source, is_accepted)
    assert tried, "The solution has nothing to change."
    return {change for change, code in tried if code is None or is_accepted(code)}


# Why a number can never be negative.
COUNT = "It is a count, a position or a node's number."
SHARE = "It is a share, a probability or a weight."
LOSS = "It is an impurity, a loss or a cost, or how far a split lowers one."
BINARY = "The task says that the labels are zero and one."
SETTING = "The task allows it no value below zero."


def unsigned(names_by_reason):
    """The changes that do nothing to values that can never be negative."""
    names = [
        name.partition(" #") for group in names_by_reason.values() for name in group
    ]
    return {f"{sign}({name}){mark}{n}" for name, mark, n in names for sign in SIGNS}
