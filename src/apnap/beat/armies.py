"""A deck as it goes to war: 100 cards, no two alike, and a commander."""

import functools
from dataclasses import dataclass
from pathlib import Path

from apnap.api.cards import Cards
from apnap.api.deck import Deck
from apnap.beat.fielding import field
from apnap.core.errors import Illegal, Unsupported
from apnap.decks.facts.lookup import facts_of
from apnap.decks.finding import find_deck
from apnap.engine.state.card import Card

DECK_SIZE = 100
DATA = Path(__file__).parent.parent / "data" / "beat"
STARTERS = {"dawn_host": "Dawn Host", "wild_hunt": "Wild Hunt"}


@dataclass(frozen=True)
class Army:
    name: str
    commanders: tuple[Card, ...]
    library: tuple[Card, ...]


def army_of(deck: Deck) -> Army:
    """Raises Illegal for a deck of the wrong shape, and Unsupported naming every unfit card."""
    _check_shape(deck)
    fielded: dict[str, Card] = {}
    refusals = []
    for name in sorted(deck.main | deck.commanders):
        try:
            fielded[name] = field(deck.cards, name).card
        except Unsupported as refusal:
            refusals.append(refusal)
    if refusals:
        reasons = {name: pieces for each in refusals for name, pieces in each.reasons.items()}
        raise Unsupported("\n".join(map(str, refusals)), reasons)
    return Army(
        deck.name,
        tuple(fielded[name] for name in sorted(deck.commanders)),
        tuple(fielded[name] for name, count in sorted(deck.main.items()) for _ in range(count)),
    )


def _check_shape(deck: Deck) -> None:
    heroes = [facts_of(deck.cards, name) for name in deck.commanders]
    if not 1 <= len(heroes) <= 2 or not all(each.can_command for each in heroes):
        raise Illegal(f"{deck.name}: needs a legendary creature as its commander", ["903.3"])
    size = sum(deck.main.values()) + sum(deck.commanders.values())
    if size != DECK_SIZE:
        raise Illegal(f"{deck.name}: has {size} cards, and needs {DECK_SIZE}", ["903.5a"])
    for name in deck.main | deck.commanders:
        count = deck.main.get(name, 0) + deck.commanders.get(name, 0)
        if count > 1 and count > (facts_of(deck.cards, name).copies or 1):
            raise Illegal(f"{deck.name}: has {count} of {name}, and may have one", ["903.5b"])


@functools.cache
def starter_deck(name: str) -> Deck:
    """Its cards ship with apnap, so it plays the same whatever other cards a machine has."""
    return Deck.load(DATA / f"{name}.dck", _starter_cards())


@functools.cache
def _starter_cards() -> Cards:
    return Cards.starter(DATA / "cards.json")


def deck_named(given: str, cards: Cards) -> Deck:
    """One of the `STARTERS`, or a deck as any command takes it."""
    return starter_deck(given) if given in STARTERS else find_deck(given, cards)
