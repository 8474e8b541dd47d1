"""The names in a condition's code that are not the deck's."""

import ast

from apnap.goldfish.conditions.surface import STATE_METHODS
from apnap.goldfish.english.meaning import Note
from apnap.goldfish.english.names import DeckNames

_NAME_PARAMETERS = ("name", "source", "via")


def doubts_about(code: str, names: DeckNames) -> list[Note]:
    """The code must be valid."""
    found = [
        value.value
        for node in ast.walk(ast.parse(code))
        for value in _names_given(node)
        if isinstance(value, ast.Constant) and isinstance(value.value, str)
    ]
    return [note for name in dict.fromkeys(found) if (note := names.doubt_about(name))]


def _names_given(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(func=ast.Attribute(attr=method)) if method in STATE_METHODS:
            given = dict(zip(STATE_METHODS[method].parameters, node.args, strict=False))
            given |= {keyword.arg or "": keyword.value for keyword in node.keywords}
            return [given[name] for name in _NAME_PARAMETERS if name in given]
        case ast.Compare(left=left, comparators=[ast.Call(func=ast.Attribute(attr=method))]):
            return [left] if method.endswith(("_names", "_added_on", "_entered_on")) else []
        case ast.Compare(left=ast.Attribute(attr="name"), comparators=others):
            return others
        case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Attribute(attr=method)))):
            return node.args if method.endswith("_names") else []
    return []
