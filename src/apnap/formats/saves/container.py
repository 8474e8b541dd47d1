"""A document as JSON text or as compact bytes, sealed with a checksum against damage."""

from __future__ import annotations

import functools
import json
import zlib
from hashlib import blake2b
from pathlib import Path
from typing import Any

from apnap import engine
from apnap.core import json_limits
from apnap.core.errors import InvalidInput
from apnap.core.files import decode
from apnap.formats.strict_json import Node, format_json, parse_json

SAVE = "apnap-save"
REPLAY = "apnap-replay"
VERSION = 1

# A game at the limit on objects takes 5 MB, and each move 100 bytes.
MAX_BYTES = 128 << 20

_MAGIC = b"\x89apnap\r\n"


@functools.cache
def engine_checksum() -> str:
    """Equal only for the same rules, whether they are compiled or not."""
    checksum = 0
    for path in sorted(Path(engine.__file__).parent.rglob("*.py"), key=Path.as_posix):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def sealed(content: dict[str, Any]) -> dict[str, Any]:
    return content | {"checksum": _checksum(content)}


def as_json(document: dict[str, Any]) -> bytes:
    return _within_limits(format_json(document))


def as_binary(document: dict[str, Any]) -> bytes:
    """The same JSON with no spaces, deflated, after a signature."""
    return _MAGIC + zlib.compress(_within_limits(json.dumps(document, separators=(",", ":"))))


def _within_limits(text: str) -> bytes:
    """A file that could not be opened again must not replace one that can."""
    json_limits.check_size(text, "the game cannot be saved")
    data = text.encode(errors="backslashreplace")
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"the game cannot be saved: it takes over {MAX_BYTES:,} bytes")
    return data


def unpack(data: bytes, source: str) -> Node:
    """The root of a save or a replay in either form, whose version and checksum are good."""
    if data.startswith(_MAGIC):
        data = _inflated(data[len(_MAGIC) :], source)
    text = decode(data, source)
    if not text.lstrip().startswith("{"):
        raise InvalidInput(f"{source}: is not a saved game or a replay")
    root = Node(parse_json(text, source), source)
    is_replay = root.value.get("format") == REPLAY
    root.check_format(REPLAY if is_replay else SAVE, VERSION, "a saved game or a replay")
    if root["checksum"].text() != _checksum(root.value):
        root.fail("is damaged or was edited: its content does not match its checksum")
    return root


def _inflated(data: bytes, source: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise InvalidInput(f"{source}: is damaged: it cannot be unpacked") from None
    if len(text) > MAX_BYTES:
        raise InvalidInput(f"{source}: unpacks to over the limit of {MAX_BYTES:,} bytes")
    if not inflater.eof or inflater.unused_data:
        raise InvalidInput(f"{source}: is damaged: it is cut short, or has bytes after its end")
    return text


def _checksum(document: dict[str, Any]) -> str:
    """Spacing and the order of keys do not count, so a file may be reformatted."""
    content = {key: value for key, value in document.items() if key != "checksum"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return blake2b(text.encode(), digest_size=8).hexdigest()
