"""Checks every attribute against the allow-list, and each question to the state for sense."""

import ast
from inspect import Signature

from apnap.core.spelling import did_you_mean, quoted
from apnap.goldfish.conditions.errors import InvalidCode
from apnap.goldfish.conditions.library import CHANGING_METHODS, READING_METHODS
from apnap.goldfish.conditions.surface import (
    CARD_ATTRIBUTES,
    CHOICES,
    STATE_ATTRIBUTES,
    STATE_METHODS,
    STATE_NAMES,
)

_METHODS = CHANGING_METHODS | READING_METHODS | set(STATE_METHODS)
_ATTRIBUTES = STATE_ATTRIBUTES | CARD_ATTRIBUTES
_WANTED = {
    **dict.fromkeys(("name", "source", "via", "kind", "via_kind"), (str, "a text")),
    **dict.fromkeys(("turn", "min_turn", "max_turn", "n"), (int, "a whole number")),
    **dict.fromkeys(("token", "land", "creature"), (bool, "True or False")),
}
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict)


def check_attributes(module: ast.Module) -> None:
    calls = {node.func: node for node in ast.walk(module) if isinstance(node, ast.Call)}
    tests = {test for call in calls.values() for test in _tests_given(call)}
    for node in ast.walk(module):
        if not isinstance(node, ast.Attribute):
            continue
        name, line = node.attr, node.end_lineno or node.lineno
        is_of_state = isinstance(node.value, ast.Name) and node.value.id == "state"
        known = STATE_NAMES if is_of_state else _METHODS | _ATTRIBUTES
        if name not in known:
            lack = "state has no" if is_of_state else "a condition cannot use the attribute"
            raise InvalidCode(f"{lack} {quoted(name)}{did_you_mean(name, sorted(known))}", line)
        if name in _ATTRIBUTES:
            if node in calls:
                raise InvalidCode(f"{name} is an attribute: write it without ()", line)
        elif node in tests and name in STATE_METHODS:
            raise InvalidCode(f"{name} is a method: write lambda t: state.{name}(t)", line)
        elif node not in calls:
            raise InvalidCode(f"{name} is a method: call it, as in {name}()", line)
        elif name in STATE_METHODS:
            _check_arguments(name, calls[node], STATE_METHODS[name])


def _tests_given(call: ast.Call) -> list[ast.expr]:
    is_of_turns = isinstance(call.func, ast.Attribute) and call.func.attr.endswith("_turn")
    return call.args if is_of_turns else []


def _check_arguments(method: str, call: ast.Call, signature: Signature) -> None:
    named = {keyword.arg or "": keyword.value for keyword in call.keywords}
    usage = f"{method}({', '.join(signature.parameters)})"
    for name in named:
        if name not in signature.parameters:
            hint = did_you_mean(name, signature.parameters)
            raise InvalidCode(f"{usage} has no argument {quoted(name)}{hint}", call.lineno)
    try:
        given = signature.bind(*call.args, **named).arguments
    except TypeError as error:
        raise InvalidCode(f"{usage}: {error}", call.lineno) from None
    for name, value in given.items():
        is_optional = signature.parameters[name].default is None
        if isinstance(value, ast.Constant) and value.value is None and is_optional:
            continue
        if wanted := _mismatch(name, value):
            raise InvalidCode(f"{usage}: {name} must be {wanted}", value.lineno)


def _mismatch(name: str, value: ast.expr) -> str | None:
    """What the parameter takes, if the argument is plainly something else."""
    if name == "pred":
        if isinstance(value, ast.Lambda):
            parameters, defaults = len(value.args.args), len(value.args.defaults)
            is_fit = parameters >= 1 >= parameters - defaults
        else:
            is_fit = not isinstance(value, (ast.Constant, ast.Compare, *_COLLECTIONS))
        return None if is_fit else "a function of one argument"
    kind, wanted = _WANTED[name]
    if isinstance(value, (ast.Lambda, *_COLLECTIONS)):
        return wanted
    if not isinstance(value, ast.Constant):
        return None
    if type(value.value) is not kind:
        return wanted
    if name in CHOICES and value.value not in CHOICES[name]:
        return f"one of {', '.join(CHOICES[name])}{did_you_mean(str(value.value), CHOICES[name])}"
    return None
