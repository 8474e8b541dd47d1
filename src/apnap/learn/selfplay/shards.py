"""A shard: a Parquet file with a run of consecutive games. docs/selfplay.md has the format."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.core.files import cause_of
from apnap.formats.strict_json import Node, parse_json

with extra("learn"):
    import pyarrow as pa
    import pyarrow.parquet as pq

FORMAT = "apnap-selfplay"
VERSION = 1

_KEY = b"apnap"
_CHECKSUM_MARK = b'"checksum": "'
_NAME = re.compile(r"games-\d+-\d+\.parquet")


def shard_name(games: range) -> str:
    return f"games-{games[0]:09d}-{games[-1]:09d}.parquet"


class ShardWriter:
    """Builds a shard in memory. Each game is a row group, so only one is ever held unpacked."""

    def __init__(self, schema: Any, run: Mapping[str, Any], first_game: int) -> None:
        self.games = range(first_game, first_game)
        self._run = run
        self._endings: list[str] = []
        self._sink = pa.BufferOutputStream()
        self._writer = pq.ParquetWriter(
            self._sink, schema, compression="zstd", write_statistics=False
        )

    def add(self, rows: Any, ending: str) -> None:
        if len(rows):
            self._writer.write_table(rows)
        self._endings.append(ending)
        self.games = range(self.games.start, self.games.stop + 1)

    def finish(self) -> bytes:
        header = {"format": FORMAT, "version": VERSION, **self._run}
        header |= {"first_game": self.games.start, "endings": self._endings, "checksum": "0" * 8}
        self._writer.add_key_value_metadata({_KEY: json.dumps(header)})
        self._writer.close()
        return _sealed(bytes(self._sink.getvalue()))


@dataclass(frozen=True)
class Shard:
    """A shard's header. `run` has the `settings`, the `versions` and the `columns`."""

    path: Path
    run: dict[str, dict[str, Any]]
    games: range
    endings: list[str]
    rows: int

    @classmethod
    def open(cls, path: Path) -> Self:
        with _reading(path):
            footer = pq.read_metadata(path)
            text = (footer.metadata or {}).get(_KEY, b"{}").decode()
        header = Node(parse_json(text, str(path)), str(path))
        if header.value == {}:
            header.fail("is not a shard that apnap selfplay wrote")
        header.check_format(FORMAT, VERSION, "a shard of self-play")
        run = {key: header[key].value for key in ("settings", "versions", "columns")}
        if not all(isinstance(part, dict) for part in run.values()):
            header.fail("its header is damaged")
        first, endings = header["first_game"].integer(0), header["endings"].items()
        games = range(first, first + len(endings))
        return cls(path, run, games, [ending.text() for ending in endings], footer.num_rows)

    def tables(self, columns: list[str]) -> Iterator[Any]:
        """One for each game."""
        with _reading(self.path):
            content = self.path.read_bytes()
            if content != _sealed(content):
                raise InvalidInput(f"{self.path}: is damaged or edited: its checksum is wrong")
            file = pq.ParquetFile(pa.BufferReader(content))
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, columns)


def _sealed(content: bytes) -> bytes:
    """With the CRC-32 of all its other bytes in its header. Parquet's own miss the footer."""
    before, mark, after = content.rpartition(_CHECKSUM_MARK)
    checksum = zlib.crc32(after[8:], zlib.crc32(before + mark))
    return b"%b%b%08x%b" % (before, mark, checksum, after[8:])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InvalidInput(f"{path}: cannot be read as a shard: {cause_of(error)}") from error


def shards_in(folder: Path) -> list[Shard]:
    """In the order of their games. They must be of one run, with no game in two of them."""
    try:
        paths = sorted(path for path in folder.iterdir() if _NAME.fullmatch(path.name))
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{folder}: cannot be read: {cause_of(error)}") from error
    shards: list[Shard] = []
    for shard in map(Shard.open, paths):
        run = shards[0].run if shards else shard.run
        if unlike := differences(run, shard.run):
            raise InvalidInput(f"{shard.path}: is of another run than {paths[0].name}: {unlike}")
        shards.append(Shard(shard.path, run, shard.games, shard.endings, shard.rows))
    shards.sort(key=lambda shard: shard.games.start)
    for earlier, later in pairwise(shards):
        if later.games.start < earlier.games.stop:
            raise InvalidInput(f"{later.path}: repeats games of {earlier.path.name}")
    return shards


def differences(old: Mapping[str, Mapping[str, Any]], new: Mapping[str, Mapping[str, Any]]) -> str:
    """How two runs differ, in words. It is empty if they do not."""
    found = []
    for part in ("settings", "versions"):
        for key in {**old[part], **new[part]}:
            before, now = old[part].get(key), new[part].get(key)
            if before != now:
                is_short = not isinstance(before, list)
                found.append(f"{key} was {before!r}, not {now!r}" if is_short else f"other {key}")
    return "; ".join(found or ["other columns"] * (old["columns"] != new["columns"]))
