"""The forms in which names, costs and types are both stored and searched for."""

import re
from collections.abc import Iterable

from apnap.core.spelling import fold

COLORS = "WUBRG"

_SYMBOL = re.compile(r"\{([^{}]*)\}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """PostgreSQL's text holds no NUL, and UTF-8 no lone surrogate."""
    return _UNSTORABLE.search(text) is None


def cost_key(costs: Iterable[str]) -> str:
    """Each face's cost between bars, with its symbols in one order however they were written."""
    return "|" + "".join(" ".join(_symbols(cost)) + "|" for cost in costs)


def _symbols(cost: str) -> list[str]:
    return sorted("/".join(sorted(symbol.split("/"))) for symbol in _SYMBOL.findall(cost.upper()))


def type_key(type_line: str) -> str:
    """With a space on each side of each word, so that a Pirate is no Rat."""
    return f" {fold(type_line)} "
