"""From what a user typed for a deck to the deck."""

import functools
import os
import sys
from typing import TextIO

from apnap.api.cards import Cards
from apnap.api.deck import Deck, decks_at
from apnap.api.starter import all_deck_names
from apnap.core.errors import InvalidInput
from apnap.core.files import decode
from apnap.decks import links
from apnap.formats.dck import MAX_DECK_BYTES
from apnap.formats.decklists.forms import read_listing

STANDARD_INPUT = "-"
RANDOM = "random:"
_PIPE = "standard input"


def find_deck(given: str, cards: Cards) -> Deck:
    """The deck in a file, on standard input (`-`) or at a link, a starter deck, or `random:`."""
    if given == STANDARD_INPUT:
        return Deck.parse(_piped_text(sys.stdin), cards, source=_PIPE)
    if given.startswith(RANDOM):
        from apnap.decks.building.shorthand import random_deck

        return random_deck(given.removeprefix(RANDOM), cards)
    if links.is_link(given):
        download = links.download_deck(given)
        return Deck.from_listing(read_listing(download.text, given), cards, download.name)
    return Deck.load(given, cards)


def find_decks(given: str, cards: Cards) -> list[Deck]:
    """The deck that `find_deck` finds, or all those under a folder."""
    return decks_at(given, cards, find_deck)


def names_a_deck(given: str) -> bool:
    """Whether it is meant for `find_deck`, where it might as well be the code or name of a set."""
    is_file = os.path.exists(given) or "." in given  # noqa: PTH110 (it never raises)
    return is_file or given in (STANDARD_INPUT, *all_deck_names()) or given.startswith(RANDOM)


@functools.lru_cache(maxsize=1)  # It can be read only once, and may be named for several seats.
def _piped_text(stream: TextIO | None) -> str:
    if stream is not None and stream.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the deck, and end it with {end} on a line of its own.", file=sys.stderr)
    data = b"" if stream is None else stream.buffer.read(MAX_DECK_BYTES + 1)
    if len(data) > MAX_DECK_BYTES:
        raise InvalidInput(f"{_PIPE}: is larger than the limit of {MAX_DECK_BYTES:,} bytes")
    return decode(data, _PIPE)
