"""What is printed on a card, as deck building needs it, whether the engine supports it or not."""

from apnap.decks.facts.lookup import all_facts, facts_of
from apnap.decks.facts.printed import BASIC_LANDS, COLORS, Facts, color_letters, color_names

__all__ = [
    "BASIC_LANDS",
    "COLORS",
    "Facts",
    "all_facts",
    "color_letters",
    "color_names",
    "facts_of",
]
