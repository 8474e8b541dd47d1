"""A package's public names, each imported when it is first used."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load_on_use(package: dict[str, Any], homes: Mapping[str, str]) -> None:
    """`package` is its `globals()`, and `homes` has the module of each name."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        package[name] = getattr(import_module(homes[name]), name)
        return package[name]

    package["__getattr__"] = find
    package["__dir__"] = lambda: package["__all__"]
