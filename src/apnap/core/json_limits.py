"""Limits on JSON, whose values can take thirty times the memory of their text."""

from typing import Any

from apnap.core.errors import InvalidInput

# The largest goldfish run has about 4,000,000, and a save nine for each move.
MAX_VALUES = 5_000_000
MAX_DEPTH = 256  # Card JSON takes up to three levels for a word.


def check_size(text: str, source: str) -> None:
    """Before it is parsed. Each value follows one of these marks, and few strings hold any."""
    if len(text) > MAX_VALUES and sum(map(text.count, ",[{")) > MAX_VALUES:
        raise InvalidInput(f"{source}: has more than the limit of {MAX_VALUES:,} values")


def check_depth(value: Any, source: str) -> None:
    """The parser's own limit is the stack's, which leaves none for whatever walks the value."""
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise too_deep(source)


def too_deep(source: str) -> InvalidInput:
    return InvalidInput(f"{source}: is nested too deeply: the limit is {MAX_DEPTH} levels")
