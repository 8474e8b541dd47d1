"""The table of cards and abilities that a document refers to by number.

The rules tell abilities apart by identity, so one that a card holds must load as that card's own,
and not as an equal one. An entry is one of:

    {"word": WORD}                          in card JSON; {"$word": n} is an earlier entry
    {"word": WORD, "within": n, "nth": k}   the kth such word that entry n holds or derives
    {"intrinsic": "Forest"}                 the mana ability of a basic land type
"""

from __future__ import annotations

import functools
from collections import Counter
from typing import Any, TypeVar

from apnap.engine.state.abilities import Ability
from apnap.engine.state.card import Card
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.traits import BASIC_MANA_ABILITIES
from apnap.engine.state.words import Word
from apnap.formats.card_json.decoding import REFERENCE, Decoder, decode_shared
from apnap.formats.card_json.encoding import encode_word
from apnap.formats.strict_json import Node

W = TypeVar("W", bound=Word)

_LAND_TYPES: dict[Word, str] = {word: name for name, word in BASIC_MANA_ABILITIES.items()}


class DefinitionWriter:
    """Add cards before the words that they may hold."""

    def __init__(self) -> None:
        self.entries: list[dict[str, Any]] = []
        self._numbers: dict[Word, int] = {}
        self._holders: dict[Word, tuple[int, int]] = {}

    def number(self, word: Card | Ability) -> int:
        if word not in self._numbers:
            self.entries.append(self._entry(word))
            number = self._numbers[word] = len(self.entries) - 1
            for (_, nth), inner in _contents(word).items():
                self._holders.setdefault(inner, (number, nth))
        return self._numbers[word]

    def inline(self, word: Word) -> Any:
        """A word whose own identity does not matter, though that of its abilities may."""
        return encode_word(word, lambda inner: self._reference(inner, is_forced=True))

    def _entry(self, word: Word) -> dict[str, Any]:
        if word in _LAND_TYPES:
            return {"intrinsic": _LAND_TYPES[word]}
        if word in self._holders:
            within, nth = self._holders[word]
            return {"word": _whole(word), "within": within, "nth": nth}
        if any(map(self._is_known, _contents(word).values())):
            return {"word": encode_word(word, self._reference)}
        return {"word": _whole(word)}

    def _is_known(self, word: Word) -> bool:
        return word in self._numbers or word in self._holders or word in _LAND_TYPES

    def _reference(self, word: Word, is_forced: bool = False) -> dict[str, int] | None:
        if isinstance(word, (Card, Ability)) and (is_forced or self._is_known(word)):
            return {REFERENCE: self.number(word)}
        return None


class DefinitionReader:
    def __init__(self, table: Node) -> None:
        self.words: list[Word] = []
        for entry in table.items():
            self.words.append(self._entry(entry.only(("word", "within", "nth", "intrinsic"))))

    def numbered(self, node: Node, kind: type[W]) -> W:
        word = self._resolve(node)
        if not isinstance(word, kind):
            node.fail(f"definition {node.value} is not of the kind {kind.__name__}")
        return word

    def inline(self, node: Node, kind: type[W]) -> W:
        return Decoder(self._resolve).word(node, kind)

    def _resolve(self, node: Node) -> Word:
        if not 0 <= node.integer() < len(self.words):
            node.expected("the number of an earlier definition")
        return self.words[node.integer()]

    def _entry(self, entry: Node) -> Word:
        if "intrinsic" in entry.value:
            land_type = BASIC_LAND_TYPES[entry["intrinsic"].index_in(BASIC_LAND_TYPES)]
            return BASIC_MANA_ABILITIES[land_type]
        word = decode_shared(entry["word"], self._resolve)
        if "within" not in entry.value:
            return word
        # A later release may derive other abilities. This one then goes on as it was saved.
        held = _contents(self._resolve(entry["within"]))
        return held.get((fingerprint(word), entry["nth"].integer(0)), word)


@functools.lru_cache(maxsize=2048)
def _whole(word: Word) -> Any:
    return encode_word(word)


@functools.lru_cache(maxsize=2048)
def _contents(root: Word) -> dict[tuple[str, int], Word]:
    """The cards and abilities that a word holds or derives, by fingerprint and occurrence."""
    found: dict[tuple[str, int], Word] = {}
    counts: Counter[str] = Counter()

    def visit(value: object, above: tuple[Word, ...]) -> None:
        if isinstance(value, (tuple, list)):
            for item in value:
                visit(item, above)
        elif isinstance(value, Word) and value not in above:
            if above and isinstance(value, (Card, Ability)):
                key = fingerprint(value)
                found[key, counts[key]] = value
                counts[key] += 1
            below = (*above, value)
            kind: type = type(value)
            for name in sorted(_attributes(kind).union(getattr(value, "__dict__", ()))):
                visit(getattr(value, name, None), below)

    visit(root, ())
    return found


@functools.cache
def _attributes(kind: type) -> frozenset[str]:
    """A compiled word has no `vars`, and keeps its attributes in its class."""
    return frozenset(
        name
        for name in dir(kind)
        if not name.startswith("__") and not callable(getattr(kind, name, None))
    )
