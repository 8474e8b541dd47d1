"""The index of card names that spares start-up the reading of every script, and its cache file.

The file is a checksum, a line of JSON, and sorted rows of `key, rank, name, address` with tabs
between. Rows are searched by bisection as they stand, so loading parses next to nothing.
"""

import json
import os
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, read_bytes, write_bytes
from apnap.core.spelling import fold
from apnap.formats.forge.cardsfolder import ARCHIVE, MAX_TOTAL_BYTES, CardsFolder

# Part of the cache file's name. Raise it when the rows or `name_key` change.
_VERSION = 2

# A card's own name wins over another card's face or alternative name.
_OWN_NAME, _OTHER_NAME = "0", "1"

_NAME_LINE = re.compile(
    r"^[ \t]*(Name|CopyFaceFrom|AlternateMode|Variant:[^:\n]*:FlavorName):(.*)", re.MULTILINE
)


def name_key(name: str) -> str:
    """What all spellings of a name share. `Fire/Ice` and `fire // ice` have one key."""
    key = fold(name)
    return "/".join(half.strip() for half in key.split("/") if half) if "/" in key else key


def names_in(script: str) -> tuple[str, list[str]]:
    """The name of a script's card ("" if it has none), and the other names it answers to."""
    faces, others, is_split = [], [], False
    for field, text in _NAME_LINE.findall(script):
        value = " ".join(text.split())
        if field == "AlternateMode":
            is_split = value == "Split"
            continue
        if field in ("Name", "CopyFaceFrom"):
            faces.append(value)
        if field != "CopyFaceFrom":  # A copied face's name leads to the card it is copied from.
            others.append(value)
    both_faces = " // ".join(faces[:2])
    return both_faces if is_split or not faces else faces[0], [*others, both_faces]


@dataclass(frozen=True)
class Index:
    """The names in one `cardsfolder`, with what is needed to tell that it has changed."""

    rows: list[str]
    count: int
    checksum: str
    folders: list[str]
    folders_stamp: int
    files_stamp: int

    def lookup(self, name: str) -> tuple[str, str] | None:
        """The name and address of the card that `name` means."""
        prefix = name_key(name) + "\t"
        start = bisect_left(self.rows, prefix)
        end = bisect_left(self.rows, prefix + "~", start)
        matches = [row.split("\t")[2:] for row in self.rows[start:end]]
        if not matches:
            return None
        found, address = next((match for match in matches if match[0] == name), matches[0])
        return found, address

    def names(self) -> list[str]:
        """One name for each script, in the order of their keys."""
        return [name for _, rank, name, _ in self._fields() if rank == _OWN_NAME]

    def keys(self) -> list[str]:
        """The key of every name that leads to a card."""
        return [row.partition("\t")[0] for row in self.rows]

    def _fields(self) -> Iterator[list[str]]:
        return (row.split("\t") for row in self.rows)


def load_index(cards: CardsFolder) -> Index:
    """The cached index, unless the archive has changed or a file has come or gone."""
    index = _read_cache(_cache_file(cards))
    if index and index.folders_stamp == cards.stamp([ARCHIVE, *index.folders]):
        return index
    return build_index(cards)


def is_current(index: Index, cards: CardsFolder) -> bool:
    """Whether nothing has changed, not even inside a loose file. It costs a `stat` for each."""
    folders, loose = cards.walk()
    stamps = cards.stamp([ARCHIVE, *folders]), cards.stamp(loose)
    return stamps == (index.folders_stamp, index.files_stamp)


def build_index(cards: CardsFolder) -> Index:
    """Read every script, and cache the index if the cache can be written."""
    folders, loose = cards.walk()
    # Stamped before reading, so that an edit made meanwhile invalidates the result.
    folders_stamp, files_stamp = cards.stamp([ARCHIVE, *folders]), cards.stamp(loose)
    rows: list[str] = []
    taken: set[str] = set()
    checksum = size = 0
    for path, address, script in cards.scripts(loose):
        size += len(script)
        if size > MAX_TOTAL_BYTES:
            raise InvalidInput(f"{cards.path}: holds over {MAX_TOTAL_BYTES:,} bytes of scripts")
        checksum = zlib.crc32(script.encode(), checksum)
        name, others = names_in(script)
        if not name or name in taken:
            name = f"{name} [{path}]".lstrip()
        taken.add(name)
        ranks = {name_key(other): _OTHER_NAME for other in others if other}
        ranks[name_key(name)] = _OWN_NAME
        rows += [f"{key}\t{rank}\t{name}\t{address}" for key, rank in ranks.items()]
    if not rows:
        raise InvalidInput(f"{cards.path}: holds no card scripts (*.txt files, or {ARCHIVE})")
    index = Index(sorted(rows), len(taken), f"{checksum:08x}", folders, folders_stamp, files_stamp)
    with suppress(OSError, InvalidInput):
        _write_cache(_cache_file(cards), index)
    return index


def _cache_file(cards: CardsFolder) -> Path:
    folder = zlib.crc32(os.fsencode(cards.path.resolve()))
    return cache_folder() / f"forge-{folder:08x}.index{_VERSION}"


def _write_cache(path: Path, index: Index) -> None:
    header = {field: value for field, value in vars(index).items() if field != "rows"}
    body = "\n".join([json.dumps(header), *index.rows]).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, b"%08x\n%b" % (zlib.crc32(body), body))


def _read_cache(path: Path) -> Index | None:
    try:
        checksum, _, body = read_bytes(path, MAX_TOTAL_BYTES).partition(b"\n")
        if int(checksum, 16) != zlib.crc32(body):
            return None
        header, *rows = (line.decode() for line in body.split(b"\n"))
        return Index(rows, **json.loads(header))
    except (InvalidInput, ValueError, TypeError):
        return None
