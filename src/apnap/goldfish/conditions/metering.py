"""Rewrites checked code so that whatever can repeat or grow goes through the meter.

What is bounded by the size of the code and of the game is left as it is, and so runs at full speed.
"""

import ast
from functools import partial
from typing import Any

from apnap.goldfish.conditions import library
from apnap.goldfish.conditions.meter import Meter
from apnap.goldfish.conditions.surface import LISTING_METHODS, STATE_METHODS

_STEPS_OF_A_QUESTION = 20
_LAZY = (*library.CONSUMERS, "next")
_MODEST_METHODS = ("casefold", "count", "endswith", "lower", "split", "startswith", "upper")

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def guards(meter: Meter) -> dict[str, Any]:
    """What rewritten code calls, under names that no code can spell."""
    return {
        "<spend>": meter.spend,
        "<weighed>": meter.weighed,
        "<received>": meter.received,
        "<searched>": meter.searched,
        "<operate>": partial(library.operate, meter),
        "<update>": partial(library.update_item, meter),
        "<method>": partial(library.call_method, meter),
    }


def metered(module: ast.Module) -> ast.Module:
    _Metering().visit(module)
    return ast.fix_missing_locations(module)


def needs_meter(module: ast.Module) -> bool:
    """Whether rewritten code can spend anything."""
    return any(
        node.id.startswith("<") or node.id in library.FUNCTION_NAMES - {"len", "bool", "abs"}
        for node in ast.walk(module)
        if isinstance(node, ast.Name)
    )


def _guard(name: str, at: ast.AST, *arguments: ast.expr | str | int) -> ast.Call:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(ast.Name(f"<{name}>", ast.Load()), given, []), at)


def _is_question(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and node.func.attr in STATE_METHODS
    )


def _spending(node: ast.AST) -> ast.Call:
    """Pays for one pass through all of `node`."""
    parts = [part for part in ast.walk(node) if isinstance(part, (ast.expr, ast.stmt))]
    steps = sum(_STEPS_OF_A_QUESTION if _is_question(part) else 1 for part in parts)
    return _guard("spend", node, steps)


def _is_small(node: ast.expr) -> bool:
    """Whether its value is written in the code, is a truth or a count, or is the game's own."""
    if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
        return all(map(_is_small, node.elts))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id in ("len", "bool", "<received>")
    simple = (ast.Constant, ast.Attribute, ast.Compare, ast.UnaryOp, ast.Lambda)
    return isinstance(node, simple) or _is_of_the_game(node)


def _is_of_the_game(node: ast.expr) -> bool:
    """Such as `c.name`, `state.hand_names()` or `c.type_line.lower()`."""
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=method), keywords=[]) if (
            method in _MODEST_METHODS
        ):
            return _is_of_the_game(owner) and all(map(_is_small, node.args))
    return isinstance(node, ast.Attribute) or _is_question(node)


def _questions_in(node: ast.AST) -> int:
    return sum(map(_is_question, ast.walk(node)))


def _weighed(node: ast.expr, guard: str = "weighed") -> ast.expr:
    return node if _is_small(node) else _guard(guard, node, node)


class _Metering(ast.NodeTransformer):
    def __init__(self) -> None:
        self._repeats = 0
        self._as_written: set[ast.AST] = set()

    def _visit_repeated(self, node: ast.AST) -> ast.Call:
        spending = _spending(node)
        self._repeats += 1
        self.generic_visit(node)
        self._repeats -= 1
        return spending

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name == "check":
            return self.generic_visit(node)
        return self._visit_loop(node)

    def _visit_loop(self, node: ast.For | ast.While | ast.FunctionDef) -> ast.AST:
        spending = self._visit_repeated(node)
        node.body.insert(0, ast.copy_location(ast.Expr(spending), node))
        return node

    visit_For = visit_While = _visit_loop  # noqa: N815

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        is_bounded = node in self._as_written and not self._repeats
        spending = self._visit_repeated(node)
        if not is_bounded:
            node.body = ast.BoolOp(ast.And(), [spending, node.body])
        return node

    def _visit_comprehension(self, node: Comprehension) -> ast.AST:
        first, *others = node.generators
        is_once = not others and not self._repeats
        is_bounded = is_once and _is_question(first.iter) and _questions_in(node) == 1
        # The first list is asked for only once.
        asked, first.iter = self.visit(first.iter), ast.Constant(None)
        spending = self._visit_repeated(node)
        first.iter = asked
        for loop in () if is_bounded else node.generators:
            loop.ifs.insert(0, spending)
        if isinstance(node, ast.SetComp):
            node.elt = _weighed(node.elt)
        elif isinstance(node, ast.DictComp):
            node.key = _weighed(node.key)
        elif isinstance(node, ast.GeneratorExp) and node not in self._as_written:
            return ast.copy_location(ast.ListComp(node.elt, node.generators), node)
        return node

    visit_ListComp = visit_SetComp = _visit_comprehension  # noqa: N815
    visit_DictComp = visit_GeneratorExp = _visit_comprehension  # noqa: N815

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = node.func
        if isinstance(called, ast.Name) and called.id in _LAZY:
            # Only here is a generator used up at once, so that no other code ever holds one.
            self._as_written.update(a for a in node.args[:1] if isinstance(a, ast.GeneratorExp))
        elif _is_question(node):
            # The state calls a test once for each card or event, and the game bounds those.
            self._as_written.update(
                argument
                for argument in (*node.args, *(keyword.value for keyword in node.keywords))
                if isinstance(argument, ast.Lambda) and not _questions_in(argument)
            )
        self.generic_visit(node)
        if _is_question(node):
            node.args = [_weighed(argument) for argument in node.args]
            for keyword in node.keywords:
                keyword.value = _weighed(keyword.value)
            if self._repeats and getattr(called, "attr", "") in LISTING_METHODS:
                return _guard("received", node, node)
        elif isinstance(called, ast.Attribute) and not _is_of_the_game(node):
            guarded = _guard("method", node, called.attr, called.value, *node.args)
            guarded.keywords = node.keywords
            return guarded
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _guard("operate", node, type(node.op).__name__, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """`+=` makes a new value, so it cannot change a constant or a list of the state's."""
        name, target, value = type(node.op).__name__, node.target, self.visit(node.value)
        if isinstance(target, ast.Subscript):
            owner, key = self.visit(target.value), self.visit(target.slice)
            update = _guard("update", node, name, owner, key, value)
            return ast.copy_location(ast.Expr(update), node)
        assert isinstance(target, ast.Name)
        result = _guard("operate", node, name, ast.Name(target.id, ast.Load()), value)
        return ast.copy_location(ast.Assign([target], result), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        for at, comparison in enumerate(node.ops):
            left, right = operands[at : at + 2]
            if isinstance(comparison, (ast.In, ast.NotIn)):
                if isinstance(right, ast.Set) or not _is_small(right):  # The left may be hashed.
                    operands[at : at + 2] = _weighed(left), _weighed(right, "searched")
            elif not _is_small(left):  # A comparison ends with the smaller of its sides.
                operands[at + 1] = _weighed(right)
        node.left, *node.comparators = operands
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            node.value = _guard("weighed", node, node.value)
        else:
            node.slice = _weighed(node.slice)
        return node

    def visit_Set(self, node: ast.Set) -> ast.AST:
        self.generic_visit(node)
        node.elts = [_weighed(element) for element in node.elts]
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        node.keys = [key and _weighed(key) for key in node.keys]
        return node
