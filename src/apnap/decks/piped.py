"""A list on standard input."""

import functools
import sys
from typing import TextIO

from apnap.core.errors import InvalidInput
from apnap.core.files import decode

DASH = "-"
SOURCE = "standard input"


def text(limit: int) -> str:
    return _text_of(sys.stdin, limit)


@functools.lru_cache(maxsize=1)  # It can be read only once, and may be named for several seats.
def _text_of(stream: TextIO | None, limit: int) -> str:
    if stream is not None and stream.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the list, and end it with {end} on a line of its own.", file=sys.stderr)
    data = b"" if stream is None else stream.buffer.read(limit + 1)
    if len(data) > limit:
        raise InvalidInput(f"{SOURCE}: is larger than the limit of {limit:,} bytes")
    return decode(data, SOURCE)
