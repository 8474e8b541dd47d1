"""The operators, functions and methods that a condition may use, each paying its way.

Nothing here is lazy: `range`, `zip` and the like give lists. So every value has a size that can be
known before it is walked.
"""

import operator
from collections.abc import Callable
from functools import partial
from types import GeneratorType
from typing import Any

from apnap.goldfish.conditions.meter import (
    MAX_NUMBER,
    Meter,
    bounded,
    number_too_large,
    require_room,
)

Function = Callable[..., Any]

CHANGING_METHODS = frozenset(
    ("add", "append", "discard", "extend", "insert", "pop", "remove", "setdefault", "update")
)
READING_METHODS = frozenset(
    (
        *("casefold", "endswith", "find", "isdigit", "join", "lower", "partition", "replace"),
        *("split", "startswith", "strip", "title", "upper"),
        *("copy", "count", "index", "get", "items", "keys", "values"),
        *("difference", "intersection", "isdisjoint", "issubset", "issuperset", "union"),
    )
)
# These take the same time however large their owner is.
_QUICK_METHODS = frozenset(("add", "append", "discard", "get", "setdefault"))
_VIEWS = frozenset(("items", "keys", "values"))
_SEQUENCES = (str, list, tuple)


def _multiply(left: Any, right: Any) -> Any:
    for repeated, times in ((left, right), (right, left)):
        if isinstance(repeated, _SEQUENCES) and isinstance(times, int):
            require_room(len(repeated) * times)
    return left * right


def _remainder(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        raise TypeError("% does not format text here")
    return left % right


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int):
        if abs(base) > 1 and exponent > MAX_NUMBER.bit_length():
            raise number_too_large()
    return base**exponent


# By the names of their classes in `ast`.
OPERATORS: dict[str, Function] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": _multiply,
    "Div": operator.truediv,
    "FloorDiv": operator.floordiv,
    "Mod": _remainder,
    "Pow": _power,
    "BitAnd": operator.and_,
    "BitOr": operator.or_,
    "BitXor": operator.xor,
}


def operate(meter: Meter, name: str, left: Any, right: Any) -> Any:
    if type(left) is int and type(right) is int:
        result = OPERATORS[name](left, right)
        return result if -MAX_NUMBER <= result <= MAX_NUMBER else bounded(result)
    return bounded(meter.weighed(OPERATORS[name](meter.weighed(left), meter.weighed(right))))


def update_item(meter: Meter, name: str, owner: Any, key: Any, value: Any) -> None:
    """`owner[key] += value`."""
    owner[key] = operate(meter, name, owner[meter.weighed(key)], value)


def call_method(meter: Meter, name: str, owner: Any, /, *given: Any, **named: Any) -> Any:
    if type(owner) not in (str, list, tuple, set, dict):
        raise TypeError(f"{type(owner).__name__} has no method {name}")
    method = getattr(owner, name)
    for argument in (*given, *named.values()):
        meter.weighed(argument)
    if name in _QUICK_METHODS:
        if name != "get":
            require_room(len(owner))
        return method(*given, **named)
    meter.weighed(owner)
    if name == "join" and given:
        require_room(len(owner) * (len(given[0]) - 1))
    elif name == "replace" and len(given) > 1:
        require_room(owner.count(given[0]) * len(given[1]))
    result = method(*given, **named)
    return meter.weighed(list(result) if name in _VIEWS else result)


def _range(*bounds: int) -> list[int]:
    numbers = range(*bounds)
    require_room(len(numbers))
    return list(numbers)


def _sum(numbers: Any, start: float = 0) -> Any:
    if not isinstance(start, (int, float)):
        raise TypeError("sum adds only numbers")
    return bounded(sum(numbers, start))


def _round(number: float, ndigits: int | None = None) -> float:
    if ndigits is not None and abs(ndigits) > MAX_NUMBER.bit_length():
        raise number_too_large()
    return round(number, ndigits)


def _text(value: object = "") -> str:
    """Other values would show addresses in memory."""
    if value is not None and not isinstance(value, (str, int, float)):
        raise TypeError("str takes a number or text")
    return str(value)


def _listed(function: Function) -> Function:
    return lambda *given, **named: list(function(*given, **named))


def _paying(meter: Meter, function: Function, /, *given: Any, **named: Any) -> Any:
    for argument in (*given, *named.values()):
        meter.weighed(argument)
    return bounded(meter.weighed(function(*given, **named)))


def _consuming(meter: Meter, function: Function, values: Any, /, *rest: Any) -> Any:
    """A generator pays as it goes."""
    return function(values if type(values) is GeneratorType else meter.weighed(values), *rest)


def _ordering(meter: Meter, function: Function, /, *given: Any, **named: Any) -> Any:
    """The keys are all worked out, and paid for, before any two are compared."""
    key = named.pop("key", None)
    if key is None or not given:
        return _paying(meter, function, *given, **named)
    if function is sorted and len(given) > 1:
        raise TypeError("sorted takes one list")
    values = list(meter.weighed(given[0] if len(given) == 1 else given))
    keys = iter(meter.weighed([key(value) for value in values]))
    return function(values, key=lambda _: next(keys), **named)


def _applying(meter: Meter, function: Function, applied: Function, *lists: Any) -> list[Any]:
    return list(function(applied, *[list(meter.weighed(each)) for each in lists]))


# These use up a generator at once, and keep nothing of it.
CONSUMERS: dict[str, Function] = {"all": all, "any": any, "sum": _sum}
_PAYING: dict[str, Function] = {
    "dict": dict,
    "enumerate": _listed(enumerate),
    "float": float,
    "int": int,
    "list": list,
    "range": _range,
    "reversed": _listed(reversed),
    "round": _round,
    "set": set,
    "str": _text,
    "tuple": tuple,
    "zip": _listed(zip),
}


def functions(meter: Meter) -> dict[str, Function]:
    """The built-in functions, by name."""
    found: dict[str, Function] = {"abs": abs, "bool": bool, "len": len, "next": next}
    found |= {name: partial(_paying, meter, function) for name, function in _PAYING.items()}
    found |= {name: partial(_consuming, meter, function) for name, function in CONSUMERS.items()}
    found |= {each.__name__: partial(_ordering, meter, each) for each in (max, min, sorted)}
    return found | {each.__name__: partial(_applying, meter, each) for each in (filter, map)}


FUNCTION_NAMES = frozenset(functions(Meter()))
