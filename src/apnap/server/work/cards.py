"""Looking at the pool."""

from itertools import islice
from typing import Any

from apnap.api.cards import Cards
from apnap.api.printed import printed
from apnap.decks.facts import facts_of
from apnap.decks.facts.search import matching
from apnap.server.work.setting import Setting

MOST_FOUND = 60


def face(cards: Cards, name: str) -> dict[str, Any]:
    facts = facts_of(cards, name)
    more = {"colors": facts.colors, "types": facts.types, "mana_value": facts.mana_value}
    return printed(cards, facts.name) | more


def search(
    setting: Setting, name: str, text: str, colors: str, mana_value: range | None, supported: bool
) -> dict[str, Any]:
    cards = setting.cards
    names = (facts.name for facts in matching(cards, name, text, colors, mana_value))
    wanted = (each for each in names if not (supported and cards.missing(each)))
    found = list(islice(wanted, MOST_FOUND + 1))
    nearest = cards.nearest(name) if name and not found else []
    return {
        "cards": [face(cards, each) for each in found[:MOST_FOUND]],
        "has_more": len(found) > MOST_FOUND,
        "nearest": nearest,
    }
