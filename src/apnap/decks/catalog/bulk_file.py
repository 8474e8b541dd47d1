"""A bulk file read one object at a time: JSON Lines or the older JSON array, gzipped or not."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import cause_of

with extra("catalog"):
    import ijson

# A real card object has about 5,000 characters, and the longest some tens of thousands.
MAX_OBJECT_CHARACTERS = 1 << 20
MAX_DEPTH = 100

_GZIP_MARK = b"\x1f\x8b"
_PIECE = 1 << 14
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_TOO_LONG = f"is longer than the limit of {MAX_OBJECT_CHARACTERS:,} characters for one card"


class Item(NamedTuple):
    value: Any
    raw: str
    where: str


def read_items(file: io.BufferedReader, source: str) -> Generator[Item]:
    """Raises InvalidInput, naming `source` and the line, where the file is malformed or ends."""
    text = None
    try:
        text = _Text(file, source)
        yield from _array_items(text) if text.skip_space() == "[" else _line_items(text)
    except (EOFError, OSError, zlib.error, UnicodeError) as error:
        cause = "is cut off" if isinstance(error, EOFError) else f"is damaged: {cause_of(error)}"
        raise InvalidInput(f"{text.where if text else source}: {cause}") from error
    finally:
        if text:
            text.release()


class _Text:
    """The file unpacked and decoded, with count kept of its lines."""

    def __init__(self, file: io.BufferedReader, source: str) -> None:
        data = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MARK else file
        encoding = json.detect_encoding(data.peek(4)[:4])
        # Bad bytes pass the decoder, which reads ahead, and are caught on their own line.
        self._lines = io.TextIOWrapper(data, encoding, errors="surrogateescape")
        self._source = source
        self._line = 0
        self._is_line_over = True
        self._held = ""
        self.since_item = 0

    @property
    def where(self) -> str:
        return f"{self._source}, line {max(self._line, 1)}"

    def skip_space(self) -> str:
        """Goes on to the first character that is no space, and tells it."""
        while (piece := self.piece(1)).isspace():
            pass
        self._held = piece
        return piece

    def piece(self, most: int) -> str:
        """The rest of a line, or `most` characters of it."""
        held, self._held = self._held, ""
        piece = self._lines.readline(most - len(held))
        if piece:
            self._line += self._is_line_over
            self._is_line_over = piece[-1] == "\n"
        self.since_item += len(piece)
        if self.since_item > MAX_OBJECT_CHARACTERS:
            raise InvalidInput(f"{self.where}: {_TOO_LONG}")
        try:
            piece.encode()
        except UnicodeEncodeError:
            raise InvalidInput(f"{self.where}: is not text in UTF-8 or UTF-16") from None
        return held + piece

    def read(self, size: int) -> bytes:
        """For ijson, which gets a line at most, so that the line it fails on is known."""
        return self.piece(min(size, _PIECE)).encode() if size else b""

    def release(self) -> None:
        """Leaves the file open for its owner."""
        self._lines.detach()


def _line_items(text: _Text) -> Iterator[Item]:
    while line := text.piece(MAX_OBJECT_CHARACTERS + 2):
        if raw := line.lstrip("\ufeff").strip():  # Joined files have byte order marks inside.
            text.since_item = 0
            yield Item(_parsed(raw, text.where), raw, text.where)


def _parsed(raw: str, where: str) -> Any:
    try:
        return _DECODER.decode(raw)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise InvalidInput(
        f"{where}: is not one whole JSON object, as a bulk file's lines are: {cause}"
    )


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is no number")


_DECODER = json.JSONDecoder(parse_constant=_no_constant)


def _array_items(text: _Text) -> Iterator[Item]:
    try:
        for number, value in enumerate(_elements(text), 1):
            text.since_item = 0
            raw = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            yield Item(value, raw, f"{text.where}, card {number}")
    except ijson.JSONError as error:
        said = error.args[0]
        cause = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
        cause = cause.partition("\n")[0]
        raise InvalidInput(f"{text.where}: is not a whole JSON array: {cause}") from None


def _elements(text: _Text) -> Iterator[Any]:
    """As `ijson.items`, whose memory grows with the square of the depth."""
    builder, depth = ijson.ObjectBuilder(), 0
    events = ijson.basic_parse(text, use_float=True)
    next(events)  # The array opens.
    for event, value in events:
        if event in _NESTING:
            depth += _NESTING[event]
            if depth > MAX_DEPTH:
                raise InvalidInput(f"{text.where}: is nested deeper than the limit of {MAX_DEPTH}")
            if depth < 0:
                continue
        builder.event(event, value)
        if not depth:
            yield builder.value
            builder = ijson.ObjectBuilder()
