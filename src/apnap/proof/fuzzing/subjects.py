"""Which cards a command is about."""

import os
from collections.abc import Sequence

from apnap.api.cards import Cards, read_card_files
from apnap.api.coverage import editions_named
from apnap.api.starter import deck_names
from apnap.decks.finding import find_deck


def subjects(cards: Cards, targets: Sequence[str], names: Sequence[str]) -> tuple[Cards, list[str]]:
    """The pool with any new cards added, and the names in it.

    A target is card JSON or a folder of it, a deck, or else the code or name of a set.
    """
    found: list[str] = []
    for target in targets:
        if os.path.isdir(target) or target.endswith(".json"):  # noqa: PTH112 (it never raises)
            for file in read_card_files(target):
                cards = cards.including(file)
                found += file.names
        elif os.path.exists(target) or "." in target or target in deck_names():  # noqa: PTH110
            deck = find_deck(target, cards)
            found += [*deck.commanders, *deck.main, *deck.sideboard]
        else:
            (edition,) = editions_named(cards, [target])
            found += [name for each in edition.cards if (name := cards.find(each.name))]
    return cards, list(dict.fromkeys(found + [cards.spelled(name) for name in names]))
