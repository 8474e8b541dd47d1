"""Keeping on disk what takes a pass over all of Forge's data to work out."""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, read_bytes, write_bytes

_MOST_BYTES = 256 << 20


def cached(kind: str, data: str, code: Iterable[Path], work_out: Callable[[], Any]) -> Any:
    """The JSON value that `work_out` gives, kept until the `data` or the files of `code` change.

    A cache that is damaged is made again, and one that cannot be written is done without.
    """
    key = zlib.crc32(data.encode())
    for source in sorted(code):
        key = zlib.crc32(source.read_bytes(), key)
    path = cache_folder() / f"forge-{key:08x}.{kind}"
    with suppress(InvalidInput, ValueError):
        checksum, _, body = read_bytes(path, _MOST_BYTES).partition(b"\n")
        if int(checksum, 16) == zlib.crc32(body):
            return json.loads(body)
    body = json.dumps(work_out(), separators=(",", ":")).encode()
    with suppress(OSError, InvalidInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, b"%08x\n%b" % (zlib.crc32(body), body))
    return json.loads(body)
