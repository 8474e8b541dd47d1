"""From what a user typed for a deck to the deck."""

import functools
import sys
from typing import TextIO

from apnap.api.cards import Cards
from apnap.api.deck import Deck, decks_at
from apnap.core.errors import InvalidInput
from apnap.core.files import decode
from apnap.formats.dck import MAX_DECK_BYTES

STANDARD_INPUT = "-"
_PIPE = "standard input"


def find_deck(given: str, cards: Cards) -> Deck:
    """The deck in a file, on standard input (`-`) or at a link, or a starter deck by name."""
    if given == STANDARD_INPUT:
        return Deck.parse(_piped_text(sys.stdin), cards, source=_PIPE)
    return Deck.load(given, cards)


def find_decks(given: str, cards: Cards) -> list[Deck]:
    """The deck that `find_deck` finds, or all those under a folder."""
    return decks_at(given, cards, find_deck)


@functools.lru_cache(maxsize=1)  # It can be read only once, and may be named for several seats.
def _piped_text(stream: TextIO | None) -> str:
    data = b"" if stream is None else stream.buffer.read(MAX_DECK_BYTES + 1)
    if len(data) > MAX_DECK_BYTES:
        raise InvalidInput(f"{_PIPE}: is larger than the limit of {MAX_DECK_BYTES:,} bytes")
    return decode(data, _PIPE)
