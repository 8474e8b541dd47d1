"""The roles of a pool's cards, each read once and then kept on disk."""

import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput
from apnap.core.files import cache_folder, read_bytes, write_bytes
from apnap.decks.facts import facts_of
from apnap.decks.swapping.fragments import fragments_of
from apnap.decks.swapping.roles.reading import read_role
from apnap.decks.swapping.roles.role import Role

_MOST_BYTES = 256 << 20
_SOURCES = ("decks/swapping/roles", "formats/forge", "engine/mechanics")  # that decide a role


class Shelf:
    """Only Forge's cards are kept, since the others take no time to read."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._own = set(cards.own_names())
        self._path = None
        self._rows: dict[str, Any] = {}
        if cards.forge is not None:
            key = zlib.crc32(cards.forge.revision.encode(), _code_checksum())
            self._path = cache_folder() / f"forge-{key:08x}.roles"
            with suppress(InvalidInput, ValueError):  # A damaged file is made again.
                checksum, _, body = read_bytes(self._path, _MOST_BYTES).partition(b"\n")
                if int(checksum, 16) == zlib.crc32(body):
                    self._rows = json.loads(body)

    def supported(self, names: Sequence[str], advance: Callable[[int], None]) -> dict[str, Role]:
        """The roles of those that the engine supports. `advance` is told how many are done."""
        roles: dict[str, Role] = {}
        known = len(self._rows)
        try:
            for done, name in enumerate(names, 1):
                if name in self._rows and name not in self._own:
                    role = self._rows[name] and Role.from_json(self._rows[name])
                else:
                    role = None if self._cards.missing(name) else self.role(name)
                    if name not in self._own:
                        self._rows[name] = role and json.loads(json.dumps(role))
                if role:
                    roles[name] = role
                if done % 100 == 0 or done == len(names):
                    advance(done)
        finally:
            if len(self._rows) > known:
                self._save()
        return roles

    def role(self, name: str) -> Role:
        """Read afresh, and from its fragments if it is not supported."""
        if self._cards.missing(name):
            return read_role(fragments_of(self._cards, facts_of(self._cards, name)).card)
        return read_role(self._cards.definition(name))

    def _save(self) -> None:
        if self._path is not None:
            body = json.dumps(self._rows, separators=(",", ":")).encode()
            with suppress(OSError, InvalidInput):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_bytes(self._path, b"%08x\n%b" % (zlib.crc32(body), body))


@cache
def _code_checksum() -> int:
    package = Path(__file__).parents[2]
    checksum = 0
    for path in sorted(path for folder in _SOURCES for path in (package / folder).rglob("*.py")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum
