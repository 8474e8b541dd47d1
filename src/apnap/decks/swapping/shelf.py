"""The roles of a pool's cards, each read once and then kept on disk."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards, own_names
from apnap.decks.cache import CacheFile
from apnap.decks.facts import facts_of
from apnap.decks.swapping.fragments import fragments_of
from apnap.decks.swapping.roles.reading import read_role
from apnap.decks.swapping.roles.role import Role

_PACKAGE = Path(__file__).parents[2]
_SOURCES = ("decks/swapping/roles", "formats/forge", "engine/mechanics")  # that decide a role


class Shelf:
    """Only Forge's cards are kept, since the others take no time to read."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._own = set(own_names(cards))
        self._file = None
        self._rows: dict[str, Any] = {}
        if cards.forge is not None:
            code = [path for folder in _SOURCES for path in (_PACKAGE / folder).rglob("*.py")]
            self._file = CacheFile("roles", cards.forge.revision, code)
            self._rows = self._file.read() or {}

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
            if self._file is not None and len(self._rows) > known:
                self._file.write(self._rows)
        return roles

    def role(self, name: str) -> Role:
        """Read afresh, and from its fragments if it is not supported."""
        if self._cards.missing(name):
            return read_role(fragments_of(self._cards, facts_of(self._cards, name)).card)
        return read_role(self._cards.definition(name))
