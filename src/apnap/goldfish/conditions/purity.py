"""Checks a condition's names: each is known, none recurs, and no change outlives a call."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

from apnap.core.spelling import did_you_mean, quoted
from apnap.goldfish.conditions.errors import InvalidCode
from apnap.goldfish.conditions.library import CHANGING_METHODS, FUNCTION_NAMES
from apnap.goldfish.conditions.surface import STATE_NAMES

_NEW = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.BinOp)
_MAKERS = ("dict", "list", "set", "sorted")


def check_names(module: ast.Module) -> None:
    """No name hides a built-in or a top-level one, so those mean the same everywhere."""
    shared = set(FUNCTION_NAMES)
    for statement in module.body:
        for node in statement.targets if isinstance(statement, ast.Assign) else [statement]:
            if name := _name_bound(node):
                _check_free(name, node, shared)
                shared.add(name)
    for function in module.body:
        if isinstance(function, ast.FunctionDef):
            _check_function(function, shared)
    _check_no_recursion(module)


def _name_bound(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
            return name
    return None


def _check_free(name: str, node: ast.AST, taken: set[str]) -> None:
    line = getattr(node, "lineno", 1)
    if name.startswith("__"):
        raise InvalidCode(f"the name {quoted(name)} is not allowed in a condition", line)
    if name in taken:
        raise InvalidCode(f"the name {quoted(name)} is taken: choose another", line)


def _check_function(function: ast.FunctionDef, shared: set[str]) -> None:
    for default in function.args.defaults:
        if not isinstance(default, ast.Constant):
            raise InvalidCode("a default here must be a number or a text", default.lineno)
    nodes = list(ast.walk(function))[1:]
    bindings: dict[str, list[ast.AST]] = defaultdict(list)
    for node in nodes:
        if name := _name_bound(node):
            _check_free(name, node, shared)
            bindings[name].append(node)
    to_new_values = set(map(_target_of_new_value, nodes))
    own = {name for name, places in bindings.items() if to_new_values.issuperset(places)}
    for node in nodes:
        match node:
            case ast.Name(id=name) if name not in shared and name not in bindings:
                hint = did_you_mean(name, [*shared, *bindings])
                if name in STATE_NAMES:
                    hint = f"; did you mean state.{name}?"
                raise InvalidCode(f"the name {quoted(name)} is unknown{hint}", node.lineno)
            case ast.Subscript(value=changed, ctx=ast.Store()):
                _check_own(changed, own)
            case ast.Attribute(value=changed) if node.attr in CHANGING_METHODS:
                _check_own(changed, own)


def _target_of_new_value(node: ast.AST) -> ast.AST | None:
    match node:
        case ast.AugAssign(target=target):
            return target
        case ast.Assign(targets=[target], value=ast.Call(func=ast.Name(id=maker))):
            return target if maker in _MAKERS else None
        case ast.Assign(targets=[target], value=value) if isinstance(value, _NEW):
            return target
    return None


def _check_own(changed: ast.expr, own: set[str]) -> None:
    if not (isinstance(changed, ast.Name) and changed.id in own):
        raise InvalidCode(
            f"{quoted(ast.unparse(changed))} cannot be changed: a function may change only a"
            " variable that holds its own new list, set or dict, as after `names = list(...)`",
            changed.lineno,
        )


def _check_no_recursion(module: ast.Module) -> None:
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    uses = {
        function.name: [node.id for node in ast.walk(function) if isinstance(node, ast.Name)]
        for function in functions
    }
    for function in functions:
        if "check" in uses[function.name]:
            raise InvalidCode("check cannot be called", function.lineno)
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        looping = next(function for function in functions if function.name in error.args[1])
        raise InvalidCode(f"{looping.name} leads back to itself", looping.lineno) from None
