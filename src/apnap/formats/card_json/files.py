"""Files of card JSON: `{"format": "apnap-cards", "version": 1, "cards": [...]}`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self

from apnap.core.files import StrPath, read_text
from apnap.engine.state.card import Card
from apnap.formats.card_json.decoding import Decoder
from apnap.formats.card_json.encoding import encode_card
from apnap.formats.strict_json import Node, parse_json

FORMAT = "apnap-cards"
VERSION = 1

# All of Forge's supported cards, exported with their text, take about 20 MB.
MAX_FILE_BYTES = 64 << 20
MAX_NAME = 200
RARITIES = ("common", "uncommon", "rare", "mythic", "special", "basic")


class CardFile:
    """The cards of one file. Their names are read at once, and each card when it is asked for."""

    def __init__(self, text: str, source: str = "<cards>") -> None:
        self.text = text
        self.source = source
        root = Node(parse_json(text, source), source)
        root.check_format(FORMAT, VERSION, "card JSON")
        self._nodes = root.only(("$schema", "format", "version", "cards"))["cards"].items()
        self.names = [_name(node["name"]) for node in self._nodes]
        self._cards: dict[int, Card] = {}

    @classmethod
    def read(cls, path: StrPath) -> Self:
        return cls(read_text(path, MAX_FILE_BYTES), str(path))

    def card(self, index: int) -> Card:
        if index not in self._cards:
            node = self._nodes[index]
            card = Decoder().card(node)
            _check_printed(card, node)
            self._cards[index] = card
        return self._cards[index]

    def where(self, index: int) -> str:
        return self._nodes[index].where


def card_document(cards: Iterable[Card]) -> dict[str, Any]:
    """The content of a file that holds these cards."""
    return {"format": FORMAT, "version": VERSION, "cards": [encode_card(card) for card in cards]}


def differences(first: Card, second: Card) -> list[str]:
    """The fields in which two definitions play differently."""
    return [
        name
        for name, field in Card.__dataclass_fields__.items()
        if field.repr and repr(getattr(first, name)) != repr(getattr(second, name))
    ]


def _name(node: Node) -> str:
    name = node.text()
    if not name or len(name) > MAX_NAME or name != " ".join(name.split()):
        node.expected(
            f"a name of up to {MAX_NAME} characters, with single spaces between its words"
        )
    return name


def _check_printed(card: Card, node: Node) -> None:
    """What a card in a deck needs, and an emblem does not."""
    if not card.types:
        node.fail("a card needs 'types'")
    if "battle" in card.types and "siege" not in card.traits.kit.keyword_names:
        node["types"].fail("a battle needs the ability 'siege', which gives its defense")
    if card.rarity:
        node["rarity"].index_in(RARITIES)
