"""The evaluator's terms, and what one of each is worth. `scripts/fit_evaluator.py` fits them."""

from typing import Final

STANDARD_WEIGHTS: Final = {
    "life": 7,
    "last_life": 28,
    "poison": -40,
    "cards": 124,
    "their_cards": 4,
    "spare_lands": -118,
    "distant_spells": -1,
    "thin_library": -367,
    "creatures": 27,
    "power": 41,
    "toughness": 41,
    "evasive_power": 1,
    "keywords": 52,
    "abilities": 7,
    "other_permanents": 29,
    "mana_value": 14,
    "loyalty": 67,
    "first_mana": 47,
    "mana": 1,
    "colors": 56,
    "tempo": 143,
    "next_attack": 62,
    "later_attack": 17,
    "lethal_attack": 353,
}
TERM_NAMES: Final = tuple(STANDARD_WEIGHTS)
WEIGHTS: Final = tuple(STANDARD_WEIGHTS.values())
