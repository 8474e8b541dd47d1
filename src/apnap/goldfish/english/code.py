"""Pieces of Python, joined with no more brackets than they need."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from apnap.goldfish.english.meaning import Amount


class Code(NamedTuple):
    """`word` is its outermost `and`, `or` or `not`, if it has one, and `parts` what that joins."""

    text: str
    word: str = ""
    parts: tuple["Code", ...] = ()

    def as_operand(self) -> str:
        return self.text if self.word in ("not", "") else f"({self.text})"


def joined(word: str, parts: Sequence[Code]) -> Code:
    flat = [each for part in parts for each in (part.parts if part.word == word else [part])]
    parts = tuple(dict.fromkeys(flat))
    if len(parts) == 1:
        return parts[0]
    return Code(f" {word} ".join(part.as_operand() for part in parts), word, parts)


def denied(code: Code) -> Code:
    if not code.word and code.text.endswith(" >= 1") and code.text.startswith(("state.", "sum(")):
        return Code(code.text.removesuffix(">= 1") + "< 1")
    if not code.word and re.fullmatch(r'"[^"]*" in [\w.()]+', code.text):
        return Code(code.text.replace('" in ', '" not in '))
    return Code(f"not {code.as_operand()}", "not")


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def one_of(subject: str, values: Sequence[str]) -> Code:
    if len(values) == 1:
        return Code(f"{subject} == {values[0]}")
    return Code(f"{subject} in ({', '.join(values)})")


def compared(number: str, amount: Amount) -> Code:
    if amount.least is None:
        return Code(f"{number} <= {amount.most}")
    if amount.most is None:
        return Code(f"{number} >= {amount.least}")
    if amount.least == amount.most:
        return Code(f"{number} == {amount.least}")
    return Code(f"{amount.least} <= {number} <= {amount.most}")


def ask(method: str, first: str | None = None, **named: object) -> str:
    """A call of the state's. What is None is left out."""
    given = [] if first is None else [first]
    given += [f"{name}={value}" for name, value in named.items() if value is not None]
    return f"state.{method}({', '.join(given)})"
