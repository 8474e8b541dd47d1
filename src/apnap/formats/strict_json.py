"""JSON from users' files: read strictly, checked with errors addressed by path, written tidily."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Collection, Iterable
from typing import Any, NoReturn

from apnap.core import json_limits
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted

_LINE_WIDTH = 100
_MOST_LISTED = 16


def parse_json(text: str, source: str) -> Any:
    """Refuses what `json` lets through: a key given twice, NaN and Infinity."""
    json_limits.check_size(text, source)
    try:
        value = json.loads(
            text, object_pairs_hook=_unique_keys, parse_float=_number, parse_constant=_no_constant
        )
    except json.JSONDecodeError as error:
        cause = f"is not JSON: {error.msg} (column {error.colno})"
        raise InvalidInput(f"{source}:{error.lineno}: {cause}") from None
    except _KeyTwice as twice:
        line = _line_of_repeated_key(text)
        raise InvalidInput(
            f"{source}:{line}: the key {quoted(twice.args[0])} is given twice"
        ) from None
    except RecursionError:
        raise json_limits.too_deep(source) from None
    except ValueError as error:
        raise InvalidInput(f"{source}: is not JSON: {str(error).partition(':')[0]}") from None
    json_limits.check_depth(value, source)
    return value


class _KeyTwice(Exception):
    pass


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _KeyTwice(key)
            seen.add(key)
    return mapping


def _number(text: str) -> int | float:
    """`2.0` is a whole number, as JSON Schema has it."""
    if math.isinf(number := float(text)):
        raise ValueError(f"{text[:40]} is too large a number")
    return int(number) if number.is_integer() else number


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _line_of_repeated_key(text: str) -> int:
    """The parser's hook is told no position, so the keys are found again, in the parser's order."""
    open_objects: list[tuple[set[str], list[int]]] = []
    for token in re.finditer(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[{}]', text):
        if token[0] == "{":
            open_objects.append((set(), []))
        elif token[0] == "}":
            if repeats := open_objects.pop()[1]:
                return text.count("\n", 0, repeats[0]) + 1
        elif token[2]:
            keys, repeats = open_objects[-1]
            key = json.loads(token[1])
            if key in keys:
                repeats.append(token.start())
            keys.add(key)
    return 1


class Node:
    """A value in a document. It knows its path, so that each complaint says where it is."""

    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: Any, key: str | int, parent: Node | None = None) -> None:
        """The root's key is the name of its file."""
        self.value = value
        self._key = key
        self._parent = parent

    @property
    def where(self) -> str:
        """Such as `my.json: cards[2].abilities[0]`."""
        steps, node = [], self
        while node._parent is not None:
            key = node._key
            is_plain = isinstance(key, str) and key.isidentifier()
            steps.append(
                f".{key}" if is_plain else f"[{key if isinstance(key, int) else quoted(key)}]"
            )
            node = node._parent
        path = "".join(reversed(steps)).removeprefix(".")
        return f"{node._key}: {path}" if path else str(node._key)

    def fail(self, cause: str) -> NoReturn:
        raise InvalidInput(f"{self.where}: {cause}")

    def expected(self, what: str) -> NoReturn:
        value = self.value
        if isinstance(value, (dict, list)):
            found = "an object" if isinstance(value, dict) else "a list"
        else:
            found = quoted(value) if isinstance(value, str) else json.dumps(value)[:40]
        self.fail(f"expected {what}, not {found}")

    def __getitem__(self, key: str) -> Node:
        if key not in self._mapping():
            self.fail(f"{key!r} is missing")
        return Node(self.value[key], key, self)

    def get(self, key: str, default: Any) -> Node:
        return Node(self._mapping().get(key, default), key, self)

    def entries(self) -> list[tuple[str, Node]]:
        return [(key, Node(value, key, self)) for key, value in self._mapping().items()]

    def only(self, keys: Collection[str]) -> Node:
        """Check that it is an object with no other keys."""
        for key in self._mapping():
            if key not in keys:
                self.fail(f"{quoted(key)} is not a field here{suggestion(key, keys)}")
        return self

    def items(self) -> list[Node]:
        if not isinstance(self.value, list):
            self.expected("a list")
        return [Node(value, index, self) for index, value in enumerate(self.value)]

    def integer(self, least: int | None = None, most: int | None = None) -> int:
        value = self.value
        if type(value) is not int:
            self.expected("a whole number")
        if (least is not None and value < least) or (most is not None and value > most):
            self.expected(f"a number from {least:,}" + ("" if most is None else f" to {most:,}"))
        return value

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            self.expected("true or false")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.expected("text in quotes")
        return self.value

    def index_in(self, names: tuple[str, ...]) -> int:
        name = self.text()
        if name not in names:
            self.fail(f"{quoted(name)} is not known here{suggestion(name, names)}")
        return names.index(name)

    def check_format(self, name: str, newest: int, what: str) -> int:
        """The version of a document that must be in the format `name`."""
        if not isinstance(self.value, dict) or self.value.get("format") != name:
            self.fail(f'is not {what}, which starts {{"format": "{name}", "version": {newest}, ...')
        version = self["version"].integer(1)
        if version > newest:
            self.fail(f"is in version {version} of its format: upgrade apnap, which reads {newest}")
        return version

    def _mapping(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            self.expected("an object")
        return self.value


def suggestion(word: str, valid: Iterable[str]) -> str:
    """The nearest valid spelling, or else all of them if they are few."""
    names = [name for name in valid if name]
    listed = f"; use one of {', '.join(names)}" if 0 < len(names) <= _MOST_LISTED else ""
    return did_you_mean(word, names) or listed


def format_json(value: Any) -> str:
    """Indented JSON in which whatever fits on one line stays on one."""
    return _formatted(value, "", 0) + "\n"


def _formatted(value: Any, indent: str, taken: int) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, (dict, list)) or len(indent) + taken + len(line) < _LINE_WIDTH:
        return line
    inner = indent + "  "
    if isinstance(value, list):
        if all(type(item) is int for item in value):
            return line
        lines = [inner + _formatted(item, inner, 0) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    heads = [json.dumps(key, ensure_ascii=False) + ": " for key in value]
    if len(value) == 1:  # A word's name shares its braces' lines with its fields.
        (only,) = value.values()
        return "{" + heads[0] + _formatted(only, indent, taken + len(heads[0]) + 2) + "}"
    lines = [
        inner + head + _formatted(item, inner, len(head))
        for head, item in zip(heads, value.values(), strict=True)
    ]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
