"""The words that the engine has, and their fields.

Compiled dataclasses lose their field types and docstrings, so those are read from the `.py` files,
which ship beside the compiled code. Only the modules whose words are used are imported and parsed.
"""

from __future__ import annotations

import ast
import dataclasses
import functools
import importlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from apnap import engine
from apnap.engine.state.abilities import Ability, Resolvable
from apnap.engine.state.words import Word

_ENGINE = Path(engine.__file__).parent
_PLAIN_TYPES: dict[str, type] = {"int": int, "bool": bool, "str": str}

F = TypeVar("F", bound=Callable[..., Any])


def _cached(function: F) -> F:
    """`functools.cache`, but the function keeps its signature."""
    return cast(F, functools.cache(function))


class Shape(NamedTuple):
    """A field's type: `of` is int, bool, str, a class of words, or for a list its items' shape."""

    of: type | Shape
    is_optional: bool = False


class Field(NamedTuple):
    name: str
    shape: Shape
    default: Any  # dataclasses.MISSING if there is none
    is_positional: bool

    @property
    def is_required(self) -> bool:
        return self.default is dataclasses.MISSING


@_cached
def name_of(cls: type) -> str:
    return _snake_case(cls.__name__)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


@_cached
def _homes() -> dict[str, list[tuple[str, str]]]:
    """The module and name of each of the engine's subclasses, by its name in snake case."""
    homes: dict[str, list[tuple[str, str]]] = {}
    for path in sorted(_ENGINE.rglob("*.py")):
        module = ".".join([engine.__name__, *path.relative_to(_ENGINE).with_suffix("").parts])
        for name in re.findall(r"\nclass (\w+)\(", path.read_text(encoding="utf-8")):
            homes.setdefault(_snake_case(name), []).append((module, name))
    return homes


def classes_named(name: str) -> list[type[Word]]:
    """The words and kinds of word with a name. A test sees to it that there is at most one."""
    found = [getattr(importlib.import_module(home), cls) for home, cls in _homes().get(name, ())]
    return [cls for cls in found if issubclass(cls, Word)]


@functools.lru_cache(maxsize=4096)
def word_named(name: str) -> type[Word] | None:
    return next((cls for cls in classes_named(name) if not is_kind(cls)), None)


def all_classes() -> list[type[Word]]:
    """Every word and kind of word, by name. This imports the whole vocabulary."""
    return [cls for name in sorted(_homes()) for cls in classes_named(name)]


def public_words(kind: type = Word) -> list[type[Word]]:
    """The words of a kind that the manual offers. Saves may hold the rules' own words too."""
    return [
        cls
        for cls in all_classes()
        if issubclass(cls, kind)
        and not is_kind(cls)
        and not cls.__name__.startswith("_")
        and ".rules." not in cls.__module__
    ]


@_cached
def is_kind(cls: type) -> bool:
    """Whether it is only a base for words, such as `Effect`: it leaves a method to them."""
    if cls in (Ability, Resolvable) or not dataclasses.is_dataclass(cls):
        return True
    return any(
        isinstance(method, ast.FunctionDef)
        and isinstance(method.body[-1], ast.Raise)
        and ast.unparse(method.body[-1]) == "raise NotImplementedError"
        for method in _definition(cls).body
    )


def values_in(word: Word) -> Iterator[tuple[str, object]]:
    """Each field's name and value. A list gives each of its items."""
    for name in getattr(word, "__dataclass_fields__", ()):
        value = getattr(word, name)
        for item in value if isinstance(value, tuple) else (value,):
            yield name, item


def is_structure(cls: type) -> bool:
    """Whether it is the only word of its kind, such as `Cost`, and so goes without its name."""
    return cls.__mro__[1] is Word and not is_kind(cls)


def kind_of(cls: type[Word]) -> type[Word]:
    """Its most general kind, such as `Effect` or `Ability`."""
    return next(base for base in cls.__mro__ if base.__mro__[1] is Word)


def documentation(cls: type) -> str:
    return ast.get_docstring(_definition(cls)) or ""


@_cached
def fields_of(cls: type) -> dict[str, Field]:
    """In the order in which they are written: the word's own first, and display text last."""
    annotations = {
        line.target.id: line.annotation
        for definition in _lineage(cls)
        for line in definition.body
        if isinstance(line, ast.AnnAssign) and isinstance(line.target, ast.Name)
    }
    declared = [field for field in dataclasses.fields(cls) if field.init]
    declared.sort(key=lambda field: (not field.repr, field.kw_only is True))
    return {
        field.name: Field(
            field.name, _shape(annotations[field.name]), field.default, field.kw_only is not True
        )
        for field in declared
    }


@_cached
def lone_field(cls: type) -> Field | None:
    """The field whose value may stand for the whole word, if any: its first."""
    first, *others = *fields_of(cls).values(), None
    if first is None or not first.is_positional or any(f and f.is_required for f in others):
        return None
    return first


@_cached
def constants_of(cls: type) -> dict[str, Word]:
    """The shared instances beside a word's class, such as ANYTHING, by their repr."""
    values = vars(importlib.import_module(cls.__module__)).values()
    return {repr(value): cast(Word, value) for value in values if type(value) is cls}


def _shape(annotation: ast.expr) -> Shape:
    match annotation:
        case ast.Constant(str(quoted)):
            return _shape(ast.parse(quoted, mode="eval").body)
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return Shape(_shape(inner).of, is_optional=True)
        case ast.Subscript(ast.Name("tuple"), ast.Tuple([item, ast.Constant()])):
            return Shape(_shape(item))
        case ast.Name(name) if name in _PLAIN_TYPES:
            return Shape(_PLAIN_TYPES[name])
        case ast.Name(name) if classes := classes_named(_snake_case(name)):
            return Shape(classes[0])
    raise TypeError(f"a word cannot have a field of type {ast.unparse(annotation)}")


def _lineage(cls: type) -> list[ast.ClassDef]:
    return [_definition(base) for base in reversed(cls.__mro__[:-1])]


def _definition(cls: type) -> ast.ClassDef:
    return _classes_in(cls.__module__)[cls.__name__]


@_cached
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    path = _ENGINE.joinpath(*module.split(".")[2:]).with_suffix(".py")
    body = ast.parse(path.read_text(encoding="utf-8")).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}
