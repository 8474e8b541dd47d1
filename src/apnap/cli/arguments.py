"""From what was typed to decks and seats."""

from collections.abc import Mapping, Sequence

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.api.starter import deck_names
from apnap.cli.terminal import plural, warn
from apnap.core.errors import InvalidInput
from apnap.decks.finding import find_decks, find_each

_OPENING_HAND = 7


def load_decks(given: Sequence[str], cards: Cards) -> list[Deck]:
    """A deck for each seat. One deck plays itself, and none means the first two starter decks."""
    decks = find_each(given or deck_names()[:2], cards)
    for deck in decks:
        warn_if_short(deck)
    return decks * 2 if len(decks) == 1 else decks


def load_folders(given: Sequence[str], cards: Cards) -> list[Deck]:
    """Each may be a deck, or a folder of them."""
    return [deck for each in given for deck in find_decks(each, cards)]


def warn_if_short(deck: Deck) -> None:
    """The rules say what becomes of such a deck, but it is most likely a list that was cut off."""
    if (size := sum(deck.main.values())) < _OPENING_HAND:
        warn(
            f"{deck.name} has {plural(size, 'card')}, too few for an opening hand, so it loses as"
            " the game begins (CR 704.5b)"
        )


def seats_from(named: Mapping[str, str | None], defaults: Sequence[str]) -> list[str]:
    """Who plays each seat, given the values of --p0, --p1 and so on."""
    seats = list(defaults)
    for option, name in named.items():
        if name is not None:
            if int(option[1:]) >= len(seats):
                raise InvalidInput(f"--{option} names no seat: the last is --p{len(seats) - 1}")
            seats[int(option[1:])] = name
    return seats
