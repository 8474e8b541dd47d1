"""From what a user typed for a deck to the deck."""

import os
from collections.abc import Sequence

from apnap.api.cards import Cards
from apnap.api.deck import Deck, deck_from, decks_at
from apnap.api.starter import all_deck_names
from apnap.decks import links, piped
from apnap.formats.dck import MAX_DECK_BYTES
from apnap.formats.decklists.forms import read_listing

RANDOM = "random:"


def find_deck(given: str, cards: Cards) -> Deck:
    """The deck in a file, on standard input (`-`) or at a link, a starter deck, or `random:`."""
    if given == piped.DASH:
        return Deck.parse(piped.text(MAX_DECK_BYTES), cards, source=piped.SOURCE)
    if given.startswith(RANDOM):
        from apnap.decks.building.shorthand import random_deck

        return random_deck(given.removeprefix(RANDOM), cards)
    if links.is_link(given):
        download = links.download_deck(given)
        return deck_from(read_listing(download.text, given), cards, download.name)
    return Deck.load(given, cards)


def find_each(given: Sequence[str], cards: Cards) -> list[Deck]:
    """A deck for each. A link that is named for several seats is asked for once."""
    linked = {each: find_deck(each, cards) for each in dict.fromkeys(given) if links.is_link(each)}
    return [linked.get(each) or find_deck(each, cards) for each in given]


def find_decks(given: str, cards: Cards) -> list[Deck]:
    """The deck that `find_deck` finds, or all those under a folder."""
    return decks_at(given, cards, find_deck)


def names_a_deck(given: str) -> bool:
    """Whether it is meant for `find_deck`, where it might as well be the code or name of a set."""
    is_file = os.path.exists(given) or "." in given  # noqa: PTH110 (it never raises)
    return is_file or given in (piped.DASH, *all_deck_names()) or given.startswith(RANDOM)
