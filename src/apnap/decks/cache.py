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


class CacheFile:
    """A JSON value that is kept until the `data` or the files of `code` change.

    One that is damaged counts as missing, and one that cannot be written is done without.
    """

    def __init__(self, kind: str, data: str, code: Iterable[Path]) -> None:
        key = zlib.crc32(data.encode())
        for source in sorted(code):
            key = zlib.crc32(source.read_bytes(), key)
        self._path = cache_folder() / f"forge-{key:08x}.{kind}"

    def read(self) -> Any:
        """None if it is missing."""
        with suppress(InvalidInput, ValueError):
            checksum, _, body = read_bytes(self._path, _MOST_BYTES).partition(b"\n")
            if int(checksum, 16) == zlib.crc32(body):
                return json.loads(body)
        return None

    def write(self, value: object) -> bytes:
        """Returns its JSON."""
        body = json.dumps(value, separators=(",", ":")).encode()
        with suppress(OSError, InvalidInput):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(self._path, b"%08x\n%b" % (zlib.crc32(body), body))
        return body


def cached(kind: str, data: str, code: Iterable[Path], work_out: Callable[[], Any]) -> Any:
    """What `work_out` gives, as it comes back from a `CacheFile`."""
    file = CacheFile(kind, data, code)
    kept = file.read()
    return json.loads(file.write(work_out())) if kept is None else kept
