"""Counts what one call of a condition spends.

Whatever walks or copies a value is charged for its size beforehand. Building a value takes a step
for each item in it, so the limit on steps bounds all the memory too.
"""

import time
from typing import Any, TypeVar

from apnap.goldfish.conditions.errors import LimitExceeded

MAX_STEPS = 1_000_000
MAX_ITEMS = 100_000
MAX_NESTING = 20
MAX_NUMBER = 10**18
MAX_SECONDS = 2.0

_INSTALMENT = 2_000
_SHORT_TEXT = 64
_STEPS_OF_AN_EVENT = 10
_CONTAINERS = frozenset((list, tuple, set, frozenset))
_Value = TypeVar("_Value")


class Meter:
    """Steps are handed out in instalments, so that a call which needs few only resets `left`."""

    __slots__ = ("_started", "_used", "left")

    def __init__(self) -> None:
        self.restart()
        self._started = 0.0

    def restart(self) -> None:
        self.left = _INSTALMENT
        self._used = 0

    def spend(self, steps: int) -> bool:
        """True, so that it can stand as a comprehension's filter."""
        self.left -= steps
        if self.left < 0:
            self._refill()
        return True

    def _refill(self) -> None:
        if not self._used:
            self._started = time.thread_time()
        self._used += _INSTALMENT - self.left
        self.left = _INSTALMENT
        if self._used > MAX_STEPS:
            raise LimitExceeded(f"the condition takes more than {MAX_STEPS:,} steps")
        # A question to the state is a few steps however long the game's history is.
        if time.thread_time() - self._started > MAX_SECONDS:
            raise LimitExceeded(f"the condition takes more than {MAX_SECONDS:g} seconds")

    def weighed(self, value: _Value) -> _Value:
        """Pays for a walk through all of `value`, counting a shared part each time it is met."""
        if not (type(value) is int or (isinstance(value, str) and len(value) < _SHORT_TEXT)):
            self.spend(_size(value, 0))
        return value

    def received(self, answer: list[Any]) -> list[Any]:
        """Pays for a list that the state has made."""
        self.spend(_STEPS_OF_AN_EVENT * len(answer))
        return answer

    def searched(self, value: _Value) -> _Value:
        """Pays for `in`."""
        return value if type(value) in (set, dict) else self.weighed(value)


def require_room(items: int) -> None:
    if items > MAX_ITEMS:
        raise LimitExceeded(
            f"the condition needs too much memory: a value has more than {MAX_ITEMS:,} items"
        )


def bounded(value: _Value) -> _Value:
    if isinstance(value, int) and not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise number_too_large()
    return value


def number_too_large() -> LimitExceeded:
    return LimitExceeded(f"the condition makes a number beyond {MAX_NUMBER:.0e}")


def _size(value: Any, depth: int) -> int:
    """A text counts as one item for every 8 letters."""
    kind = type(value)
    if kind is str:
        require_room(len(value))
        return 1 + (len(value) >> 3)
    if kind is dict:
        value = [*value, *value.values()]
    elif kind not in _CONTAINERS:
        return 1
    if depth > MAX_NESTING:
        raise LimitExceeded(f"the condition nests values more than {MAX_NESTING} deep")
    size = 1
    for item in value:
        size += 1 if type(item) is int else _size(item, depth + 1)
        if size > MAX_ITEMS:
            require_room(size - 1)
    return size
