"""Rewrite the starter pool from Forge's cards, with no text, after a change to the vocabulary.

PYTHONPATH=src APNAP_FORGE=path/to/res python scripts/refresh_starter_pool.py [NAME TO ADD]...

A card that a Commander starter deck names and the pool lacks goes into a file of its own, on which
random decks do not draw.
"""

import json
import sys

from apnap.api import starter
from apnap.api.cards import Cards, names_to_draw
from apnap.api.deck import Deck
from apnap.core.files import write_text
from apnap.engine.state.card import Card
from apnap.engine.state.terms import COLOR_NAMES, names_in
from apnap.formats.card_json.files import CardFile, card_document
from apnap.formats.strict_json import format_json


def file_for(card: Card) -> str:
    colors = names_in(card.traits.colors, COLOR_NAMES) or ["colorless"]
    return "lands" if "land" in card.types else colors[0] if len(colors) == 1 else "multicolored"


def without_text(cards: list[Card]) -> list[Card]:
    document = json.loads(
        json.dumps(card_document(cards)),
        object_hook=lambda fields: {key: value for key, value in fields.items() if key != "text"},
    )
    file = CardFile(json.dumps(document))
    return [file.card(index) for index in range(len(cards))]


if __name__ == "__main__":
    forge = Cards.load()
    if forge.forge is None:
        sys.exit("set APNAP_FORGE, or run `apnap cards fetch`")
    drawn = {*names_to_draw(Cards.starter()), *map(forge.spelled, sys.argv[1:])}
    decks = [Deck.load(name, forge) for name in starter.commander_deck_names()]
    names = drawn.union(*(deck.main | deck.commanders for deck in decks))
    pool = without_text([forge.definition(name) for name in sorted(names)])
    folder, kept_apart = starter.COMMANDER_CARDS.parent, starter.COMMANDER_CARDS.stem
    stems = {card.name: file_for(card) if card.name in drawn else kept_apart for card in pool}
    for stem in set(stems.values()):
        document = card_document(card for card in pool if stems[card.name] == stem)
        write_text(folder / f"{stem}.json", format_json(document))
