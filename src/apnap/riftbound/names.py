"""Names as lists and people write them."""

import functools
import re

from apnap.core.spelling import fold


@functools.lru_cache(maxsize=8192)
def key(name: str) -> str:
    """Equal for `Darius, Trifarian`, `Darius - Trifarian` and `darius trifarian` (132.4)."""
    return " ".join(re.sub(r" - |[,!.]", " ", fold(name)).replace("#", " #").split())
