"""A deck: names and counts, and the pool that gives the names a meaning."""

from __future__ import annotations

from collections.abc import Mapping

from apnap.api.cards import Cards
from apnap.core.files import StrPath
from apnap.engine.state.card import Card
from apnap.formats.dck import read_deck


class Deck:
    def __init__(self, main: Mapping[str, int], cards: Cards, name: str = "") -> None:
        self.name = name
        self.main = dict(main)
        self.cards = cards

    @classmethod
    def load(cls, path: StrPath, cards: Cards) -> Deck:
        listed = read_deck(path)
        return cls(listed.main, cards, listed.name)

    def library(self) -> list[Card]:
        """Its cards, in an order that does not depend on the list's."""
        return [
            card
            for name, count in sorted(self.main.items())
            for card in [self.cards.definition(name)] * count
        ]
