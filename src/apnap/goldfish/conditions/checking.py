"""The allow-list of syntax: what is not named here is refused, with its line."""

import ast

from apnap.core.spelling import quoted
from apnap.goldfish.conditions import library
from apnap.goldfish.conditions.errors import InvalidCode
from apnap.goldfish.conditions.meter import MAX_NUMBER
from apnap.goldfish.conditions.purity import check_names
from apnap.goldfish.conditions.questions import check_attributes

MAX_DEPTH = 60

_ALLOWED = (
    *(ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return, ast.Call, ast.keyword),
    *(ast.Assign, ast.AugAssign, ast.NamedExpr, ast.Expr, ast.Pass),
    *(ast.If, ast.IfExp, ast.For, ast.While, ast.Break, ast.Continue),
    *(ast.BoolOp, ast.boolop, ast.Compare, ast.cmpop, ast.BinOp, ast.operator),
    *(ast.UnaryOp, ast.Not, ast.USub, ast.UAdd),
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension),
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Load, ast.Store),
)
_SPELLINGS = {
    "AsyncFor": "async",
    "AsyncFunctionDef": "async",
    "AsyncWith": "async",
    "ClassDef": "class",
    "Delete": "del",
    "ImportFrom": "import",
    "Invert": "~",
    "JoinedStr": "an f-string",
    "LShift": "<<",
    "MatMult": "@",
    "RShift": ">>",
    "Starred": "unpacking with *",
    "TryStar": "try",
    "YieldFrom": "yield",
}


def check(module: ast.Module) -> None:
    """Raises InvalidCode. Annotations are removed, since they would be run."""
    for statement in module.body:
        _check_syntax(statement, statement.lineno, 0)
    _check_top_level(module)
    check_names(module)
    check_attributes(module)


def _check_syntax(node: ast.AST, line: int, depth: int) -> None:
    line = getattr(node, "lineno", line)
    if depth > MAX_DEPTH:
        raise InvalidCode(f"the code is nested more than {MAX_DEPTH} deep", line)
    _drop_annotations(node)
    if refused := _refusal(node):
        raise InvalidCode(f"{refused} is not allowed in a condition", line)
    for child in ast.iter_child_nodes(node):
        _check_syntax(child, line, depth + 1)


def _drop_annotations(node: ast.AST) -> None:
    if isinstance(node, ast.arg):
        node.annotation = None
    elif isinstance(node, ast.FunctionDef):
        node.returns = None
    for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
        for at, statement in enumerate(block if isinstance(block, list) else ()):
            if isinstance(statement, ast.AnnAssign) and statement.value:
                plain = ast.Assign([statement.target], statement.value)
                block[at] = ast.copy_location(plain, statement)  # type: ignore[index]


def _refusal(node: ast.AST) -> str | None:
    kind = type(node).__name__
    if not isinstance(node, _ALLOWED) or (
        isinstance(node, ast.operator) and kind not in library.OPERATORS
    ):
        return "an annotation here" if kind == "AnnAssign" else _SPELLINGS.get(kind, kind.lower())
    match node:
        case ast.FunctionDef(decorator_list=[_, *_]):
            return "a decorator"
        case ast.arguments() if node.vararg or node.kwarg or node.kwonlyargs or node.posonlyargs:
            return "a parameter with * or /"
        case ast.arguments() if not all(
            isinstance(d, (ast.Constant, ast.Name)) for d in node.defaults
        ):
            return "a default other than a number, a text or a name"
        case ast.keyword(arg=None):
            return "unpacking with **"
        case ast.Dict() if None in node.keys:
            return "unpacking with **"
        case ast.comprehension(is_async=1):
            return "async"
        case ast.Attribute(ctx=ast.Store()):
            return "setting an attribute"
        case ast.Subscript(ctx=ast.Store(), slice=ast.Slice()):
            return "setting a slice"
        case ast.Subscript(slice=ast.Tuple(elts=parts)) if ast.Slice in map(type, parts):
            return "a tuple of slices"
        case ast.Constant(value=int(number)) if number > MAX_NUMBER:
            return f"a number beyond {MAX_NUMBER:.0e}"
        case ast.Constant(value=value) if not isinstance(value, (str, int, float, type(None))):
            return f"the value {quoted(repr(value))}"
        case ast.Compare() if any(map(_compares_identity, node.ops, node.comparators)):
            return "`is` with anything but None, True or False"
        case ast.Call(func=ast.Name(id="next")) if ast.GeneratorExp not in map(type, node.args[:1]):
            return "next of anything but a generator expression"
    return None


def _compares_identity(comparison: ast.cmpop, right: ast.expr) -> bool:
    is_singleton = isinstance(right, ast.Constant) and isinstance(right.value, (bool, type(None)))
    return isinstance(comparison, (ast.Is, ast.IsNot)) and not is_singleton


def _check_top_level(module: ast.Module) -> None:
    for statement in module.body:
        match statement:
            case ast.FunctionDef() | ast.Expr(value=ast.Constant(value=str())):
                continue
            case ast.Assign(targets=[ast.Name()], value=value) if _is_literal(value):
                continue
        raise InvalidCode(
            "only functions and literal constants may stand outside a function", statement.lineno
        )
    for statement in module.body:
        if isinstance(statement, ast.FunctionDef) and statement.name == "check":
            if [parameter.arg for parameter in statement.args.args] != ["state"]:
                raise InvalidCode("check takes one parameter, named state", statement.lineno)
            if not any(isinstance(n, ast.Return) and n.value for n in ast.walk(statement)):
                raise InvalidCode("check returns nothing", statement.lineno)
            return
    raise InvalidCode("there is no `def check(state)`")


def _is_literal(node: ast.expr) -> bool:
    parts = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Load, ast.UnaryOp, ast.USub)
    if not all(isinstance(part, parts) for part in ast.walk(node)):
        return False
    try:
        ast.literal_eval(node)
    except (TypeError, ValueError):
        return False
    return True
