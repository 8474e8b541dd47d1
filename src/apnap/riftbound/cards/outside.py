"""JSON that others publish: card files, errata, ban lists and deck lists."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, Self

from apnap.core import json_limits
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.core.spelling import fold, quoted


@dataclass(frozen=True)
class Json:
    """A value that knows where it is. Fields that we do not read are left alone."""

    value: Any
    source: str
    path: str = ""

    @classmethod
    def read(cls, path: StrPath) -> Self:
        return cls.parse(read_text(path), str(path))

    @classmethod
    def parse(cls, text: str, source: str) -> Self:
        json_limits.check_size(text, source)
        try:
            return cls(json.loads(text), source)
        except json.JSONDecodeError as error:
            raise InvalidInput(f"{source}:{error.lineno}: is not JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise InvalidInput(
                f"{source}: is nested too deeply, or has too long a number"
            ) from None

    @property
    def where(self) -> str:
        return f"{self.source}: {self.path.lstrip('.')}" if self.path else self.source

    def expected(self, what: str) -> NoReturn:
        raise InvalidInput(f"{self.where}: expected {what}")

    def entries(self) -> dict[str, "Json"]:
        if not isinstance(self.value, dict):
            self.expected("an object")
        return {name: self[name] for name in self.value}

    def __getitem__(self, name: str) -> "Json":
        if not isinstance(self.value, dict):
            self.expected("an object")
        return Json(self.value.get(name), self.source, f"{self.path}.{name[:40]}")

    def get(self, name: str, default: Any) -> "Json":
        found = self[name]
        return Json(default, self.source, found.path) if found.value is None else found

    def items(self) -> list["Json"]:
        if not isinstance(self.value, list):
            self.expected("a list")
        return [Json(each, self.source, f"{self.path}[{n}]") for n, each in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str) or len(self.value) > 10_000:
            self.expected("text, of at most 10,000 characters")
        return self.value

    def name(self) -> str:
        if not (name := " ".join(self.text().split())):
            self.expected("a name")
        return name

    def one_of(self, words: Sequence[str]) -> str:
        if (word := fold(self.text())) not in words:
            self.expected(f"one of {', '.join(filter(None, words))}, not {quoted(self.value)}")
        return word

    def names(self) -> list[str]:
        return [each.name() for each in self.items()]

    def number(self, least: int = 0, most: int = 99) -> int:
        if type(self.value) not in (int, float) or self.value not in range(least, most + 1):
            self.expected(f"a whole number from {least} to {most}")
        return int(self.value)
