"""Which cards a command is about."""

import os
from collections.abc import Sequence

from apnap.api.cards import Cards, read_card_files, with_card_file, with_cards_of
from apnap.api.coverage import editions_named
from apnap.core.files import read_text
from apnap.decks.finding import find_deck, names_a_deck
from apnap.formats.card_json.files import MAX_FILE_BYTES
from apnap.formats.decklists.forms import seems_a_deck


def subjects(cards: Cards, targets: Sequence[str], names: Sequence[str]) -> tuple[Cards, list[str]]:
    """The pool with any new cards added, and the names in it.

    A target is card JSON or a folder of it, a deck, or else the code or name of a set. A deck may
    name the cards of any other target.
    """
    found: list[str] = []
    own = [target for target in targets if _is_card_json(target)]
    for file in (file for target in own for file in read_card_files(target)):
        cards = with_card_file(cards, file)
        found += file.names
    for target in (target for target in targets if target not in own):
        if names_a_deck(target):
            deck = find_deck(target, cards)
            cards = with_cards_of(cards, deck.cards)
            found += [*deck.commanders, *deck.main, *deck.sideboard]
        else:
            (edition,) = editions_named(cards, [target])
            found += [name for each in edition.cards if (name := cards.find(each.name))]
    return cards, list(dict.fromkeys(found + [cards.spelled(name) for name in names]))


def _is_card_json(target: str) -> bool:
    if os.path.isdir(target):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        return True
    return target.endswith(".json") and not seems_a_deck(read_text(target, MAX_FILE_BYTES))
